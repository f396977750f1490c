"""Names for the arrays that the tools pass around. A product's number is its place in the catalog file."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.integer[Any]]
Scores = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]

NO_PRODUCTS: Numbers = np.empty(0, np.int64)


def best(scores: Scores | Numbers, count: int) -> Numbers:
    """The places of the `count` highest scores, in no order."""
    if len(scores) <= count:
        return np.arange(len(scores))
    return np.argpartition(-scores, count)[:count]


def union(*groups: Numbers) -> Numbers:
    """Sorted and without repeats. Sorting is much faster here than `np.unique`, which hashes."""
    merged = np.sort(np.concatenate((NO_PRODUCTS, *groups)))
    is_new = np.ones(len(merged), bool)
    is_new[1:] = merged[1:] != merged[:-1]
    return np.compress(is_new, merged)


def contains(ascending: Numbers, wanted: Numbers) -> Mask:
    """Which of `wanted` are in the sorted array."""
    if not len(ascending):
        return np.zeros(len(wanted), bool)
    found: Mask = ascending.take(ascending.searchsorted(wanted), mode="clip") == wanted
    return found


def softmax(scores: Scores) -> Scores:
    odds = np.exp(scores - scores.max(initial=-np.inf))
    probabilities: Scores = odds / odds.sum()
    return probabilities


def sigmoid(logits: Scores) -> Scores:
    probabilities: Scores = np.exp(-np.logaddexp(0, -logits))
    return probabilities


def without(numbers: Numbers, ascending: Numbers) -> Numbers:
    return numbers[~contains(ascending, numbers)]


def apart_from(vector: Scores, other: Scores) -> Scores:
    """The direction of a vector, less what it shares with another. Both are of unit length."""
    rest: Scores = vector - other * (vector @ other)
    return rest / (np.linalg.norm(rest) or 1)


def unit(vectors: Scores) -> Scores:
    """Each vector along the last axis, at a length of one."""
    scaled: Scores = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return scaled
