"""All that the challenge's scripted customer knows about a product.

Its shelf is its last two categories, and its card is the shelf with up to four values from the listing.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

CARD_SIZE = 4
VALUE_LENGTH = 180
MATERIALS = ("cotton", "polyester", "nylon", "leather", "wool", "spandex", "silk", "rayon", "fabric")
COLORS = (
    "black", "white", "blue", "red", "pink", "green", "brown", "gray", "grey", "purple", "yellow", "orange",
)  # fmt: skip

_TOO_WIDE = {"clothing", "clothing shoes & jewelry"}
_PRICE = re.compile(r"(?:\$|<=|under)\s*\d")
# Plain substring searches are several times faster than patterns, and this runs on every row.
_KIND_SIGNS = {
    "budget": ("budget",),
    "material": MATERIALS,
    "color": ("color", "black", "white", "blue", "red", "pink", "green"),
    "size": ("size", "sizing", "width", "wide", "narrow"),
    "style": ("department", "style", "fit", "sleeve", "neck"),
    "use_case": ("hiking", "running", "gym", "winter", "outdoor", "work"),
}
VALUE_KINDS = (*_KIND_SIGNS, "feature")
_WORD_EDGE = re.compile(r"\b")


class Card(NamedTuple):
    shelf: str
    values: tuple[str, ...]


def card_of_row(row: Mapping[str, Any]) -> Card:
    values = _listed(row.get("features")) + _listed(row.get("details"))
    text = _searched_text(row).lower()
    if material := _first_word(MATERIALS, text):
        values.insert(0, material)
    if color := _first_word(COLORS, text):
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
    if ("$" in lowered or "<=" in lowered or "under" in lowered) and _PRICE.search(lowered):
        return "budget"
    for kind, signs in _KIND_SIGNS.items():
        for sign in signs:
            if sign in lowered:
                return kind
    return "feature"


def _listed(field: Any) -> list[str]:
    if isinstance(field, dict):
        return [f"{key}: {value}" for key, value in field.items() if value not in (None, "", [])]
    items = field if isinstance(field, list) else [field]
    return [str(item) for item in items if item not in (None, "")]


def _searched_text(row: Mapping[str, Any]) -> str:
    pieces: list[Any] = []
    for name in ("title", "features", "details", "description", "categories", "store"):
        field = row.get(name)
        if isinstance(field, dict):
            pieces += [f"{key} {value}" for key, value in field.items()]
        else:
            pieces += field if isinstance(field, list) else [field or ""]
    return " ".join(map(str, pieces))


def _first_word(words: tuple[str, ...], text: str) -> str | None:
    first, earliest = None, len(text)
    for word in words:
        start = text.find(word, 0, earliest)
        while start >= 0 and not (
            _WORD_EDGE.match(text, start) and _WORD_EDGE.match(text, start + len(word))
        ):
            start = text.find(word, start + 1, earliest)
        if start >= 0:
            first, earliest = word, start
    return first


def _clean(value: str) -> str:
    return " ".join(value.split()).strip(" -;,.")[:VALUE_LENGTH].rstrip()
