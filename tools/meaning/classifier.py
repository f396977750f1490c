"""A logistic regression on a text's vector and its n-grams, as `make train` saves it."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tools.arrays import Scores, softmax
from tools.language.words import words
from tools.meaning.encoder import Encoder
from tools.notices import warn_once

CLASSIFIER_VERSION = 2


class Features(NamedTuple):
    vector: Scores
    grams: set[str]
    """The vector is mostly about the topic, and these are about the phrasing."""


class _Weights(NamedTuple):
    model: str
    labels: list[str]
    bias: Scores
    of_vector: Scores
    gram_rows: dict[str, int]
    of_grams: Scores


def grams_of(text: str) -> set[str]:
    """Words and pairs of words."""
    said = ["^", *words(text.replace("'", "").replace("’", "")), "?" if "?" in text else "$"]
    return {*said[1:], *map(" ".join, pairwise(said))}


def classify(path: Path, encoder: Encoder, features: Callable[[], Features]) -> dict[str, float]:
    """The probability of each label. Empty if the weights were fitted to another model's vectors."""
    weights = _weights(path)
    if weights.model != encoder.name:
        warn_once(
            f"Reading by rules alone: the classifiers were fitted to {weights.model}. "
            "`make train` refits them."
        )
        return {}
    vector, grams = features()
    rows = sorted(weights.gram_rows[gram] for gram in grams if gram in weights.gram_rows)
    scores = weights.bias + vector @ weights.of_vector + weights.of_grams[rows].sum(axis=0)
    return dict(zip(weights.labels, softmax(scores).tolist(), strict=True))


@cache
def _weights(path: Path) -> _Weights:
    with np.load(path) as file:
        return _Weights(
            str(file["model"]),
            file["labels"].tolist(),
            file["bias"],
            file["of_vector"].astype(np.float32),
            {gram: row for row, gram in enumerate(str(file["grams"]).split("\n"))},
            file["of_grams"].astype(np.float32),
        )
