"""Whether a listing that names a thing says that it is there: "no nuts", "not nut free", "unlike wool"."""

import re
from enum import Enum, auto

DENYING = (
    "no", "non", "not", "without", "never", "zero", "0g", "free", "faux", "vegan", "anti", "separately",
    "like", "feel", "feeling", "look", "imitation",
)  # fmt: skip
_DENIED_BEFORE = re.compile(
    r"(?:\b(?:no|without|zero|0 ?m?g(?: of)?|free (?:of|from)|never|not (?:contain|include|have|use|made)\w*"
    r"|not (?:suitable )?for)"
    r"(?:[ -](?!(?:but|just|only|with|in|to|for|the|like)\b)\w+,?){0,2}"
    r"(?:,(?: [\w-]+){1,3}){0,6}(?:,? n?or|,? and)?"
    r"|\b(?:non|not|not an?|faux|vegan|anti|imitation|(?:feel|look)\w* like(?: real)?))[ -]$"
)
_FREE_AFTER = re.compile(r"(?:-?,? (?:and|&|or) [\w-]+)?[ -]free\b")
_DENIED_AFTER = re.compile(
    rf"{_FREE_AFTER.pattern}(?! (?:of|from|range|shipping))"
    r"|[ -](?:like|look|feel|feeling|resistant)\b"
    r"|\W{1,3}(?:(?:is|are) )?(?:not included|sold separately|no\b(?! \w))"
)
_ONLY_ONE_SORT = re.compile(r"(?:artificial|synthetic|added|refined|tree) $")
"""What has no artificial fragrance may have fragrance."""
NEGATING = ("not", "no", "cannot", "isn", "aren", "guarantee")
COMPARING = ("than", "unlike", "instead", "alternative", "substitute")
_QUALIFIERS = (
    "be|an?|it|its|is|are|that|this|they|product|to|as|for|suitable|certified|guaranteed?|tested|labell?ed"
    "|rated|considered|fully|completely|entirely|totally|strictly|100%"
)
_NEGATED_BEFORE = re.compile(rf"(?:\bnot|cannot|n['’]t|\bno(?= guarantee))(?: (?:{_QUALIFIERS})){{0,6}}[ -]$")
_NEGATED_AFTER = re.compile(r"\??(?::| -) (?:no|false)\b(?! \w)")
_FREE_BEFORE = re.compile(r"free (?:of|from)(?:,? \w+){0,4} $")
_UNSUITABLE = re.compile(r"not (?:\w+ )?for(?: \w+){0,6} $")
_SUFFERERS = re.compile(r"allerg|intoleran|sensitiv")
_COMPARED = re.compile(
    r"\b(?:(?:more \w+|less \w+|\w+er(?: \w+){0,2}) than|unlike|instead of|alternative to|substitute for)"
    r"(?: (?:an?|real|regular|ordinary|traditional|standard|most))? $"
)
_REACH = 120


class Mention(Enum):
    AFFIRMED = auto()
    DENIED = auto()
    COMPARED = auto()
    """It is another product's: "lighter than steel"."""


def mention_at(text: str, start: int, end: int) -> Mention:
    """Of the words at this place in lower-case text."""
    if is_denied_at(text, start, end):
        return Mention.DENIED
    return Mention.COMPARED if _before(_COMPARED, text, start) else Mention.AFFIRMED


def is_denied_at(text: str, start: int, end: int) -> bool:
    if _before(_ONLY_ONE_SORT, text, start) or _is_a_warning(text, start, end):
        return False
    is_denied = _DENIED_AFTER.match(text, end) or _before(_DENIED_BEFORE, text, start)
    return bool(is_denied) or is_negated_at(text, start, end)


def is_negated_at(text: str, start: int, end: int) -> bool:
    """By a plain "not", which also undoes words that deny by themselves: "not vegan", "not non-slip"."""
    return bool(_before(_NEGATED_BEFORE, text, start) or _NEGATED_AFTER.match(text, end))


def _is_a_warning(text: str, start: int, end: int) -> bool:
    """As are "not gluten free" and "not suitable for nut allergies"."""
    if free := _FREE_AFTER.match(text, end):
        return is_negated_at(text, start, free.end())
    if (free := _before(_FREE_BEFORE, text, start)) and _before(_NEGATED_BEFORE, text, free.start()):
        return True
    unsuitable = _before(_UNSUITABLE, text, start)
    return bool(
        unsuitable and _SUFFERERS.search(text, unsuitable.start(), end + len(" or peanut intolerance"))
    )


def _before(pattern: re.Pattern[str], text: str, start: int) -> re.Match[str] | None:
    return pattern.search(text, max(start - _REACH, 0), start)
