"""Answers about the range: which brands, sizes, prices or kinds there are among the products that fit."""

from collections import Counter

import numpy as np

from graph.answers.answer import Answer
from graph.answers.facts import detail_of, option_values
from graph.phrasing import counted, listed
from graph.reply import Gap
from tools.arrays import Numbers
from tools.attributes.choices import size_label, values_among
from tools.attributes.judges import offers_of
from tools.attributes.shop_schema import PRICE
from tools.language.lexicon import canonical_size
from tools.language.money import format_money
from tools.owner.rules import departments_shown
from tools.search.search import Search
from tools.selection.ordering import once_each

_MOST_READ = 200
_FEW_COLORS = 8
_MOST_VALUES = 30
_MOST_KINDS = 12
_NAMES_LISTED = 8
_NOUNS = {"color": "colours"}


def about_the_range(slot: str, search: Search, products: Numbers) -> Answer:
    """`products` are those that fit. What is sold out counts only if all of it is."""
    catalog, limits = search.catalog, search.limits
    in_stock = products[limits.in_stock[products]]
    products = once_each(search, in_stock if len(in_stock) else products)
    offers = (
        offers_of(catalog, products) & limits.offers & (catalog.columns.offer_available | (not len(in_stock)))
    )
    about = f" for “{search.kind.name}”" if search.kind else ""
    there_are = f"There {'is' if len(products) == 1 else 'are'} {counted(len(products), 'product')}{about}"
    there_are += "" if len(in_stock) else ", all sold out"
    gap: Gap | None = None if len(in_stock) else "sold_out"
    prices = catalog.columns.offer_price[offers]
    if slot == PRICE and len(prices := prices[~np.isnan(prices)]):
        low, high = (format_money(price, catalog.currency) for price in (prices.min(), prices.max()))
        message = (
            f"Prices run from {low} to {high}. {there_are}."
            if low != high
            else f"The price is {low}. {there_are}."
        )
    elif slot == "category" and len(kinds := _kinds(search, products)) > 1:
        message = (
            f"{there_are}: {listed(kinds)}."
            if search.kind
            else f"This shop sells {listed(kinds)}. {there_are}."
        )
    elif own := _as_the_shop_writes(slot, search, products):
        message = f"The {_NOUNS.get(slot, f'{slot}s')}{about} are {listed(own, most=_MOST_VALUES)}."
    elif slot != "category" and (found := values_among(catalog, slot, products, offers)):
        values = (
            list(map(size_label, found))
            if slot == "size"
            else sorted(found, key=lambda value: -len(found[value]))
        )
        message = f"The {_NOUNS.get(slot, f'{slot}s')}{about} are {listed(values, most=_MOST_VALUES)}."
    else:
        names = list(dict.fromkeys(catalog.name_at(int(number)) for number in products[: 4 * _NAMES_LISTED]))
        unstated = (
            ""
            if slot == "category"
            else f"The listings have no field for the {'price' if slot == PRICE else slot}. "
        )
        gap = "unanswered" if unstated else gap
        message = f"{unstated}{there_are}, such as {'; '.join(names[:_NAMES_LISTED])}."
    return Answer(message=message, total=len(products), gap=gap)


def _as_the_shop_writes(slot: str, search: Search, products: Numbers) -> list[str]:
    """A few colours' own names, and sizes such as "250 ml". Empty where the usual values serve better."""
    if slot not in ("color", "size") or len(products) > _MOST_READ:
        return []
    values: dict[str, str] = {}
    for product in map(search.catalog.at, map(int, products)):
        variants = [each for each in product.variants if each.available] or product.variants
        if not (own := option_values(variants, slot) or list(filter(None, [detail_of(product, slot)]))):
            return []
        values |= {value.lower(): value for value in own}
    if slot == "color":
        return list(values) if len(values) <= _FEW_COLORS else []
    measures = [size for size in values if not canonical_size(size) and size[:1].isdigit()]
    return list(values.values()) if 2 * len(measures) > len(values) else []


def _kinds(search: Search, products: Numbers) -> list[str]:
    catalog = search.catalog
    _, firsts, counts = np.unique(catalog.columns.shelf[products], return_index=True, return_counts=True)
    names: Counter[str] = Counter()
    for place in np.argsort(-counts)[: 5 * _MOST_KINDS]:
        names.update(
            {
                name.lower(): int(counts[place])
                for name in catalog.at(int(products[firsts[place]])).categories[-1:]
            }
        )
    if len(names) > 1 or search.kind:
        return [name for name, _ in names.most_common(_MOST_KINDS)]
    return departments_shown(catalog, search.hidden, _MOST_KINDS)
