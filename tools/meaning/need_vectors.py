"""The vectors of the listed needs. They are the same for every shop, so they are shipped and not built."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_hexdigest

from tools.arrays import Numbers, Scores
from tools.language.lexicon import needs
from tools.meaning.encoder import Encoder
from tools.meaning.store import as_bytes
from tools.notices import warn_once

NEED_VECTORS = Path(__file__).with_name("needs.npz")

_VERSION = 1


class _Shipped(NamedTuple):
    model: str
    is_current: bool
    rows: Scores
    first_rows: Numbers
    """Of each need. A need has a row for each of its wordings."""


def cosines_with_needs(encoder: Encoder, said: Scores) -> Scores:
    """For each need, its best cosine with any of the vectors `said`. Zero if there are no vectors for it."""
    shipped = _shipped()
    if shipped.model != encoder.name or not shipped.is_current:
        warn_once(
            "Not recognising needs: their vectors are of another model or list. `make train` makes them."
        )
        return np.zeros(len(needs()))
    return np.maximum.reduceat((shipped.rows @ said.T).max(axis=1), shipped.first_rows)


def save_need_vectors(encoder: Encoder) -> None:
    rows = as_bytes(encoder.encode(_wordings()))
    np.savez_compressed(NEED_VECTORS, version=_VERSION, model=encoder.name, digest=_digest(), rows=rows)


@cache
def _shipped() -> _Shipped:
    with np.load(NEED_VECTORS) as file:
        rows, model, digest = file["rows"].astype(np.float32), str(file["model"]), str(file["digest"])
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    counts = [len(wordings) for wordings, _ in needs()]
    return _Shipped(model, digest == _digest(), rows, np.cumsum(counts) - counts)


def _wordings() -> list[str]:
    return [wording for wordings, _ in needs() for wording in wordings]


def _digest() -> str:
    return xxh3_64_hexdigest("\n".join(_wordings()).encode())
