"""Prices as a shopper reads and says them."""

from functools import cache

from babel import Locale, UnknownLocaleError
from babel.numbers import get_currency_symbol

from tools.language.words import fold, words

_ANY_CURRENCY = "$ £ € ₹ ¥ usd gbp eur rs dollar buck quid euro rupee yen"
"""Shoppers use these loosely, whatever the shop charges in."""


def format_money(amount: float, currency: str | None) -> str:
    """Such as "$30", "£24.90" or "900 HUF", and a bare number when the currency is unknown."""
    number = f"{amount:,.2f}".removesuffix(".00")
    if not currency:
        return number
    symbol = _symbol(currency.upper())
    return f"{number} {currency}" if symbol == currency.upper() else symbol + number


@cache
def money_words(currency: str | None) -> frozenset[str]:
    """What marks an amount as a price in this shop: codes, signs and names, in lower case."""
    names = _ANY_CURRENCY.split()
    if currency:
        name = words(Locale("en").currencies.get(currency.upper(), ""))[-1:]
        names += [currency.lower(), *name, *_local_sign(currency.upper())]
    return frozenset(names) | {f"{name}s" for name in names if len(name) > 2}


@cache
def _symbol(currency: str) -> str:
    return get_currency_symbol(currency, "en")


def _local_sign(currency: str) -> list[str]:
    """Such as "RM" for MYR. A currency's code begins with its country's."""
    try:
        return [fold(get_currency_symbol(currency, Locale.parse(f"und_{currency[:2]}"))).rstrip(".")]
    except (UnknownLocaleError, ValueError):
        return []
