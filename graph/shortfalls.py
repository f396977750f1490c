"""Saying what could not be found, and what comes nearest."""

import numpy as np

from graph.phrasing import listed, quoted, verdict_label
from tools.arrays import NO_PRODUCTS, Mask, Numbers
from tools.attributes.amounts import stated_for
from tools.attributes.attribute_file import NO
from tools.attributes.choices import values_among
from tools.attributes.grades import grades_in
from tools.attributes.judges import Verdict, offers_of, standard_figures
from tools.attributes.shop_schema import IN_STOCK, PRICE, RATING, REVIEWS
from tools.catalog.catalog import Catalog
from tools.language.money import format_money
from tools.owner.rules import departments_shown
from tools.search.limits import Limits, by_product
from tools.search.search import Search
from tools.wishes import Amount, Range

_VALUES_NAMED = 12
_FARTHEST = 50
"""Times the figure asked for. One that is further off measures something else."""
_STANDARD_FIGURES = {PRICE: "price", RATING: "rating", REVIEWS: "review count"}
_VERBS = {"gender": "are for", "brand": "are by"}


def not_sold(search: Search, *, has_alternatives: bool = False) -> str:
    missing = f"I couldn't find {quoted([search.kind.name]) if search.kind else 'that'} here."
    if has_alternatives:
        return f"{missing} These are the nearest things that the shop has."
    on_sale = listed(departments_shown(search.catalog, search.hidden))
    return missing + (f" This shop sells {on_sale}." if on_sale else "")


def none_fit(search: Search, pool: Numbers, shown: Numbers = NO_PRODUCTS) -> str:
    """Names the condition that failed, if dropping one would do, and the nearest value that there is."""
    limits = search.limits
    asked = [*([search.kind.name] if search.kind else []), *map(verdict_label, limits.verdicts)]
    message = f"Nothing here fits{' all of that' * (len(asked) > 1)}: {listed(asked)}."
    alone = [v for v in limits.verdicts if not by_product(search.catalog.columns, v.met)[pool].any()]
    if alone and not (alone[0].broken & offers_of(search.catalog, pool)).any() and limits.fits[shown].any():
        return f"{message} Only the listings of related products say so."
    suspects = alone[:1] or list(reversed(limits.verdicts))
    # One wish that alone stands in the way comes before one that does so among others.
    tried = [(v, limits.without(alone or [v])) for v in suspects]
    tried += [(v, limits.refusals.without([v])) for v in suspects]
    fallback = tried[-1] if alone else None
    if blamed := next((pair for pair in tried if pair[1].fits[pool].any()), fallback):
        verdict, others = blamed
        return f"{message} {_nearest_value(search, verdict, pool[others.fits[pool]], others)}".strip()
    return message


def _nearest_value(search: Search, verdict: Verdict, products: Numbers, others: Limits) -> str:
    catalog, wish = search.catalog, verdict.wishes[0]
    offers = offers_of(catalog, products) & others.offers
    offers &= catalog.columns.offer_available | (not (offers & catalog.columns.offer_available).any())
    if not wish.wanted:
        return f"None is declared free of {wish.value}, or lists its ingredients without it." * wish.free_from
    if wish.slot == IN_STOCK:
        return "It is sold out." if len(products) == 1 else "They are all sold out."
    if wish.range and wish.slot in _STANDARD_FIGURES:
        return _end_of_the_range(catalog, wish.slot, wish.range, offers)
    if wish.amount:
        if nearest := _nearest_figure(catalog, wish.amount, offers):
            return f"The nearest that is listed is {nearest}."
    elif (holders := values_among(catalog, wish.slot, products, offers)) and NO not in holders:
        values = sorted(holders, key=lambda value: -len(holders[value]) * (wish.slot == "brand"))
        if grades_in(wish.value, wish.slot):
            return f"Their {wish.slot} is {listed([value.upper() for value in sorted(values)], 'or')}."
        return f"They {_VERBS.get(wish.slot, 'come in')} {listed(values[:_VALUES_NAMED])}."
    if (verdict.broken & offers).any():
        return f"None of them is listed as {quoted([wish.value])}."
    return f"None of their listings says {quoted([wish.value])}, so I couldn't check it."


def _end_of_the_range(catalog: Catalog, slot: str, limits: Range, offers: Mask) -> str:
    values, noun = standard_figures(catalog, slot)[offers], _STANDARD_FIGURES[slot]
    known = values[~np.isnan(values)]
    if not len(known):
        return f"No {noun}s are listed for these."
    end, value = ("highest", known.max()) if (limits.low or 0) > known.max() else ("lowest", known.min())
    return f"The {end} {noun} is {format_money(value, catalog.currency) if slot == PRICE else f'{value:g}'}."


def _nearest_figure(catalog: Catalog, amount: Amount, offers: Mask) -> str | None:
    stated = stated_for(catalog, amount)
    places = np.flatnonzero(offers[stated.offers])
    if amount.sides or not len(places):
        return None
    gaps = np.abs(stated.high[places] - (amount.low or amount.high or 0))
    is_comparable = gaps.min() <= _FARTHEST * (amount.low or amount.high or 0)
    return stated.written[int(places[gaps.argmin()])] if is_comparable else None
