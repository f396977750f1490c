"""Whom a product is for."""

from functools import lru_cache

from tools.language.lexicon import DEPARTMENT_WORDS, NOT_DEPARTMENTS
from tools.language.phrase_finder import PhraseFinder
from tools.language.words import words

_NAMES = DEPARTMENT_WORDS | {"unisex": "unisex"}
# In a title these are mostly plugs and characters: "HDMI Male", "Mega Man".
_ONLY_IN_FIELDS = ("male", "males", "female", "females", "man", "lady", "guys")
_IN_FIELDS = PhraseFinder(_NAMES, NOT_DEPARTMENTS)
_IN_TITLES = PhraseFinder(
    {name: _NAMES[name] for name in _NAMES if name not in _ONLY_IN_FIELDS}, NOT_DEPARTMENTS
)
_ADULTS = frozenset({"women", "men"})
_CHILDREN = frozenset({"girls", "boys"})
# Either word alone leaves a question open: unisex for what age, and adults of which sex?
_UNDECIDED = frozenset({"unisex", "adults"})
_AS_CHILD = {"women": "girls", "men": "boys"}


def departments_of(title: list[str], fields: str, categories: tuple[str, ...]) -> frozenset[str]:
    """The title outranks the fields and they the category, which is the likeliest to be wrong."""
    named = _IN_TITLES.find(title)
    if named < _UNDECIDED:
        named |= _named_in_fields(fields)
    if named < _UNDECIDED:
        named |= _named_in_categories(categories)
    return _departments(named)


@lru_cache(maxsize=1024)
def _named_in_fields(text: str) -> frozenset[str]:
    named = _IN_FIELDS.find(words(text))
    # Feeds give sex and age apart: "female" with "kids" is girls.
    if named & {"kids", "baby"} and "adults" not in named and "male" in text.lower():
        return frozenset(_AS_CHILD.get(name, name) for name in named)
    return named


@lru_cache(maxsize=8192)
def _named_in_categories(categories: tuple[str, ...]) -> frozenset[str]:
    return _IN_FIELDS.find(words(" ".join(categories)))


@lru_cache(maxsize=256)
def _departments(named: frozenset[str]) -> frozenset[str]:
    """ "Kids" and "adult" mean both sexes unless one is named. "Unisex" always does."""
    adults, children, unisex = named & _ADULTS, named & _CHILDREN, "unisex" in named
    if ("adults" in named and not adults) or (unisex and (adults or len(named) == 1)):
        adults = _ADULTS
    if ("kids" in named and not children) or (unisex and children):
        children = _CHILDREN
    return adults | children | (named & {"baby"})
