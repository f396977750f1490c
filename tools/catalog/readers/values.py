"""Plain values out of whatever a file holds."""

import math
import re
from typing import Any

_WEB_ADDRESS = re.compile(r"https?://[^\s/]\S*", re.IGNORECASE)


class BadRow(ValueError):
    """One row cannot be used; the message is the reason that is reported."""


def text_of(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, dict):
        return ", ".join(f"{key}: {text}" for key, item in value.items() if (text := text_of(item)))
    if isinstance(value, list):
        return ", ".join(texts_of(value))
    return "" if value is None else str(value)


def texts_of(value: Any) -> list[str]:
    return [text for item in (value if isinstance(value, list) else [value]) if (text := text_of(item))]


def number_of(value: Any) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) and number >= 0 else None


def price_of(value: Any) -> float | None:
    if not isinstance(value, str):
        return number_of(value)
    from price_parser import Price

    return Price.fromstring(value).amount_float


def link_of(value: Any) -> str | None:
    return value if isinstance(value, str) and _WEB_ADDRESS.fullmatch(value) else None
