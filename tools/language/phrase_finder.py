"""Finding a table's phrases among words, fast enough to do for every product."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache


class PhraseFinder:
    """The longest phrase wins, so "faux leather" is not also "leather". `unless` phrases win and give nothing."""

    def __init__(self, table: Mapping[str, str], unless: Iterable[str] = ()) -> None:
        self._values: dict[str, str | None] = {**dict.fromkeys(unless), **table}
        self._by_cue: dict[str, list[str]] = defaultdict(list)
        for phrase in self._values:
            parts = phrase.split()
            self._by_cue[next((part for part in parts if part in table), parts[-1])].append(phrase)
        self._cues = frozenset(self._by_cue)
        self._candidates = lru_cache(maxsize=4096)(self._longest_first)

    def find(self, words: list[str]) -> frozenset[str]:
        """The table's values for the phrases that are there."""
        cues = self._cues.intersection(words)
        if not cues:
            return cues
        text = f" {' '.join(words)} "
        found = []
        for phrase, value in self._candidates(cues):
            if phrase in text:
                text = text.replace(phrase, " | ")
                if value:
                    found.append(value)
        return frozenset(found)

    def _longest_first(self, cues: frozenset[str]) -> list[tuple[str, str | None]]:
        phrases = sorted((phrase for cue in cues for phrase in self._by_cue[cue]), key=lambda p: (-len(p), p))
        return [(f" {phrase} ", self._values[phrase]) for phrase in phrases]
