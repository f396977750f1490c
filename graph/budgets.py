"""Budgets as the shopper sees them, and how a new one meets the old."""

import re
from collections.abc import Callable, Sequence
from statistics import median

from graph.dialogue import Dialogue
from tools.language.money import format_money
from tools.wishes import Range

_CENT = 0.01
_NUMBER = re.compile(r"\d[\d,.]*")
_AMOUNT = re.compile(r"(?P<sign>[^\s\d]*)\d[\d,.]*(?P<code>(?: [A-Z]{3})?)")


def budget_label(budget: Range, currency: str | None) -> str:
    def money(amount: float) -> str:
        return format_money(amount, currency)

    parts = [] if budget.around is None else [f"around {money(budget.around)}"]
    if budget.low is not None and budget.high is not None:
        parts.append(f"{money(budget.low)} to {money(budget.high)}")
    elif budget.high is not None:
        parts.append(f"under {money(budget.high)}")
    elif budget.low is not None:
        parts.append(f"at least {money(budget.low)}")
    return ", ".join(parts)


def merge_budgets(old: Range, new: Range) -> Range:
    """The new bound takes the old one's place. The other bound stays if there is still room between them."""
    if new.around is not None:
        return new
    low = old.low if new.low is None else new.low
    high = old.high if new.high is None else new.high
    if low is not None and high is not None and low >= high:
        return new
    return Range(low=low, high=high)


def relabel(label: str, merged: Range) -> str:
    """The label of a merged budget, in the currency that the `label` of its newer half is written in."""
    amount = _AMOUNT.search(label)
    if amount is None:  # Such as "cheaper".
        return label
    return _NUMBER.sub(lambda number: amount["sign"] + number[0] + amount["code"], budget_label(merged, None))


def just_below(product_ids: Sequence[str], dialogue: Dialogue) -> Range | None:
    """What "cheaper" means beside these shown products. None if none of them has a price."""
    price = _typical_price(product_ids, dialogue, min)
    return None if price is None else Range(high=round(max(price - _CENT, 0), 2))


def just_above(product_ids: Sequence[str], dialogue: Dialogue) -> Range | None:
    price = _typical_price(product_ids, dialogue, max)
    return None if price is None else Range(low=round(price + _CENT, 2))


def _typical_price(
    product_ids: Sequence[str], dialogue: Dialogue, pick: Callable[[float, float], float]
) -> float | None:
    """The shopper may have in mind the first product or the run of them, so it must beat both."""
    shown = {product.id: product.price for reply in dialogue.replies() for product in reply.products}
    prices = [price for product_id in product_ids if (price := shown.get(product_id)) is not None]
    return pick(prices[0], median(prices)) if prices else None
