"""A product's shelf and card: all that the challenge's scripted customer knows about it."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

CARD_SIZE = 4
VALUE_LENGTH = 180
MATERIALS = ("cotton", "polyester", "nylon", "leather", "wool", "spandex", "silk", "rayon", "fabric")
COLORS = (
    "black", "white", "blue", "red", "pink", "green", "brown", "gray", "grey", "purple", "yellow", "orange",
)  # fmt: skip

_TOO_WIDE = {"clothing", "clothing shoes & jewelry"}
_KIND_PATTERNS = {
    "budget": re.compile(r"budget|(?:\$|<=|under)\s*\d"),
    "material": re.compile("|".join(MATERIALS)),
    "color": re.compile("color|black|white|blue|red|pink|green"),
    "size": re.compile("size|sizing|width|wide|narrow"),
    "style": re.compile("department|style|fit|sleeve|neck"),
    "use_case": re.compile("hiking|running|gym|winter|outdoor|work"),
}
VALUE_KINDS = (*_KIND_PATTERNS, "feature")

# The word boundary in front is checked by hand: a pattern that starts with \b scans several times slower.
_MATERIAL = re.compile(rf"(?:{'|'.join(MATERIALS)})\b")
_COLOR = re.compile(rf"(?:{'|'.join(COLORS)})\b")
_WORD_START = re.compile(r"\b")


class Card(NamedTuple):
    shelf: str
    values: tuple[str, ...]


def card_of_row(row: Mapping[str, Any]) -> Card:
    values = _listed(row.get("features")) + _listed(row.get("details"))
    text = _searched_text(row).lower()
    if material := _first_word(_MATERIAL, text):
        values.insert(0, material)
    if color := _first_word(_COLOR, text):
        values.insert(1, f"color: {color}")
    if row.get("price") not in (None, ""):
        values.append(f"budget around ${row['price']}")

    kept: list[str] = []
    for value in map(_clean, values):
        if value and value not in kept:
            kept.append(value)
            if len(kept) == CARD_SIZE:
                break
    kept = kept or [_clean(str(row.get("title") or "product"))]
    if len(kept) <= 2:
        kept.append(kept[0])
    return Card(shelf_of(tuple(_listed(row.get("categories")))), tuple(kept))


@lru_cache(maxsize=4096)
def shelf_of(categories: tuple[str, ...]) -> str:
    parts = (part.strip() for category in categories for part in category.split(","))
    kept = [part for part in parts if part and part.lower() not in _TOO_WIDE]
    return " ".join(kept[-2:]) or "clothing item"


@lru_cache(maxsize=8192)
def kind_of_value(value: str) -> str:
    """The attribute to ask for to be told this value."""
    lowered = value.lower()
    for kind, pattern in _KIND_PATTERNS.items():
        if pattern.search(lowered):
            return kind
    return "feature"


def _listed(field: Any) -> list[str]:
    if isinstance(field, dict):
        return [f"{key}: {value}" for key, value in field.items() if value not in (None, "", [])]
    items = field if isinstance(field, list) else [field]
    return [str(item) for item in items if item not in (None, "")]


def _searched_text(row: Mapping[str, Any]) -> str:
    fields = ("title", "features", "details", "description", "categories", "store")
    return " ".join(chain.from_iterable(_pieces(row.get(name)) for name in fields))


def _pieces(field: Any) -> Iterator[str]:
    if isinstance(field, dict):
        return (f"{key} {value}" for key, value in field.items())
    return map(str, field if isinstance(field, list) else [field or ""])


def _first_word(pattern: re.Pattern[str], text: str) -> str | None:
    for found in pattern.finditer(text):
        if _WORD_START.match(text, found.start()):
            return found[0]
    return None


def _clean(value: str) -> str:
    return " ".join(value.split()).strip(" -;,.")[:VALUE_LENGTH].rstrip()
