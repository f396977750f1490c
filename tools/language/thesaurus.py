"""From what shoppers say to what listings say. The lists are read on first use."""

from functools import cache

from tools.language import tables
from tools.language.words import stem, words

LONGEST_PHRASE = 4
"""In words."""


def synonyms(phrase: str) -> tuple[str, ...]:
    """Other names for the same thing: "jumpers" gives ("sweater", "pullover")."""
    return _synonyms().get(_key(phrase), ())


def related(phrase: str) -> tuple[str, ...]:
    """Looser hints, one way, fit only for ranking: "stretchy" gives "spandex" among others."""
    return _related().get(_key(phrase), ())


def is_phrase_start(word: str) -> bool:
    """Whether any phrase with synonyms or hints begins with a form of this word."""
    return stem(word) in _first_words()


def _key(phrase: str) -> str:
    return " ".join(map(stem, words(phrase)))


def _index(rules: list[tuple[list[str], list[str]]]) -> dict[str, tuple[str, ...]]:
    index: dict[str, tuple[str, ...]] = {}
    for said, listed in rules:
        for key in map(_key, said):
            others = (other for other in listed if _key(other) != key)
            index[key] = tuple(dict.fromkeys((*index.get(key, ()), *others)))
    return index


@cache
def _synonyms() -> dict[str, tuple[str, ...]]:
    return _index([(group, group) for group in tables.groups("synonyms/*.txt")])


@cache
def _related() -> dict[str, tuple[str, ...]]:
    return _index(tables.rules("related/*.txt"))


@cache
def _first_words() -> frozenset[str]:
    return frozenset(key.partition(" ")[0] for key in (*_synonyms(), *_related()))
