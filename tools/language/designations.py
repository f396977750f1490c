"""Names made of figures: a designation such as "5W-30" or "205/55 R16", and a model such as "S24 Ultra"."""

import re
from itertools import product

from tools.language.words import phrase

DESIGNATION = re.compile(r"(?<![\w./])\d{1,3}(?:/\d{1,3} ?z?[a-wyz] ?|[a-wyz][-/]?)\d{1,3}(?![\w./]\d)\b")
TIERS = ("pro", "max", "plus", "ultra", "mini", "lite", "fe", "xl", "air", "ti")
"""After a model's number, each of these makes it another model."""

_FRACTION = re.compile(r"^\d+/\d+$")
_ATOM = re.compile(r"\d+|[a-z]+")
_AS_WORDS = re.compile(r"\d+(?: \d+)? ?[a-z]{1,2} ?\d+")


def spellings_of(name: str) -> tuple[str, ...]:
    """Listings join a designation's letters to the figure before them, the one after, both or neither."""
    if not _AS_WORDS.fullmatch(phrase(name)):
        return ()
    *figures, letters, last = _ATOM.findall(name)
    return tuple(f"{' '.join(figures)}{a}{letters}{b}{last}" for a, b in product(("", " "), repeat=2))


def shape_of(name: str) -> str:
    """The same for two designations of one system. Empty for any other name."""
    spellings = spellings_of(name) or _FRACTION.findall(name)
    return re.sub(r"\d+", "0", spellings[0]) if spellings else ""


def model_in(name: str) -> str:
    """The "15 pro" of "iphone 15 pro". Empty unless the name ends in a number, or in its tiers."""
    found = re.search(rf"\b[a-z]{{0,2}}\d+[a-z]?(?: (?:{'|'.join(TIERS)}))*$", name)
    return found[0] if found else ""
