"""How well each attribute splits the remaining candidates, and by which of their values."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tools.arrays import Mask, Numbers, Scores
from tools.attributes.choices import values_among
from tools.attributes.shop_schema import PRICE
from tools.attributes.standard import STANDARD
from tools.catalog.catalog import Catalog
from tools.language.money import format_money
from tools.language.words import singular
from tools.search.search import Search

_MOST_OPTIONS = 5
_LEAST_SHARE = 0.03
_MOST_SHARE = 0.9
_MOSTLY_STATED = 0.6
"""A grocer's few red peppers are no reason to ask about colour."""
_MOST_COLUMNS = 12
_FEW_VALUES = 12

ValueTable = tuple[Sequence[str], Mask]
"""Values, and a row for each candidate that says which of them it has."""


class Split(NamedTuple):
    options: list[str]
    gain: float
    """The information, in nats, in learning which option the wanted product has."""


def splitting_slots(catalog: Catalog) -> list[str]:
    """A column with a long tail of values, such as the designer, makes a poor question."""
    own = [
        each
        for each in catalog.attributes.schema.of_type("choice")
        if each.name not in STANDARD and (each.source == "option" or each.distinct <= _FEW_VALUES)
    ]
    commonest = sorted(own, key=lambda each: -each.products)[:_MOST_COLUMNS]
    return ["category", PRICE, *STANDARD, *(each.name for each in commonest)]


def split_by(slot: str, search: Search, numbers: Numbers, chances: Scores) -> Split:
    values, has = {"category": _kinds, PRICE: _prices}.get(slot, _choices)(search, numbers, slot)
    shares = chances @ has
    useful = np.flatnonzero((shares >= _LEAST_SHARE) & (shares <= _MOST_SHARE))
    chosen = useful[np.argsort(-shares[useful] * (1 - shares[useful]), kind="stable")[:_MOST_OPTIONS]]
    if len(chosen) < 2 or has.any(axis=1).mean() < _MOSTLY_STATED:
        return Split([], 0.0)
    # A shopper whose product has several of the options picks one of them.
    picked = chances @ (has[:, chosen] / np.maximum(has[:, chosen].sum(axis=1, keepdims=True), 1))
    listed = np.sort(chosen) if slot in (PRICE, "size") else chosen
    return Split([values[place] for place in listed], float(picked @ -np.log(shares[chosen])))


def _kinds(search: Search, numbers: Numbers, _: str) -> ValueTable:
    own = [search.catalog.kind_at(number) for number in numbers]
    plurals = {singular(name): search.catalog.plural(name) for name in own if name}
    has = np.array([[singular(name) == key for key in plurals] for name in own], bool)
    return list(plurals.values()), has.reshape(len(own), len(plurals))


def _choices(search: Search, numbers: Numbers, slot: str) -> ValueTable:
    columns = search.catalog.columns
    found = values_among(search.catalog, slot, numbers, search.limits.offers & columns.offer_available)
    has = np.array([np.isin(numbers, owners) for owners in found.values()], bool)
    return list(found), has.reshape(len(found), len(numbers)).T


def _prices(search: Search, numbers: Numbers, _: str) -> ValueTable:
    prices = search.limits.price[numbers]
    known = prices[prices > 0]
    low, high = map(_rounded, np.quantile(known, [1 / 3, 2 / 3])) if len(known) else (0, 0)
    cheap, dear = format_money(low, search.catalog.currency), format_money(high, search.catalog.currency)
    bands = np.stack([prices <= low, (prices > low) & (prices <= high), prices > high], axis=1)
    return [f"under {cheap}", f"{cheap} to {dear}", f"over {dear}"], bands


def _rounded(price: float) -> float:
    step: float = 10 ** math.floor(math.log10(price)) / 2
    return round(price / step) * step
