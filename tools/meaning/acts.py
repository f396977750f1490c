"""A small classifier of what a clause does: search, refuse, switch, ask and so on. `make train` fits it."""

from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tools.arrays import Scores, softmax
from tools.language.words import words
from tools.meaning.encoder import Encoder
from tools.notices import warn_once

ACT_WEIGHTS = Path(__file__).with_name("acts.npz")
ACTS_VERSION = 1


class _Weights(NamedTuple):
    """Multinomial logistic regression on a clause's vector and its cue words."""

    model: str
    acts: list[str]
    bias: Scores
    of_vector: Scores
    of_grams: dict[str, Scores]


def grams_of(text: str) -> set[str]:
    """Words and pairs of words. The embedding is mostly about the topic, and these are about the phrasing."""
    said = ["^", *words(text.replace("'", "").replace("’", "")), "$"]
    return {*said[1:-1], *map(" ".join, pairwise(said))}


@lru_cache(maxsize=256)
def acts_of(text: str, encoder: Encoder) -> dict[str, float]:
    """The probability of each act. Empty if the weights were fitted to another model's vectors."""
    weights = _weights()
    if weights.model != encoder.name:
        warn_once(
            f"Reading by rules alone: the classifier of acts was fitted to {weights.model}. "
            "`make train` refits it."
        )
        return {}
    scores = weights.bias + encoder.vector(text.lower()) @ weights.of_vector
    for gram in sorted(grams_of(text) & weights.of_grams.keys()):
        scores += weights.of_grams[gram]
    return dict(zip(weights.acts, softmax(scores).tolist(), strict=True))


@cache
def _weights() -> _Weights:
    with np.load(ACT_WEIGHTS) as file:
        grams = dict(zip(file["grams"].tolist(), file["of_grams"].astype(np.float32), strict=True))
        return _Weights(
            str(file["model"]),
            file["acts"].tolist(),
            file["bias"],
            file["of_vector"].astype(np.float32),
            grams,
        )
