"""What kind of thing a product is: the head noun of its title, or else of its category."""

import re
from functools import lru_cache

from tools.language import tables
from tools.language.lexicon import DEPARTMENT_WORDS, FILLER, MATERIALS, SHADES
from tools.language.words import words


def _both_numbers(noun: str) -> set[str]:
    if noun.endswith(("ss", "ch", "sh", "x")):
        return {noun, noun + "es"}
    return {noun, noun + "s", noun.removesuffix("y") + "ies"}


_NOUNS = frozenset(form for noun in tables.phrases("kinds.txt") for form in _both_numbers(noun))
_NOT_KINDS = tables.phrases("not-kinds.txt")
_PACKAGING = {
    "set",
    "sets",
    "pack",
    "packs",
    "pair",
    "pairs",
    "piece",
    "pieces",
    "pcs",
    "count",
    "bundle",
    "gift",
    "gifts",
}
_MEASURES = {"size", "small", "medium", "large", "xxl", "inch", "inches", "feet", "color", "new", "unisex"}
_NEVER_HEADS = frozenset({*FILLER, *SHADES, *MATERIALS, *DEPARTMENT_WORDS, *_PACKAGING, *_MEASURES}) - _NOUNS
_CLAUSE_END = re.compile(r"[,(\[|:;–—]|- | -")
# What follows these is another thing: a case for a phone is no phone.
_LINKS = frozenset({"for", "with", "w", "compatible", "fits", "by", "featuring", "includes"})
_CLAUSES_READ = 4


def kind_of(title: str, categories: tuple[str, ...]) -> str | None:
    """One word, as the listing spells it. `title` is folded and without its brand."""
    shelf_words, shelf_kind = _shelf(categories)
    clauses = _CLAUSE_END.split(title, _CLAUSES_READ)[:_CLAUSES_READ]
    for clause in clauses:
        if head := _known_head(_own_words(clause), shelf_words):
            return head
    return shelf_kind or next(filter(_may_be_head, reversed(_own_words(clauses[0]))), None)


def _own_words(clause: str) -> list[str]:
    found = words(clause)
    links = _LINKS.intersection(found)
    return found[: min(map(found.index, links))] if links else found


def _known_head(clause: list[str], shelf_words: frozenset[str]) -> str | None:
    for place in range(len(clause) - 1, -1, -1):
        word = clause[place]
        if word not in _NOUNS and word not in shelf_words:
            continue
        before = clause[place - 1] if place else ""
        after = clause[place + 1] if place + 1 < len(clause) else ""
        if f"{before} {word}" in _NOT_KINDS or f"{word} {after}" in _NOT_KINDS:
            continue
        return after if word not in shelf_words and place + 2 == len(clause) and _is_device(after) else word
    return None


def _is_device(word: str) -> bool:
    """No list has them all: a mug warmer, a cable tester."""
    return word.endswith(("er", "ers", "or", "ors")) and _may_be_head(word) and word not in _NOT_DEVICES


_NOT_DEVICES = frozenset(
    {"summer", "winter", "outdoor", "indoor", "outdoors", "flower", "flowers", "zipper", "shoulder", "power"}
)


def _may_be_head(word: str) -> bool:
    return len(word) > 2 and word.isalpha() and word not in _NEVER_HEADS


@lru_cache(maxsize=8192)
def _shelf(categories: tuple[str, ...]) -> tuple[frozenset[str], str | None]:
    """The nouns of the narrowest category that names things ("Dresses", not "Casual"), and the chief one."""
    for category in reversed(categories):
        parts = (_own_words(part) for part in re.split(r"[,&/]| and ", category))
        heads = [part[-1] for part in parts if part and _may_be_head(part[-1])]
        nouns = [head for head in heads if head in _NOUNS or head.endswith("s")]
        if nouns:
            named = [noun for noun in nouns if noun != "accessories"]
            return frozenset(named + [noun.removesuffix("s") for noun in named]), nouns[0]
    narrowest = words(categories[-1]) if categories else []
    return frozenset(), next(filter(_may_be_head, reversed(narrowest)), None)
