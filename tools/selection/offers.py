"""The variant to show for a product."""

from typing import NamedTuple

import numpy as np

from tools.arrays import Numbers
from tools.catalog.product import Variant
from tools.catalog.vocabulary import code_of
from tools.language.words import words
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
    broken = sum((v.broken[own] for v in search.verdicts if v.is_firm), np.zeros(len(variants), int))
    chosen = 0
    if len(variants) > 1:
        unmet = sum((~has for _, has in meets), np.zeros(len(variants), int))
        shades, said = search.catalog.names["shade"], {wish.value for wish in search.wishes}
        is_another_shade = np.array([shades[shade] not in said for shade in columns.offer_shade[own]])
        typed = _typed_length(search, number, variants)
        chosen = int(
            np.lexsort((is_another_shade, prices, unmet, ~columns.offer_available[own], broken, -typed))[0]
        )
    price = None if np.isnan(prices[chosen]) else float(prices[chosen])
    return Offer(variants[chosen], price, [wish for wish, has in meets if has[chosen]], int(broken[chosen]))


def _typed_length(search: Search, number: int, variants: list[Variant]) -> Numbers:
    """The length of each variant's SKU if the shopper typed it. One SKU may be the start of another."""
    if number not in search.coded:
        return np.zeros(len(variants), int)
    message = "".join(words(search.request.transcript[-1].message))
    codes = [code_of(variant.sku or "") for variant in variants]
    return np.array([len(code) if code in message else 0 for code in codes])
