"""Correcting a mistyped word to one that the shop uses."""

import math
from collections import defaultdict
from functools import cache

from jellyfish import metaphone
from rapidfuzz import process
from rapidfuzz.distance import OSA

from tools.language.dictionary import is_english
from tools.language.lexicon import FILLER

_SHORTEST_WORD = 3
_TWO_EDITS_FROM = 7
_EDITS_BY_EAR = 3
_MOST_ALIKE = 6
_EDIT_COST = 6.0
_LIKELY_SLIP_BONUS = 2.5


class Speller:
    def __init__(self, counts: dict[str, int]) -> None:
        # Filler competes too: "somthing" must not become "smoothing".
        self._counts = dict.fromkeys(FILLER, max(counts.values(), default=1) // 10 + 1) | counts
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in sorted(self._counts):
            self._by_initial[word[0]].append(word)
        self._by_sound = cache(self._sounds)

    def correct(self, word: str) -> str:
        if len(word) < _SHORTEST_WORD or is_english(word):
            return word
        near = self.near(word)
        if len(word) == _SHORTEST_WORD:  # Too many abbreviations are one letter from some short word.
            near = [other for other in near if len(other) > len(word) or sorted(other) == sorted(word)]
        # A long word that is said the same beats one that is two slips away: "overnite" is no "overtime".
        if len(word) >= _TWO_EDITS_FROM and (not near or OSA.distance(word, near[0]) > 1):
            same = self._by_sound(word[0]).get(metaphone(word), [])
            near = [other for other in same if OSA.distance(word, other) <= _EDITS_BY_EAR] + near
        return next(iter(near), word)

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

    def sounding_like(self, word: str) -> list[str]:
        """The shop's words that are said the same, or are one slip away."""
        alike = self._by_sound(word[0]).get(metaphone(word), [])
        # Many short words have the same consonants, and are no slips for each other.
        same = [other for other in alike if 2 * OSA.distance(word, other) < len(word)]
        return [other for other in dict.fromkeys([*same, *self.near(word)]) if other != word][:_MOST_ALIKE]

    def _sounds(self, initial: str) -> dict[str, list[str]]:
        by_sound = defaultdict(list)
        for word in sorted(self._by_initial.get(initial, []), key=self._counts.__getitem__, reverse=True):
            by_sound[metaphone(word)].append(word)
        return by_sound

    def _likelihood(self, typed: str, meant: str, edits: float) -> float:
        # People drop and swap letters far more often than they add or replace them.
        likely_slip = len(meant) > len(typed) or sorted(meant) == sorted(typed)
        return math.log(self._counts[meant]) - _EDIT_COST * edits + _LIKELY_SLIP_BONUS * likely_slip
