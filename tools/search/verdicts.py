"""Holding each wish against every offer in the catalog. To judge a new slot, add it to `_JUDGES`."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from tools.arrays import Mask, Numbers, union
from tools.catalog.attributes import colors_named, materials_in
from tools.catalog.catalog import Catalog
from tools.catalog.columns import NO_VALUE, bits
from tools.catalog.fulltext import ANYWHERE, CATEGORIES, KINDS, NAME, OWN_TEXT
from tools.language import lexicon
from tools.language.words import phrase, words
from tools.search.kinds import products_called
from tools.search.statements import term_of
from tools.wishes import Slot, Wish

_DENIALS = (
    "no {}",
    "non {}",
    "not {}",
    "without {}",
    "anti {}",
    "{} free",
    "faux {}",
    "vegan {}",
    "{} resistant",
)


class Verdict(NamedTuple):
    """Masks over offers. Where a listing does not say, a wish is neither met nor broken."""

    wishes: tuple[Wish, ...]
    met_each: tuple[Mask, ...]
    broken: Mask

    @property
    def met(self) -> Mask:
        return reduce(np.logical_or, self.met_each)

    @property
    def slot(self) -> Slot:
        return self.wishes[0].slot

    @property
    def wanted(self) -> bool:
        return self.wishes[0].wanted

    @property
    def is_firm(self) -> bool:
        return any(wish.firm for wish in self.wishes)


Finding = tuple[Mask, Mask]
"""The offers that have a value, and the offers that are known not to."""


def judge(catalog: Catalog, wishes: Sequence[Wish]) -> list[Verdict]:
    verdicts = []
    alternatives: defaultdict[Slot, list[Wish]] = defaultdict(list)
    for wish in wishes:
        if not wish.wanted:
            has = _avoided(catalog, wish)
            verdicts.append(Verdict((wish,), (np.zeros_like(has),), has))
        elif wish.slot == "budget":
            verdicts += _budget(catalog, wish)
        elif wish.slot in _JUDGES:
            alternatives[wish.slot].append(wish)
    for slot, group in alternatives.items():
        have, lack = zip(*(_JUDGES[slot](catalog, wish.value) for wish in group), strict=True)
        verdicts.append(Verdict(tuple(group), have, np.all(lack, axis=0)))
    return verdicts


def _budget(catalog: Catalog, wish: Wish) -> list[Verdict]:
    budget, price = wish.budget, catalog.columns.offer_price
    if budget is None or (budget.low is None and budget.high is None):
        return []
    met = (price >= (budget.low or 0)) & (price <= (np.inf if budget.high is None else budget.high))
    return [Verdict((wish,), (met,), ~met & ~np.isnan(price))]


def _gender(catalog: Catalog, value: str) -> Finding:
    columns = catalog.columns
    departments = columns.departments[columns.offer_product]
    suitable = bits(lexicon.SHOPS_IN.get(value, frozenset()), lexicon.DEPARTMENTS)
    has = departments & suitable != 0
    return has, ~has & (departments != NO_VALUE) & bool(suitable)


def _color(catalog: Catalog, value: str) -> Finding:
    """Navy is blue, but teal is not navy."""
    columns = catalog.columns
    families = colors_named(value)
    in_family = columns.offer_colors & bits(families, lexicon.COLOR_FAMILIES) != 0
    in_another = ~in_family & (columns.offer_colors != NO_VALUE)
    names = term_of(phrase(value), catalog.vocabulary).names
    if families & set(names):
        return in_family, in_another
    shades = np.array(
        [any(f" {name} " in f" {shade} " for name in names) for shade in catalog.names["shade"]]
    )
    is_named = columns.offer_shade != NO_VALUE
    has = np.where(is_named, shades[columns.offer_shade], _mentioning(catalog, value) & ~in_another)
    # Where nothing has this very shade, its family is the next best.
    return has, ~has & ((in_another & bool(families)) | (is_named & has.any()))


def _size(catalog: Catalog, value: str) -> Finding:
    columns, sizes = catalog.columns, catalog.names["size"]
    has = columns.offer_size == (sizes.index(value) if value in sizes else -1)
    # Without variants, a listing shows one size of the several that it may be sold in.
    return has, ~has & (columns.offer_size != NO_VALUE) & columns.has_variants[columns.offer_product]


def _material(catalog: Catalog, value: str) -> Finding:
    materials = catalog.columns.materials[catalog.columns.offer_product]
    wanted = bits(materials_in(words(value)), lexicon.MATERIAL_NAMES)
    has = (materials & wanted != 0) | _mentioning(catalog, value)
    return has, ~has & (materials != NO_VALUE)


def _brand(catalog: Catalog, value: str) -> Finding:
    has = _offers_of(catalog, catalog.fulltext.holding(value, NAME))
    return has, ~has


_JUDGES: dict[Slot, Callable[[Catalog, str], Finding]] = {
    "gender": _gender,
    "color": _color,
    "size": _size,
    "material": _material,
    "brand": _brand,
}


def _avoided(catalog: Catalog, wish: Wish) -> Mask:
    if wish.slot == "category":
        return _offers_of(catalog, products_called(catalog, wish.value))
    if wish.slot in _JUDGES:
        return _JUDGES[wish.slot](catalog, wish.value)[0]
    return _mentioning(catalog, wish.value)


def _mentioning(catalog: Catalog, value: str) -> Mask:
    """Listings that name the thing, other than to say that they are free of it."""
    names = term_of(phrase(value), catalog.vocabulary).names
    holding = catalog.fulltext.holding_any
    # Not everything under "Headphones & Earbuds" is an earbud.
    filed = holding(names, KINDS if catalog.vocabulary.is_kind(value) else CATEGORIES)
    mentions = _offers_of(catalog, union(holding(names, OWN_TEXT), filed))
    denials = tuple(denial.format(name) for name in names for denial in _DENIALS)
    return mentions & ~_offers_of(catalog, holding(denials, ANYWHERE))


def _offers_of(catalog: Catalog, products: Numbers) -> Mask:
    mask = np.zeros(catalog.size, bool)
    mask[products] = True
    offers: Mask = mask[catalog.columns.offer_product]
    return offers
