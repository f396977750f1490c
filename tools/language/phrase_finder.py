"""Finding a table's phrases among words, fast enough to do for every product."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple


class _Candidates(NamedTuple):
    """The phrases that some cue words could be part of."""

    longest_first: list[tuple[str, str | None]]
    companions: frozenset[str]
    """Each phrase of several words needs one of these beside its cue."""
    values_of_cues: frozenset[str]


class PhraseFinder:
    """The longest phrase wins, so "faux leather" is not "leather". An `unless` phrase gives nothing."""

    def __init__(self, table: Mapping[str, str], unless: Iterable[str] = ()) -> None:
        self._table = table
        self._by_cue: dict[str, list[str]] = defaultdict(list)
        for phrase in (*unless, *table):
            parts = phrase.split()
            self._by_cue[next((part for part in parts if part in table), parts[-1])].append(phrase)
        self._cues = frozenset(self._by_cue)
        self._candidates = lru_cache(maxsize=4096)(self._candidates_for)

    def find(self, words: list[str]) -> frozenset[str]:
        """The table's values for the phrases that are there."""
        cues = self._cues.intersection(words)
        if not cues:
            return cues
        longest_first, companions, values_of_cues = self._candidates(cues)
        if companions.isdisjoint(words):
            return values_of_cues
        text = f" {' '.join(words)} "
        found = []
        for phrase, value in longest_first:
            if phrase in text:
                text = text.replace(phrase, " | ")
                if value:
                    found.append(value)
        return frozenset(found)

    def _candidates_for(self, cues: frozenset[str]) -> _Candidates:
        cued = [(phrase, cue) for cue in cues for phrase in self._by_cue[cue]]
        cued.sort(key=lambda pair: (-len(pair[0]), pair))
        return _Candidates(
            [(f" {phrase} ", self._table.get(phrase)) for phrase, _ in cued],
            frozenset(_companion(phrase, cue) for phrase, cue in cued if phrase != cue),
            frozenset(self._table[cue] for cue in cues if cue in self._table),
        )


def _companion(phrase: str, cue: str) -> str:
    """The longest other word, which is likely to be the rarest."""
    return max((word for word in phrase.split() if word != cue), key=len, default=cue)
