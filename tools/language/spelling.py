"""Correcting a mistyped word to one that the shop uses."""

import math
from collections import defaultdict

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tools.language.dictionary import is_english
from tools.language.lexicon import FILLER

_SHORTEST_WORD = 3
_TWO_EDITS_FROM = 7
_EDIT_COST = 6.0
_LIKELY_SLIP_BONUS = 2.5


class Speller:
    def __init__(self, counts: dict[str, int]) -> None:
        # Filler competes too: "somthing" must not become "smoothing".
        self._counts = dict.fromkeys(FILLER, max(counts.values(), default=1) // 10 + 1) | counts
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in sorted(self._counts):
            self._by_initial[word[0]].append(word)

    def correct(self, word: str) -> str:
        if len(word) < _SHORTEST_WORD or is_english(word):
            return word
        return next(iter(self.near(word)), word)

    def near(self, word: str) -> list[str]:
        """The shop's words that it could be a slip for, likeliest first."""
        near = process.extract(
            word,
            self._by_initial.get(word[0], []) + self._by_initial.get(word[1], []),
            scorer=OSA.distance,
            score_cutoff=2 if len(word) >= _TWO_EDITS_FROM else 1,
            limit=None,
        )
        return [
            found[0] for found in sorted(near, key=lambda found: -self._likelihood(word, found[0], found[1]))
        ]

    def _likelihood(self, typed: str, meant: str, edits: float) -> float:
        # People drop and swap letters far more often than they add or replace them.
        likely_slip = len(meant) > len(typed) or sorted(meant) == sorted(typed)
        return math.log(self._counts[meant]) - _EDIT_COST * edits + _LIKELY_SLIP_BONUS * likely_slip
