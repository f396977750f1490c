"""Amounts and currencies as shops write them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from tools.catalog.readers.values import number_of

MAX_PRICE_LENGTH = 80
# Their prices have three decimals, so 1.250 is not a thousand.
THREE_DECIMAL_CURRENCIES = frozenset({"BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND"})
OTHER_MARK = {".": ",", ",": "."}

_PLAIN = re.compile(r"-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?")
_NUMBER = re.compile(r"\d(?:[\d.,']|\s(?=\d{3}\b))*(?<=\d)")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
# A spreadsheet's error, a negative amount, "2 for 10", or a date.
_NO_PRICE = re.compile(r"^#|^\W*-\W*\d|\d\s*for\b|\d[-/]\d+[-/]\d")
_CODE = re.compile(r"(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])")
_SIGNS = {
    "US$": "USD", "CA$": "CAD", "C$": "CAD", "AU$": "AUD", "A$": "AUD", "NZ$": "NZD", "HK$": "HKD",
    "S$": "SGD", "MX$": "MXN", "R$": "BRL", "€": "EUR", "£": "GBP", "₹": "INR", "₩": "KRW", "₽": "RUB",
    "₺": "TRY", "₪": "ILS", "₫": "VND", "฿": "THB", "zł": "PLN", "Kč": "CZK", "Ft": "HUF",
}  # fmt: skip
_SHARED_SIGNS = {"$": "USD", "¥": "JPY", "Rs": "INR"}


def amount_of(value: Any, decimal_mark: str | None = None) -> float | None:
    """`decimal_mark` settles only what can be read two ways, such as 1.249; else that is a thousand."""
    if isinstance(value, str):
        value = _parsed(unicodedata.normalize("NFKC", value).strip(), decimal_mark)
    amount = number_of(value)
    return amount if amount is not None and amount >= 0 else None


def in_cents(amount: float) -> float:
    """A price that was worked out, with half a cent rounded up as shops do."""
    return round(amount + 1e-9, 2)


def doubtful_mark(text: str) -> str | None:
    """The point or comma in a price that could set off thousands or decimals."""
    found = _EITHER_WAY.fullmatch(_digits_in(text))
    return found[1] if found else None


def decimal_mark_among(texts: Iterable[str]) -> str | None:
    """The one decimal mark that the prices beyond doubt agree on."""
    marks = {_decimal_mark(_digits_in(text)) for text in texts} - {None}
    return marks.pop() if len(marks) == 1 else None


def currency_in(text: str, usual: str | None) -> str | None:
    """The ISO code that the text names. A sign that several currencies share means the shop's `usual` one."""
    if not text or _PLAIN.fullmatch(text):
        return None
    from price_parser.parser import CURRENCY_CODES  # type: ignore[attr-defined]

    text = unicodedata.normalize("NFKC", text)  # Japanese and Chinese keyboards type full-width signs.
    for code in _CODE.findall(text.upper() if len(text) == 3 else text[:MAX_PRICE_LENGTH]):
        if code in CURRENCY_CODES:
            return str(code)
    own = next((code for sign, code in _SIGNS.items() if sign in text), None)
    return own or next((usual or code for sign, code in _SHARED_SIGNS.items() if sign in text), None)


def _parsed(text: str, decimal_mark: str | None) -> float | None:
    digits = _digits_in(text)
    if not digits or len(text) > MAX_PRICE_LENGTH or _NO_PRICE.search(text):
        return 0 if text.casefold() == "free" else None
    mark = decimal_mark if _EITHER_WAY.fullmatch(digits) else _decimal_mark(digits)
    if _PLAIN.fullmatch(text) and (mark == "." or "." not in text):
        return float(text)
    from price_parser import Price

    return Price.fromstring(text, decimal_separator=mark).amount_float


def _digits_in(text: str) -> str:
    found = _NUMBER.search(text[:MAX_PRICE_LENGTH])
    return found[0] if found else ""


def _decimal_mark(digits: str) -> str | None:
    marks = re.findall("[.,]", digits)
    if not marks or _EITHER_WAY.fullmatch(digits):
        return None
    last = str(marks[-1])
    # A mark that is repeated sets off thousands, so the other one is for decimals.
    return last if marks.count(last) == 1 else OTHER_MARK[last]
