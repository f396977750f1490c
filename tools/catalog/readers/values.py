"""Plain values out of whatever a cell holds."""

import math
import re
from contextlib import suppress
from datetime import date, datetime
from typing import Any

from pydantic_core import from_json

_WEB_ADDRESS = re.compile(r"https?://[^\s/]\S*", re.IGNORECASE)
_NEXT_ADDRESS = re.compile(r"[\s,;|](?=https?://)")
_IN_THOUSANDS = re.compile(r"\d{1,3}(?:[,.\s]\d{3})+")
_SCALED_RATING = re.compile(
    r"(\d+(?:[.,]\d+)?)\s*(?:stars?\s*)?(?:/|out of|of|von|sur|de|su)\s*(5|100?)\b", re.I
)
_REVIEWS = re.compile(r"(\d+(?:[,.]\d{3})*)\s+(?:\w+\s)?(?:review|rating|vote|bewertung|avis)", re.IGNORECASE)
_NEGATIVE = re.compile(r"\(([\d.,]+)\)|([\d.,]+)-|−([\d.,]+)")
_DATE_PATTERNS = (
    "%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d/%m/%y", "%m/%d/%y",
    "%d %b %Y", "%b %d, %Y",
)  # fmt: skip
# Spreadsheets write true and false in their user's language.
YES = frozenset(
    {"true", "yes", "y", "wahr", "vrai", "verdadero", "vero", "waar", "ja", "oui", "sí", "sì", "sim",
     "verdadeiro", "да", "истина"}
)  # fmt: skip
NO = frozenset(
    {"false", "no", "n", "falsch", "faux", "falso", "onwaar", "nein", "nee", "non", "não", "нет", "ложь"}
)


class BadRow(ValueError):
    """One row cannot be used; the message is the reason that is reported."""


def text_of(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, dict):
        return ", ".join(f"{key}: {text}" for key, item in value.items() if (text := text_of(item)))
    if isinstance(value, list):
        return ", ".join(texts_of(value))
    if isinstance(value, float):
        return str(value).removesuffix(".0") if math.isfinite(value) else ""
    return "" if value is None else str(value)


def texts_of(value: Any) -> list[str]:
    return [text for item in as_list(value) if (text := text_of(item))]


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def named_parts(text: str) -> list[str]:
    """From `Color: Red, White,Size: M`: a comma ends a part only where a name and a colon follow."""
    return [part for part in re.split(r",(?=[^,:]+:)", text) if ":" in part]


def objects_in(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def structure_of(value: Any) -> Any:
    """The list or object that a cell holds as JSON; any other value as it is."""
    if isinstance(value, str) and value.startswith(("[", "{")):
        try:
            return from_json(value)
        except ValueError:
            return value
    return value


def number_of(value: Any) -> float | None:
    """For stock and ratings, where a comma can only be a decimal mark."""
    try:
        number = float(with_leading_minus(value).replace(",", ".") if isinstance(value, str) else value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) and not isinstance(value, bool) else None


def with_leading_minus(text: str) -> str:
    """Spreadsheets also write -5 as `(5)`, as `5-`, or with a true minus sign."""
    found = _NEGATIVE.fullmatch(text)
    return f"-{found[1] or found[2] or found[3]}" if found else text


def without_thousands_marks(text: str) -> str:
    return re.sub(r"\D", "", text) if _IN_THOUSANDS.fullmatch(text) else text


def count_of(value: Any) -> int | None:
    number = number_of(without_thousands_marks(value) if isinstance(value, str) else value)
    return int(number) if number is not None and 0 <= number < 2**53 else None


def rating_of(value: Any) -> float | None:
    """Stars out of five, also from `4.5 stars`, `9/10` and `Rated 4.5 out of 5`."""
    number = number_of(value)
    if number is None and isinstance(value, str):
        if scaled := _SCALED_RATING.search(value[:200]):
            number = round((number_of(scaled[1]) or 0) * 5 / int(scaled[2]), 2)
        else:
            number = number_of(re.split(r"[\s/]", value.strip())[0])
    return number if number is not None and 0 <= number <= 5 else None


def reviews_in(text: str) -> int | None:
    """The count in `265 reviews`, wherever in the text it stands."""
    found = _REVIEWS.search(text[:200])
    return count_of(found[1]) if found else None


def flag_of(text: str) -> bool | None:
    """Yes or no from a word, or from whether a number is above zero."""
    word = text.casefold()
    if word in YES or word in NO:
        return word in YES
    number = count_of(word) or number_of(word)
    return None if number is None else number > 0


def days_of(text: str) -> set[date]:
    """Every day that the text may mean: 01/02/24 has two readings."""
    written = re.sub(r"[T ,]+\d+:.*", "", text[:40])
    days = set()
    for pattern in _DATE_PATTERNS:
        with suppress(ValueError):
            days.add(datetime.strptime(written, pattern).date())
    return days


def link_of(value: Any) -> str | None:
    """The first http(s) address in a cell. Any other scheme could run code in a shopper's browser."""
    if isinstance(value, dict):
        value = [value.get(key) for key in ("large", "hi_res", "src", "url", "thumb")]
    if isinstance(value, list):
        return next(filter(None, map(link_of, value)), None)
    if not isinstance(value, str):
        return None
    link = _NEXT_ADDRESS.split(value.strip(), maxsplit=1)[0].rstrip(",;| ").replace(" ", "%20")
    link = f"https:{link}" if link.startswith("//") else link
    return link if _WEB_ADDRESS.fullmatch(link) and link.isprintable() else None


def slug_of(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.casefold().replace("'", "")))


def in_quotes(text: str) -> str:
    """A file's text made safe and short for a message."""
    return repr(text if len(text) <= 60 else f"{text[:60]}…")
