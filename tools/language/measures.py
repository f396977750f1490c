"""Finding measures in text: "54cm", "1-1/2 in", "700x23-25", "SPF 50", "24-count"."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tools.language.lexicon import FILLER
from tools.language.numbers import BELOW_A_HUNDRED, spoken_value
from tools.language.units import ASPECTS, COUNTS, SIDES, SIGNS, UNITS, Unit, label_of, unit_named

_PARTS = {"half": 0.5, "quarter": 0.25}
_FRACTION = r"(?:[1-9]|[1-3]\d)/(?:[2348]|16|32|64)(?![\d/])"
_NUMBER = (
    rf"(?:\d{{1,3}}[ -])?{_FRACTION}|\d{{0,3}} ?[½¼¾]|\d{{1,3}}(?:,\d{{3}}){{1,4}}(?!\d)"
    rf"|\d{{1,7}}(?:\.\d{{1,3}}|,\d\d?)?(?!\d)|(?<![a-z])\.\d{{1,3}}"
    rf"|\b(?:(?!one|zero){BELOW_A_HUNDRED}|(?:{'|'.join(_PARTS)})(?: an?)?(?=[ -]))"
)
_LETTERS = {"t": "teeth", "a": "amp"}
_AXES = {"w": "width", "h": "height", "d": "depth", "l": "length"}
_LINK = re.compile(r"\s{0,2}(?:(?P<by>[x×*]|by)|/)\s{0,2}(?:[whdl] ?)?(?=\.?\d)")
_AND_INCHES = re.compile(r"(1[01]|\d)(?![\d.,/])(?:[\"”″]|''|in\b)?| (1[01]|\d) ?(?:[\"”″]|in(?:ch|ches)?\b)")
"""After feet, as in 6'3 and "5 ft 6 in"."""
_AXIS_BEFORE = re.compile(r"(?<![a-z\d])([whdl]) ?$")
_WORDS_BEFORE = re.compile(r"(?:[a-z]+[ -]){0,3}[a-z]+\W{0,3}$")
_WORDS_AFTER = re.compile(r"(?:\)| ?\([\d.][^()]{0,12}\))?((?:[ -]?[a-z]+){1,3})")
"""Past the same measure in another unit: "165 mm (6.5 in) woofers"."""
_COUNTED = re.compile(
    r"(?:[ -](?!(?:and|or|of|for|in|on|to|with|the|per) )[a-z]+){3,4}? ([a-z]{2,}[^\Ws]s)\b"
)
"""The noun of a count may come late: "88 fully weighted hammer action keys"."""
_OUT_OF = re.compile(r"/(?:5|10|100)(?![\d.]*\w| ?[\"'])")
"""The scale of a score such as "7/10" is no second figure."""
_WORD = re.compile("[a-z]+")
_PART_OF_A_CODE = re.compile(r"(?:[\d$£€₹¥#]|\d[.,]|(?<![a-z])[a-z]{1,2}-?)\Z")
_COUNTING = re.compile(
    r"\b(?:(?P<packing>sets?|packs?|box|boxes|cases?|bundles?|lot) of|(?:service|settings?) for) $"
)
_LABEL_REACH = 40


class Measure(NamedTuple):
    low: float
    high: float
    """The same as `low`, unless it is a range."""
    unit: Unit | None
    start: int
    end: int
    side: int = 0
    """Its place, from 1, in a row such as "80x28x202 cm"."""
    axis: str | None = None
    """From a letter after it, as in `23 in W`."""


def measures_in(text: str) -> Iterator[list[Measure]]:
    """Each measure by itself, or each row of them. `text` is in lower case."""
    place = 0
    while found := _pattern().search(text, place):
        row, side, place = [found], [1], found.end()
        opens_a_row = _axis_before(found) and _LINK.match(text, place)
        if _PART_OF_A_CODE.search(text, max(found.start() - 4, 0), found.start()) and not opens_a_row:
            continue
        if (unit := _unit(found)) and unit.name == "ft" and (inches := _AND_INCHES.match(text, place)):
            feet, place = _bounds(found)[0] + int(inches[1] or inches[2]) / 12, inches.end()
            if not _LINK.match(text, place):
                yield [Measure(feet, feet, unit, found.start(), place)]
                continue
        if _unit(found) is None and (scale := _OUT_OF.match(text, place)) and text[scale.end() :][:1] != " ":
            place = scale.end()
        while (link := _LINK.match(text, place)) and (found := _pattern().match(text, link.end())):
            row.append(found)
            side.append(side[-1] + bool(link["by"]))
            place = found.end()
        last_unit = _unit(row[-1])
        yield [
            Measure(
                *_bounds(each),
                _unit(each) or last_unit,
                *each.span(),
                number * (side[-1] > 1),
                _axis(each) or (_axis_before(each) if len(row) > 1 else None),
            )
            for each, number in zip(row, side, strict=True)
        ]


def labels_around(text: str, start: int, end: int) -> list[str]:
    """The words beside a measure, which say what it measures."""
    before = _WORDS_BEFORE.search(text, max(start - _LABEL_REACH, 0), start)
    after = _WORDS_AFTER.match(text, end, end + _LABEL_REACH)
    leading = _WORD.findall(before[0]) if before and not before[0].rstrip().endswith((",", ".", ";")) else []
    trailing = _WORD.findall(after[1]) if after else []
    if text[end - 1].isdigit() and (counted := _COUNTED.match(text, end, end + 2 * _LABEL_REACH)):
        trailing += [counted[1]] * (not any(word.endswith("s") for word in trailing))
    # In "width 50 cm height 90 cm" and "50 cm wide 90 cm high", each word belongs to one number.
    leading = [word for word in leading if ASPECTS.get(word) not in SIDES or word in SIDES]
    if SIDES.intersection(leading):
        trailing = [word for word in trailing if ASPECTS.get(word) not in SIDES]
    return [label_of(word) for word in (*leading, *trailing) if word not in FILLER]


def counted_after(text: str, start: int) -> Unit | None:
    """The unit of a bare number that follows "set of" or "service for"."""
    found = _COUNTING.search(text, max(start - _LABEL_REACH, 0), start)
    return found and UNITS["pack" if found["packing"] else "serving"]


def counted_by(labels: list[str]) -> Unit | None:
    """The unit of a bare number that the words beside it give, as in "pack of 4"."""
    return next((UNITS[label] for label in labels if label in COUNTS), None)


@cache
def _pattern() -> re.Pattern[str]:
    names = sorted(UNITS.keys() - {"in"}, key=len, reverse=True)
    units = "|".join(name.replace(" ", r"\.? ") for name in names)
    signs = "|".join(map(re.escape, sorted(SIGNS, key=len, reverse=True)))
    # "In" is a unit only where it cannot be the preposition.
    inches = r"(?<=\d)in|in(?=[.,;)\n]|$| ?[x(/]| [whdl]\b| (?:wide|long|tall|high|deep)\b)"
    amps = r"(?<=\d\d )a(?=[.,)]|$| peak)"
    return re.compile(
        rf"(?=[\d.½¼¾tfsenhq])(?P<low>{_NUMBER})"
        rf"(?:(?:[-–]| [-–] (?![\d.]+ ?(?:oz|fl|lb|gal|ml|g\b))| to )(?P<high>{_NUMBER}))?\+?"
        rf"(?:[ -]?(?P<unit>(?:{units}|{inches}|(?<=\d)t|{amps})(?![a-wyz]|x[a-z])|{signs}))?"
        rf"(?(unit)(?: ?\(?(?P<axis>[whdl])\b\)?)?)"
    )


def _unit(found: re.Match[str]) -> Unit | None:
    return unit_named(_LETTERS.get(found["unit"], found["unit"])) if found["unit"] else None


def _axis(found: re.Match[str]) -> str | None:
    return _AXES.get(found["axis"] or "")


def _axis_before(found: re.Match[str]) -> str | None:
    """As in "W 41 x D 38"."""
    letter = _AXIS_BEFORE.search(found.string, max(found.start() - 2, 0), found.start())
    return _AXES[letter[1]] if letter else None


def _bounds(found: re.Match[str]) -> tuple[float, float]:
    low = _value(found["low"])
    return low, max(low, _value(found["high"])) if found["high"] else low


def _value(text: str) -> float:
    if text[0].isalpha():
        return _PARTS.get(text.split()[0]) or spoken_value(text)
    if not text[-1].isascii():
        return float(text[:-1].strip() or 0) + unicodedata.numeric(text[-1])
    if "/" in text:
        *whole, above, below = map(float, re.split("[ /-]", text))
        return sum(whole) + above / below
    return float(re.sub(r",(?=\d{3})", "", text).replace(",", "."))
