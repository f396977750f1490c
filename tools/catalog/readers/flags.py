"""Telling the columns that hold only yes and no."""

import re
from collections.abc import Iterable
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


def answer_of(value: Any) -> bool | None:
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
