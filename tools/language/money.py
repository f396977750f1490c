"""Prices as a shopper reads them."""

_SYMBOLS = {
    "USD": "$",
    "GBP": "£",
    "EUR": "€",
    "INR": "₹",
    "JPY": "¥",
    "CAD": "CA$",
    "AUD": "A$",
    "NZD": "NZ$",
}


def format_money(amount: float, currency: str | None) -> str:
    """Such as "$30", "£24.90" or "900 HUF", and a bare number when the currency is unknown."""
    number = f"{amount:,.2f}".removesuffix(".00")
    if not currency:
        return number
    symbol = _SYMBOLS.get(currency.upper())
    return symbol + number if symbol else f"{number} {currency}"
