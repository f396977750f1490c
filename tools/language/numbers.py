"""Finding the numbers in a message, in digits or in words."""

import re
from typing import NamedTuple

_BELOW_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_BELOW_TWENTY.split())}
_VALUES |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), start=2)} | {"fourty": 40}
_NOTES = {"fiver": 5, "tenner": 10}
BANKNOTES = tuple(_NOTES)
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "grand": 1000, "lakh": 100_000, "million": 10**6}


def _any_of(least: int, most: int) -> str:
    return "(?:" + "|".join(word for word, value in _VALUES.items() if least <= value <= most) + r")\b"


BELOW_A_HUNDRED = rf"(?:{_any_of(20, 90)}(?:[ -]{_any_of(1, 9)})?|{_any_of(0, 19)})"
_HUNDREDS = (
    rf"(?:(?:(?:{BELOW_A_HUNDRED}|a|a couple(?: of)?)[ -])?hundred\b"
    rf"(?:(?: and)? {BELOW_A_HUNDRED}(?! hundred))?|{BELOW_A_HUNDRED})"
)
# "Three fifty", for 350.
_CLIPPED = rf"{_any_of(1, 9)} (?={_any_of(20, 90)}){BELOW_A_HUNDRED}(?![ -](?:inch|foot|feet|pack|piece))"
_LARGE = r"(?:thousand|grand|lakh|million)\b"
_IN_WORDS = (
    rf"\b(?:(?:{_HUNDREDS}|a|a couple(?: of)?) {_LARGE}(?:(?: and)? {_HUNDREDS})?"
    rf"|(?:{BELOW_A_HUNDRED}|a|half a) dozen\b|{_CLIPPED}|{_HUNDREDS}|thousand\b|dozen\b"
    rf"|(?:a )?(?:{'|'.join(_NOTES)})\b)"
)
# Compiled on first use, by re's own cache: it takes longer than importing the whole lexicon.
_NUMBER = (
    r"(?:(?P<grouped>(?<![\d.,])[1-9]\d{0,2}(?:,\d\d){0,2}(?:,\d{3}){1,4}(?:\.\d{1,6})?)(?!\d)"
    r"|(?P<european>(?<![\d.,])(?:\d{1,3}(?:\.\d{3}){1,4}|\d{1,15}),\d\d)(?![\d]|,\d)"
    r"|(?P<plain>(?<!\d)\d{1,15}(?:\.\d{1,6})?(?!\d)|(?<![\w.])\.\d{1,6}))"
    rf"(?: (?P<scale>hundred\b|{_LARGE}))?"
    r"(?P<half> 1/2\b| ?½| and a half\b)?"
    rf"|(?P<words>{_IN_WORDS})(?P<spoken_half> and a half\b)?"
)


class Number(NamedTuple):
    value: float
    start: int
    end: int


def numbers_in(text: str) -> list[Number]:
    """Reads "1,249.00", "24,90", "9 1/2", "twenty-five" and "a hundred and fifty".

    What a number means is for the caller to judge: the 64 of "64GB" and the "one" of "the red one" are here.
    """
    return [Number(_value(found), *found.span()) for found in re.finditer(_NUMBER, text, re.I | re.ASCII)]


def _value(found: re.Match[str]) -> float:
    half = 0.5 if found["half"] or found["spoken_half"] else 0.0
    if found["words"]:
        return spoken_value(found["words"].lower()) + half
    if found["european"]:
        digits = found["european"].replace(".", "").replace(",", ".")
    else:
        digits = (found["grouped"] or found["plain"]).replace(",", "")
    return float(digits) * _SCALES.get((found["scale"] or "").lower(), 1) + half


def spoken_value(text: str) -> float:
    total = group = 0.0
    for word in re.findall(r"[a-z]+", text):
        if word in _SCALES:
            group = (group or 1) * _SCALES[word]
            if _SCALES[word] >= 1000:
                total, group = total + group, 0
        else:
            value = {"couple": 2, "half": 0.5, **_NOTES}.get(word) or _VALUES.get(word, 0)
            group = group * (100 if group < 10 and value >= 20 else 1) + value
    return total + group
