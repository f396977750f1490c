"""Telling the columns that hold only yes and no."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from tools.catalog.readers.details import NOTHING, label_of
from tools.catalog.readers.values import NO, YES, text_of

_ANSWERS = dict.fromkeys([*YES, "1", "1.0", "1,0"], True) | dict.fromkeys([*NO, "0", "0.0", "0,0"], False)
# Under such a heading 1 is an amount, and N may stand for narrow.
_AMOUNT = re.compile(
    r"\b(?:weight|length|width|height|depth|diameter|size|volume|capacity|count|number|num|quantity|amount|"
    r"pack|pieces|units|age|years|months|days|hours|level|grade|version|rank|warranty|min|max)\b|\(\w{1,3}\)",
    re.IGNORECASE,
)
_SALE_KEY = re.compile(r"(?:is|on)?(?:sale|discount|promo|promotion|offer|deal)")
_REDUCTION = re.compile(r"\d.{0,12}\boff\b|\bsave\b.{0,8}\d", re.IGNORECASE)


def sale_mark(fields: Mapping[str, Any]) -> dict[str, bool]:
    """The flag for a product that a column marks as reduced, though the export gives no former price."""
    cells = (text_of(value) for key, value in fields.items() if _SALE_KEY.fullmatch(key))
    return {"On sale": True} if any(strict_flag_of(cell) or _REDUCTION.search(cell) for cell in cells) else {}


def strict_flag_of(value: Any) -> bool | None:
    """Unlike `flag_of`, it takes no number but 0 and 1 for a no or a yes."""
    return _ANSWERS.get(text_of(value).casefold())


def is_flag_column(heading: str, cells: Iterable[Any]) -> bool:
    words = set()
    for cell in cells:
        word = text_of(cell).casefold()
        if word in _ANSWERS:
            words.add(word)
        elif word not in NOTHING:
            return False
    spelt_out = any(len(word) > 1 and word.isalpha() for word in words)
    return spelt_out or bool(words and not _AMOUNT.search(label_of(heading)))
