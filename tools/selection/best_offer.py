"""The variant to show for a product, and how it stands to each wish."""

from typing import NamedTuple

import numpy as np

from tools.arrays import Mask, Numbers
from tools.attributes.judges import Verdict
from tools.catalog.product import Variant
from tools.catalog.vocabulary import code_of
from tools.language.words import phrase, words
from tools.search.search import Search
from tools.wishes import Wish


class Offer(NamedTuple):
    number: int
    """Its place among the catalog's offers."""
    variant: Variant
    price: float | None
    met: list[Wish]
    """Of "black or navy", only the one that it has."""
    broken: list[Verdict]
    unstated: list[Verdict]
    """These two hold the firm wishes only."""
    equals: list[Variant]
    """The variants that fit as well and can be bought. The shopper has not chosen between them."""


def best_offer(search: Search, number: int, preferred: Mask | None = None) -> Offer:
    """The cheapest variant that meets the most wishes and can be bought."""
    columns, variants = search.catalog.columns, search.catalog.at(number).offers()
    first = int(columns.first_offer[number])
    own = slice(first, first + len(variants))
    prices, sold_out = columns.offer_price[own], ~columns.offer_available[own]
    unmet = sum((~verdict.met[own] for verdict in search.verdicts), np.zeros(len(variants), int))
    unnamed = -_typed_length(search, number, variants) if preferred is None else ~preferred[own]
    shortfall = sum(
        (~v.met[own] * (1 + v.broken[own]) * (1 if v.wanted else 99) for v in search.verdicts if v.is_firm),
        np.zeros(len(variants), int),
    )
    keys = np.stack([unmet, sold_out, -_named_in_the_kind(search, variants), shortfall, unnamed])
    said = {wish.value for wish in search.wishes if wish.slot == "color"}
    is_mixed = [said.isdisjoint(value.lower() for value in variant.options.values()) for variant in variants]
    place = int(np.lexsort(np.vstack([is_mixed, prices, keys]))[0])
    chosen = first + place
    unmet_limits = [verdict for verdict in search.limits.verdicts if not verdict.met[chosen]]
    return Offer(
        chosen,
        variants[place],
        None if np.isnan(prices[place]) else float(prices[place]),
        met=[
            wish
            for v in search.verdicts
            for wish, has in zip(v.wishes, v.met_each, strict=True)
            if has[chosen]
        ],
        broken=[verdict for verdict in unmet_limits if verdict.broken[chosen]],
        unstated=[verdict for verdict in unmet_limits if not verdict.broken[chosen]],
        equals=[variants[each] for each in np.flatnonzero((keys == keys[:, [place]]).all(axis=0))],
    )


def _named_in_the_kind(search: Search, variants: list[Variant]) -> Numbers:
    """How much of each variant's options the kind's name has, as "a double duvet" has the size."""
    name = f" {search.firm_kind.name} " if search.firm_kind and len(variants) > 1 else ""
    values = (map(phrase, variant.options.values()) if name.count(" ") > 2 else () for variant in variants)
    return np.array([sum(len(value) for value in own if f" {value} " in name) for own in values], int)


def _typed_length(search: Search, number: int, variants: list[Variant]) -> Numbers:
    """The length of each variant's code if the shopper typed it. One SKU may be the start of another."""
    if number not in search.coded:
        return np.zeros(len(variants), int)
    message = "".join(words(search.request.transcript[-1].message))
    codes = [[code_of(code or "") for code in (variant.sku, variant.barcode)] for variant in variants]
    return np.array([max(len(code) if code in message else 0 for code in own) for own in codes])
