"""Turning text into vectors with an ONNX sentence-embedding model."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from xxhash import xxh3_64_hexdigest

from tools.arrays import Scores, unit

MOST_TOKENS = 128


class Transformer:
    """`model` is an ONNX file's path, or its content."""

    def __init__(self, model: str | bytes) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self._inputs = {model_input.name for model_input in self._session.get_inputs()}

    def by_token(self, first: Sequence[int], second: Sequence[int] = ()) -> Scores:
        """A vector for each token of a text, or of a pair of texts."""
        # One text a run: a quantized model's answer depends on what else is in the batch.
        ids = np.array([[*first, *second]], np.int64)
        is_second = (np.arange(ids.size)[None] >= len(first)).astype(np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": is_second}
        vectors: Scores = self._session.run(None, {name: inputs[name] for name in self._inputs})[0][0]
        return vectors


class Encoder:
    """`model` is a Hugging Face name or a local folder, holding tokenizer.json and the ONNX `file`."""

    def __init__(self, model: str, file: str, *, download: bool = True) -> None:
        from tokenizers import Tokenizer, Truncation

        self.name = model
        self._tokenizer = Tokenizer.from_file(_locate(model, "tokenizer.json", download)).compile()
        self._truncation = Truncation(max_length=MOST_TOKENS)
        self.path = _locate(model, file, download)
        self.transformer = Transformer(self.path)
        self.vector = lru_cache(maxsize=8192)(self._vector)

    @cached_property
    def digest(self) -> str:
        return xxh3_64_hexdigest(Path(self.path).read_bytes())

    def encode(self, texts: Sequence[str]) -> Scores:
        """Unit vectors for many texts, on every core."""
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return np.stack(list(pool.map(self._vector, texts)))

    def tokens(self, text: str) -> list[int]:
        """With the marks of its start and its end."""
        return list(self._tokenizer.encode(text, padding=None, truncation=self._truncation).ids)

    def by_token(self, text: str) -> Scores:
        return self.transformer.by_token(self.tokens(text))

    def _vector(self, text: str) -> Scores:
        return unit(self.by_token(text).mean(axis=0))


def _locate(model: str, file: str, download: bool) -> str:
    if Path(model).is_dir():
        return str(Path(model, file))
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(model, file)
    if isinstance(cached, str):
        return cached
    if not download:
        raise FileNotFoundError(f"{file} has not been downloaded; `shopclerk index` does that")
    return hf_hub_download(model, file)
