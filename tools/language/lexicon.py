"""The general English of shopping. Every key is in `phrase()` form, and the words are in english/."""

from functools import cache

from tools.language import tables
from tools.language.sizes import canonical_size
from tools.language.thesaurus import LONGEST_PHRASE, is_phrase_start, related, synonyms

__all__ = ["LONGEST_PHRASE", "canonical_size", "is_phrase_start", "related", "synonyms"]

FILLER = tables.phrases("filler.txt")
"""Words that say nothing about a product: function words and shopping talk."""

COLORS = tables.heads("colors.txt")
"""Each colour's family: "navy" is "blue"."""
COLOR_FAMILIES = tuple(dict.fromkeys(COLORS.values()))
SHADES = tables.heads("shades.txt") | COLORS
"""COLORS, and the names that are a colour only where one is expected: "coffee", "cream", "olive"."""

MATERIALS = tables.heads("materials.txt")
"""Each material's usual name: "merino" is "wool"."""
MATERIAL_NAMES = tuple(dict.fromkeys(MATERIALS.values()))

SHOPS_IN = {
    "women": frozenset({"women"}),
    "men": frozenset({"men"}),
    "girls": frozenset({"girls"}),
    "boys": frozenset({"boys"}),
    "baby": frozenset({"baby"}),
    "kids": frozenset({"girls", "boys", "baby"}),
    "adults": frozenset({"women", "men"}),
}
"""For each department a shopper may ask for, the departments of the products that satisfy it."""
DEPARTMENTS = tuple(SHOPS_IN)
DEPARTMENT_WORDS = tables.heads("departments.txt")
NOT_DEPARTMENTS = tables.phrases("not-departments.txt")
"""Pairs of words that only seem to name a department: "baby blue", "boy shorts"."""
RECIPIENTS = {
    person: department for (department,), people in tables.rules("recipients.txt") for person in people
}

STYLES = tables.phrases("styles.txt")
USE_CASES = tables.phrases("use-cases.txt")


@cache
def needs() -> list[tuple[list[str], list[str]]]:
    """The wordings of each common need, and the kinds of product that meet it."""
    return list(tables.rules("needs.txt"))
