"""Search by meaning in a catalog too large to encode in a benchmark."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from threadpoolctl import threadpool_limits

from evaluator.bench.processes import Measurements, turn_figures
from tools.meaning.texts import MOST_PASSAGES
from tools.meaning.vectors import Vectors

NOTE = (
    "The vectors are random, and only meaning's share of a turn is timed: two searches of the whole catalog, "
    "for the kind and for the message, and the comparison of the candidates' listings and passages. Encoding "
    "the message, word search and the wishes come on top."
)
_WIDTH = 384
_TEXTS_A_PRODUCT = 2
_TURNS = 50


def measure_many_vectors(work: Path, size: int) -> Measurements:
    chance = np.random.default_rng(0)
    with TemporaryDirectory(dir=work, ignore_cleanup_errors=True) as folder, threadpool_limits(1, "blas"):
        _random_vectors(size, chance).save(pack := Path(folder, "pack"))
        vectors, times = Vectors.load(pack), []
        for _ in range(_TURNS):
            said, fitting = chance.standard_normal((3, _WIDTH), np.float32), chance.random(size) < 0.5
            started = time.perf_counter()
            vectors.nearest(said[0], 100)
            candidates = vectors.nearest(said[1], 130, fitting, 400)
            for rows in (vectors.listing, vectors.passages, vectors.shelf):
                vectors.similarity(rows[candidates], said)
            times.append(time.perf_counter() - started)
    return turn_figures(times)


def _random_vectors(size: int, chance: np.random.Generator) -> Vectors:
    texts = size * _TEXTS_A_PRODUCT
    rows = np.frombuffer(chance.bytes(texts * _WIDTH), np.int8).reshape(texts, _WIDTH)
    layout = {name: chance.integers(texts, size=size) for name in ("title", "shelf", "listing")}
    layout["passages"] = chance.integers(texts, size=(size, MOST_PASSAGES), dtype=np.int32)
    nothing = {"words": np.array([], str), "word_rows": np.array([], int)}
    return Vectors.of(rows, layout | nothing)
