"""Finding a word list's phrases among a message's words."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from graph.reading.regex.reading import Reading
from graph.reading.regex.word_lists import FEATURES
from tools.language import lexicon


class Term(NamedTuple):
    words: range
    name: str


class Terms:
    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = frozenset(phrases)
        self._first_words = {name.partition(" ")[0] for name in self._phrases}
        self._longest = max(name.count(" ") for name in self._phrases) + 1

    def at(self, reading: Reading, start: int) -> Term | None:
        """The longest phrase that begins at this word, as typed or as it was meant."""
        if reading.at(start) in self._first_words or reading.spelt(start) in self._first_words:
            for stop in range(start + self._longest, start, -1):
                words = range(start, stop)
                for name in (reading.text(words), " ".join(map(reading.spelt, words))):
                    if name in self._phrases:
                        return Term(words, name)
        return None

    def free_in(self, reading: Reading) -> Iterator[Term]:
        """Each phrase whose words are not yet part of a wish."""
        done = 0
        for start in reading.places_of(self._first_words):
            if start >= done and (term := self.at(reading, start)) and reading.is_free(term.words):
                done = term.words.stop
                yield term


COLOR_TERMS = Terms(lexicon.COLORS)
MATERIAL_TERMS = Terms(lexicon.MATERIALS)
STYLE_TERMS = Terms(lexicon.STYLES)
FEATURE_TERMS = Terms(FEATURES)
