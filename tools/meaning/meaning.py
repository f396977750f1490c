"""The model and the vectors together: building them, and loading them when a turn first needs them."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Literal

import numpy as np
from filelock import FileLock
from xxhash import xxh3_64_hexdigest

from tools.arrays import Scores, best
from tools.catalog.catalog import Catalog
from tools.language.words import stem
from tools.meaning.encoder import Encoder
from tools.meaning.pack import PACK_SUFFIX, Arrays, map_arrays
from tools.meaning.store import STORE_VERSION, VectorStore
from tools.meaning.vectors import PACK_VERSION, Vectors, lay_out, nearest_rows
from tools.notices import warn_once

_LEAST_LIKENESS = 0.55
_COUNTED_UP_TO = 5000
_TEXTS_A_PRODUCT = 6
_WORTH_A_DRAFT = 5000
"""Texts. With more to encode, the titles go first and are searched meanwhile."""


class Meaning:
    def __init__(self, encoder: Encoder, vectors: Vectors) -> None:
        from threadpoolctl import threadpool_limits

        # These products are too small to share out: more threads only spin, on cores that other turns need.
        threadpool_limits(1, "blas")
        self.encoder = encoder
        self.vectors = vectors
        self.neighbours = lru_cache(maxsize=8192)(self._neighbours)
        self._words: list[str] = vectors.words.tolist()
        self._places = {stem(word): place for place, word in enumerate(self._words)}

    def word_vector(self, word: str) -> Scores:
        """The shop's commoner words were encoded with its catalog, which saves a run of the model."""
        place = self._places.get(stem(word))
        vector: Scores = self.encoder.vector(word) if place is None else self.vectors.vocabulary[place]
        return vector

    def likeness(self, word: str, others: list[str]) -> Scores:
        """Cosines. They are zero for the words that are too rare in this shop to have a vector."""
        places = np.array([self._places.get(stem(other), -1) for other in others])
        if not self._words:
            return np.zeros(len(others))
        return np.where(places < 0, 0.0, self.vectors.vocabulary[places] @ self.word_vector(word))

    def words_near(self, vector: Scores, count: int) -> list[tuple[str, float]]:
        """The shop's words that are nearest to a vector, each with its cosine."""
        cosines = self.vectors.vocabulary @ vector
        return [(self._words[place], float(cosines[place])) for place in best(cosines, count)]

    def _neighbours(self, word: str) -> tuple[tuple[str, float], ...]:
        """The shop's other words that mean nearly the same, each with its cosine."""
        vocabulary, place = self.vectors.vocabulary, self._places.get(stem(word))
        vector = self.word_vector(word)
        nearest = (
            nearest_rows(vocabulary, vector[None])[0] if place is None else self.vectors.near_words[place]
        )
        return tuple(
            (self._words[near], cosine)
            for near, cosine in zip(nearest.tolist(), (vocabulary[nearest] @ vector).tolist(), strict=True)
            if cosine >= _LEAST_LIKENESS and near != place
        )


class MeaningSource:
    def __init__(self, catalog: Catalog, home: Path, model: str, file: str) -> None:
        self._catalog = catalog
        self._model, self._file = model, file
        model_key = xxh3_64_hexdigest(f"{model} {file}".encode())
        self._store = VectorStore(home / "vectors" / f"{model_key}.v{STORE_VERSION}.sqlite")
        self._pack = catalog.index_path.with_suffix(f".{model_key}.v{PACK_VERSION}{PACK_SUFFIX}")
        self._draft = self._pack.with_suffix(f".draft{PACK_SUFFIX}")
        self._lock = threading.Lock()
        self._meaning: Meaning | None = None
        self._loaded: Path | None = None
        self._unusable = False

    @property
    def state(self) -> Literal["ready", "partial", "missing", "unusable"]:
        """Partial vectors are a draft, made from titles and categories."""
        if self._unusable:
            return "unusable"
        pack = self._best_pack()
        return "ready" if pack == self._pack else "partial" if pack else "missing"

    def get(self) -> Meaning | None:
        """What is there now. It never downloads or builds."""
        with self._lock:
            if self._unusable:
                return self._meaning
            pack = self._best_pack()
            if pack is None:
                warn_once(
                    "Searching by words alone until this catalog has vectors: `shopclerk index` builds them."
                )
            elif pack != self._loaded:
                self._load(pack)
            return self._meaning

    def missing(self) -> int:
        """How many texts a build would have to encode. For a large catalog, counting would itself be slow."""
        if self.state == "ready":
            return 0
        if self._catalog.size > _COUNTED_UP_TO:
            return self._catalog.size * _TEXTS_A_PRODUCT
        return len(self._store.missing(lay_out(self._catalog)[0]))

    def build(self, progress: Callable[[int, int], None] | None = None) -> bool:
        try:
            encoder = Encoder(self._model, self._file)
        except Exception as error:  # As in `get`.
            self._give_up(error)
            return False
        with FileLock(self._pack.with_name("vectors.lock")):
            if not _is_whole(self._pack):
                self._build(encoder, progress or (lambda done, total: None))
            with suppress(OSError):  # Windows keeps a file that is mapped. It goes with its index.
                self._draft.unlink()
        self._unusable = False
        return True

    def _build(self, encoder: Encoder, progress: Callable[[int, int], None]) -> None:
        def pack(path: Path, texts: list[str], layout: Arrays) -> None:
            self._store.fill(texts, encoder.encode, lambda done, _: progress(total - left + done, total))
            Vectors.of(self._store.read(texts), layout).save(path)

        texts, layout = lay_out(self._catalog)
        total = left = len(self._store.missing(texts))
        if total > _WORTH_A_DRAFT and not _is_whole(self._draft):
            pack(self._draft, *lay_out(self._catalog, titles_only=True))
            left = len(self._store.missing(texts))
        pack(self._pack, texts, layout)

    def _best_pack(self) -> Path | None:
        """One that is loaded goes on answering after its file is deleted."""
        return next(
            (path for path in (self._pack, self._draft) if path == self._loaded or path.is_file()), None
        )

    def _load(self, pack: Path) -> None:
        try:
            vectors = Vectors.load(pack)
            encoder = (
                self._meaning.encoder if self._meaning else Encoder(self._model, self._file, download=False)
            )
            self._meaning, self._loaded = Meaning(encoder, vectors), pack
        except Exception as error:  # The hub, the tokenizer and ONNX share no error class.
            if pack == self._draft and not pack.is_file():  # The build has just finished.
                self._load(self._pack)
            else:
                self._give_up(error)

    def _give_up(self, error: Exception) -> None:
        self._unusable = True
        reason = str(error).partition("\n")[0]
        warn_once(
            f"Searching by words alone: the model {self._model} or its vectors cannot be loaded ({reason})."
        )


def _is_whole(pack: Path) -> bool:
    try:
        return bool(map_arrays(pack))
    except (OSError, ValueError):
        return False
