"""The ages that a listing says its product is for: "ages 3 and up", "6-24 months", "for 4 to 8 year olds"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

OLDEST = 120.0

_SPAN = (
    r"(?P<low>\d\d?)(?: ?(?P<low_unit>years?|yrs?|y|months?|mos?|m)\b\.?)?"
    r"(?:(?:(?:, ?\d\d?){0,6},? (?:and |or )?| ?(?:[-–]|to|through) ?)(?P<high>\d\d?))?"
    r"(?![\d%]|\.\d)(?:[ -]?(?P<unit>years?|yrs?|y|months?|mos?|m)\b\.?)?(?P<old>[ -]olds?)?"
    r"(?P<upward> ?\+| (?:and|&|or) (?:up|older|over|above)\b)?"
)
_AGES = re.compile(
    r"\b(?:(?P<barred>not (?:\w+ )?for (?:\w+ )?under )|(?P<label>age[sd]?(?: of| range| group| from)?:? ?)"
    rf"|(?P<start>from )|(?<![\d.,$-])){_SPAN}"
)
_OF_A_PROMISE = re.compile(r".{0,20}\b(?:warrant|guarant|experience|shelf|life)")
_CLUE = re.compile(r"\bage|year|yr|month")
_OF_A_CHILD = 18


class Ages(NamedTuple):
    """In years. A child of 5 is within "3-5" until they turn 6."""

    low: float
    high: float
    written: str


def ages_in(text: str) -> Iterator[Ages]:
    """`text` is in lower case."""
    for found in _AGES.finditer(text) if _CLUE.search(text) else ():
        if _is_an_age(found) and not _OF_A_PROMISE.match(text, found.end()):
            unit = found["unit"] or found["low_unit"]
            low = _in_years(found["low"], found["low_unit"] or unit)
            is_closed = found["high"] and not found["upward"]
            if low <= _OF_A_CHILD:
                yield Ages(low, _in_years(found["high"], unit) if is_closed else OLDEST, found[0])


def _is_an_age(found: re.Match[str]) -> bool:
    """A cheese is "aged 18 months", and a battery lasts "6-12 months"."""
    unit = found["unit"] or found["low_unit"] or ""
    if found["label"]:
        return not found["label"].startswith("aged") or bool(found["high"] or found["upward"])
    is_a_span_of_years = found["high"] and (found["old"] or unit.startswith("yr"))
    is_a_floor = found["upward"] or (found["start"] and not found["high"])
    return bool(found["barred"] or (len(unit) > 1 and (is_a_span_of_years or is_a_floor)))


def _in_years(number: str, unit: str | None) -> float:
    return float(number) / (12 if unit and unit.startswith("m") else 1)
