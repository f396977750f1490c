"""Turning text into vectors with an ONNX sentence-embedding model."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

import numpy as np

from tools.arrays import Scores

MOST_TOKENS = 128
_MASK = "[MASK]"


class Encoder:
    """`model` is a Hugging Face name or a local folder, holding tokenizer.json and the ONNX `file`."""

    def __init__(self, model: str, file: str, *, download: bool = True) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        self.name = model
        self._tokenizer = Tokenizer.from_file(_locate(model, "tokenizer.json", download)).compile()
        self._truncation = Truncation(max_length=MOST_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            _locate(model, file, download), options, providers=["CPUExecutionProvider"]
        )
        self._inputs = {model_input.name for model_input in self._session.get_inputs()}
        self.vector = lru_cache(maxsize=8192)(self._vector)

    def encode(self, texts: Sequence[str]) -> Scores:
        """Unit vectors for many texts, on every core."""
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return np.stack(list(pool.map(self._vector, texts)))

    def around_a_mask(self, before: str, after: str) -> tuple[Scores, int]:
        """A vector for each token of a text with a gap between its two parts, and the gap's place."""
        leading, trailing = self._ids(before)[:-1], self._ids(f"{_MASK} {after}")[1:]
        return self._by_token(leading + trailing), len(leading)

    def _vector(self, text: str) -> Scores:
        mean = self._by_token(self._ids(text)).mean(axis=0)
        unit: Scores = mean / np.linalg.norm(mean)
        return unit

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, padding=None, truncation=self._truncation).ids)

    def _by_token(self, tokens: list[int]) -> Scores:
        # One text a run: a quantized model's answer depends on what else is in the batch.
        ids = np.array([tokens], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vectors: Scores = self._session.run(None, {name: inputs[name] for name in self._inputs})[0][0]
        return vectors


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
