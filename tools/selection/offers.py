"""The variant to show for a product."""

from typing import NamedTuple

import numpy as np

from tools.catalog.product import Variant
from tools.search.search import Search
from tools.wishes import Wish


class Offer(NamedTuple):
    variant: Variant
    price: float | None
    met: list[Wish]
    """Of "black or navy", only the one that it has."""
    limits_broken: int


def best_offer(search: Search, number: int) -> Offer:
    """The cheapest variant that meets the most wishes and can be bought."""
    columns, variants = search.catalog.columns, search.catalog.at(number).offers()
    own = slice(columns.first_offer[number], columns.first_offer[number] + len(variants))
    prices = columns.offer_price[own]
    meets = [
        (wish, has[own]) for v in search.verdicts for wish, has in zip(v.wishes, v.met_each, strict=True)
    ]
    none = np.zeros(len(variants), int)
    broken = sum((verdict.broken[own] for verdict in search.verdicts if verdict.is_firm), none)
    unmet = sum((~has for _, has in meets), none)
    chosen = int(np.lexsort((prices, unmet, ~columns.offer_available[own], broken))[0])
    price = None if np.isnan(prices[chosen]) else float(prices[chosen])
    return Offer(variants[chosen], price, [wish for wish, has in meets if has[chosen]], int(broken[chosen]))
