"""The general English of shopping. Every key is in `phrase()` form, and the words are in english/."""

from functools import cache

from tools.language import word_lists
from tools.language.sizes import canonical_size
from tools.language.thesaurus import LONGEST_PHRASE, is_phrase_start, related, synonyms

__all__ = ["LONGEST_PHRASE", "canonical_size", "is_phrase_start", "related", "synonyms"]

FILLER = word_lists.phrases("filler.txt")
"""Words that say nothing about a product: function words and shopping talk."""

COLORS = word_lists.heads("colors.txt")
"""Each colour's family: "navy" is "blue"."""
COLOR_FAMILIES = tuple(dict.fromkeys(COLORS.values()))
SHADES = word_lists.heads("shades.txt") | COLORS
"""COLORS, and the names that are a colour only where one is expected: "coffee", "cream", "olive"."""

MATERIALS = word_lists.heads("materials.txt")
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
DEPARTMENT_WORDS = word_lists.heads("departments.txt")
NOT_DEPARTMENTS = word_lists.phrases("not-departments.txt")
"""Pairs of words that only seem to name a department: "baby blue", "boy shorts"."""
RECIPIENTS = {
    person: department for (department,), people in word_lists.rules("recipients.txt") for person in people
}

STYLES = word_lists.phrases("styles.txt")
USE_CASES = word_lists.phrases("use-cases.txt")


@cache
def needs() -> list[tuple[list[str], list[str]]]:
    """The wordings of each common need, and the kinds of product that meet it."""
    return list(word_lists.rules("needs.txt"))


def opens_with_filler(word: str, following: str) -> bool:
    """Whether the two are a term, such as "essential oil", though the first says nothing by itself."""
    return word in FILLER and len(word) > len("without") and bool(synonyms(f"{word} {following}"))
