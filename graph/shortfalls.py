"""Saying what could not be found, and what comes nearest."""

import numpy as np

from graph.labels import verdict_label
from graph.phrasing import listed, quoted
from tools.arrays import Numbers
from tools.attributes.amounts import stated_for
from tools.attributes.judges import Verdict, offers_of
from tools.attributes.schema import PRICE, RATING
from tools.attributes.values import values_among
from tools.language.money import format_money
from tools.search.limits import Limits, by_product
from tools.search.search import Search

_VALUES_NAMED = 12


def not_sold(search: Search, *, has_alternatives: bool = False) -> str:
    missing = f"I couldn't find {quoted([search.kind.name]) if search.kind else 'that'} here."
    if has_alternatives:
        return f"{missing} These are the nearest things that the shop has."
    on_sale = listed(search.catalog.departments_on_sale())
    return missing + (f" This shop sells {on_sale}." if on_sale else "")


def none_fit(search: Search, pool: Numbers) -> str:
    """Names the condition that failed, if dropping one would do, and the nearest value that there is."""
    limits = search.limits
    name = f" for {quoted([search.kind.name])}" if search.kind else ""
    message = f"Nothing{name} fits: {listed([verdict_label(verdict) for verdict in limits.verdicts])}."
    alone = [v for v in limits.verdicts if not by_product(search.catalog.columns, v.met)[pool].any()]
    for verdict in alone or reversed(limits.verdicts):
        others = limits.without(alone or [verdict])
        others = others if others.fits[pool].any() else limits.refusals.without([verdict])
        if alone or others.fits[pool].any():
            return f"{message} {_nearest_value(search, verdict, pool[others.fits[pool]], others)}".strip()
    return message


def _nearest_value(search: Search, verdict: Verdict, products: Numbers, others: Limits) -> str:
    catalog, wish = search.catalog, verdict.wishes[0]
    offers = offers_of(catalog, products) & others.offers
    offers &= catalog.columns.offer_available | (not (offers & catalog.columns.offer_available).any())
    if wish.range and (wish.slot in (PRICE, RATING)):
        values = (
            catalog.columns.offer_price[offers] if wish.slot == PRICE else catalog.columns.rating[products]
        )
        known, noun = values[~np.isnan(values)], "price" if wish.slot == PRICE else "rating"
        if not len(known):
            return f"No {noun}s are listed for these."
        end, value = (
            ("highest", known.max()) if (wish.range.low or 0) > known.max() else ("lowest", known.min())
        )
        return f"The {end} {noun} is {format_money(value, catalog.currency) if wish.slot == PRICE else f'{value:.1f}'}."
    if wish.amount and not wish.amount.sides:
        stated = stated_for(catalog, wish.amount)
        places = np.flatnonzero(offers[stated.offers])
        if len(places):
            gaps = np.abs(stated.high[places] - (wish.amount.low or wish.amount.high or 0))
            return f"The nearest that is listed is {stated.written[places[gaps.argmin()]]}."
    elif not wish.wanted:
        return (
            f"None is declared free of {wish.value}, or lists its ingredients without it."
            if wish.free_from
            else ""
        )
    elif (
        not wish.amount
        and (values_left := list(values_among(catalog, wish.slot, products, offers)))
        and "no" not in values_left
    ):
        return f"They come {'for' if wish.slot == 'gender' else 'from' if wish.slot == 'brand' else 'in'} {listed(values_left[:_VALUES_NAMED])}."
    if (verdict.broken & offers).any():
        return f"None of them is listed as {quoted([wish.value])}."
    return f"None of the listings says {quoted([wish.value])}, so I couldn't check it."
