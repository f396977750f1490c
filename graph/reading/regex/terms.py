"""Finding the lexicon's phrases among a message's words."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from graph.reading.regex.reading import Reading
from tools.language.lexicon import FILLER

_LONGEST = 3


class Term(NamedTuple):
    words: range
    name: str


def term_at(reading: Reading, start: int, known: Container[str]) -> Term | None:
    """The longest known phrase that begins at this word, as typed or as it was meant."""
    if reading.at(start) == ",":
        return None
    for stop in range(start + _LONGEST, start, -1):
        words = range(start, stop)
        if (name := reading.text(words)) in known or (name := " ".join(map(reading.spelt, words))) in known:
            return Term(words, name)
    return None


def free_terms(reading: Reading, known: Container[str]) -> Iterator[Term]:
    """Each known phrase whose words are not yet part of a wish."""
    done = 0
    for start in reading.everything:
        if (
            start < done
            or start in reading.named
            or (reading.at(start) in FILLER and reading.at(start) != "no")
        ):
            continue
        if (term := term_at(reading, start, known)) and reading.is_free(term.words):
            done = term.words.stop
            yield term
