"""Keeping shoppers' e-mail addresses and phone numbers out of what the owner is shown."""

import re
import unicodedata
from collections.abc import Iterable

from tools.language.words import fold, stem

_AT = r"(?: ?@ ?| ?[(\[]at[)\]] ?)"
_DOT = r"(?:\.| ?[(\[]dot[)\]] ?| dot )"
_NAME = r"(?<![\w.!#$%&'*+/=?^`{|}~-])[\w.!#$%&'*+/=?^`{|}~-]+"
_EMAIL = re.compile(
    rf"{_NAME}(?:{_AT}[\w-]+(?:{_DOT}[\w-]+)*{_DOT}[^\W\d][\w-]+|@[^\W\d][\w-]*| at [\w-]+(?: dot \w+)+)",
    re.I,
)
_PHONE = re.compile(r"\+?\(?\d(?:[\s().\-‐-―/]{0,3}\d){6,}")
"""Seven digits or more, as the shortest numbers have."""
_ROUND_RANGE = re.compile(r"([1-9]\d{0,3}0) ?[-–] ?([1-9]\d{0,3}0)")
_TOKEN = re.compile(r"[^\W\d_]+|\d+")


def masked(text: str) -> str:
    return _split(text)[0]


class PrivateWords:
    """The pieces of one conversation's addresses and numbers.

    The parser takes them for words and prices, so they come back in wishes and replies in other forms.
    """

    def __init__(self, messages: Iterable[str]) -> None:
        private = " ".join(part for message in messages for part in _split(message)[1])
        self._tokens = _tokens(private)

    def appear_in(self, text: str) -> bool:
        return bool(self._tokens and self._tokens & _tokens(text))


def _split(text: str) -> tuple[str, list[str]]:
    """The text with its private parts masked, and those parts."""
    private: list[str] = []

    def hide(found: re.Match[str], mask: str) -> str:
        ends = _ROUND_RANGE.fullmatch(found[0])
        if ends and int(ends[1]) < int(ends[2]) <= 10 * int(ends[1]):  # A budget, such as 1000-1500.
            return found[0]
        private.append(found[0])
        return mask

    text = _EMAIL.sub(lambda found: hide(found, "[e-mail]"), unicodedata.normalize("NFKC", text))
    return _PHONE.sub(lambda found: hide(found, "[phone]"), text), private


def _tokens(text: str) -> set[str]:
    """A number is the same with its thousands marked, or without its leading zeros."""
    found = _TOKEN.findall(re.sub(r"(?<=\d),(?=\d{3})", "", fold(text)))
    return {token.lstrip("0") if token.isdigit() else stem(token) for token in found} - {""}
