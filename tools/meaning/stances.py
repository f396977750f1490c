"""What a shopper makes of a phrase: asks for it, wishes for it, refuses it, drops it or only mentions it.

The phrase itself is masked, so that what is learned is the sentence around it, and holds in any trade.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tools import thresholds
from tools.meaning.classifier import Features, classify, grams_of
from tools.meaning.encoder import Encoder

STANCE_WEIGHTS = Path(__file__).with_name("stances.npz")

_TOKEN = re.compile(r"\w+|[,.?!]")
_NEGATION = re.compile(
    "no|not|never|nothing|none|without|(?:ca|wo|do|does|did|is|are|would|could|should|must)nt"
)
_CLAUSE_ENDS = frozenset({",", ".", "?", "!", "but", "so", "because"})
_CONTEXT = 160
"""Characters on each side."""
_NEAR_TOKENS = 3
_NEAR_WORDS = 5


class Stance(NamedTuple):
    """Probabilities. All are zero without the model."""

    thing: float = 0.0
    """It names the product that is asked for."""
    wish: float = 0.0
    refused: float = 0.0
    dropped: float = 0.0
    mentioned: float = 0.0

    @property
    def is_sure_wish(self) -> bool:
        return self.wish + self.thing >= thresholds.SURE_OF_STANCE


def stance_features(before: str, after: str, encoder: Encoder) -> Features:
    before, after = before[-_CONTEXT:].lower(), after[:_CONTEXT].lower()
    tokens, place = encoder.around_a_mask(before, after)
    left, right = tokens[max(place - _NEAR_TOKENS, 0) : place], tokens[place + 1 : place + 1 + _NEAR_TOKENS]
    pooled = np.stack([tokens[place], *(some.mean(axis=0) for some in (tokens, left, right))])
    earlier, later = (_TOKEN.findall(re.sub("['’]", "", part)) for part in (before, after))
    leading, trailing = ["^", *earlier][-_NEAR_WORDS:], [*later, "$"][:_NEAR_WORDS]
    grams = {
        *_negations("before", earlier[::-1]),
        *_negations("after", later),
        *grams_of(f"{before} x {after}"),
        *(f"{word} <" for word in leading),
        *(f"> {word}" for word in trailing),
        *(f"{' '.join(leading[-count:])} _" for count in (1, 2, 3)),
        *(f"_ {' '.join(trailing[:count])}" for count in (1, 2)),
    }
    return Features((pooled / np.linalg.norm(pooled, axis=1, keepdims=True)).ravel(), grams)


def _negations(side: str, outward: list[str]) -> Iterator[str]:
    """A negation counts differently in the phrase's own clause and in another."""
    clause = 0
    for word in outward:
        clause += word in _CLAUSE_ENDS
        if _NEGATION.fullmatch(word):
            yield f"negation {side} {min(clause, 2)}"


@lru_cache(maxsize=256)
def stance_between(before: str, after: str, encoder: Encoder) -> Stance:
    """To the phrase that stands between these two parts of a message."""
    return Stance(**classify(STANCE_WEIGHTS, encoder, lambda: stance_features(before, after, encoder)))
