"""How well each attribute splits the remaining candidates, and by which of their values."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from tools.arrays import Mask, Numbers, Scores, contains
from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import HEADLINE
from tools.challenge import Attribute
from tools.language import lexicon
from tools.language.money import format_money
from tools.language.words import stem

_MOST_OPTIONS = 5
_LEAST_SHARE = 0.03
_MOST_SHARE = 0.9

Table = tuple[Sequence[str], Mask]
"""Values, and a row for each candidate that says which of them it has."""


class Split(NamedTuple):
    options: list[str]
    gain: float
    """The information, in nats, in learning which option the wanted product has."""


def split_by(attribute: Attribute, catalog: Catalog, numbers: Numbers, chances: Scores) -> Split:
    values, has = TABLES[attribute](catalog, numbers)
    shares = chances @ has
    useful = np.flatnonzero((shares >= _LEAST_SHARE) & (shares <= _MOST_SHARE))
    chosen = useful[np.argsort(-shares[useful] * (1 - shares[useful]), kind="stable")[:_MOST_OPTIONS]]
    if len(chosen) < 2:
        return Split([], 0.0)
    # A shopper whose product has several of the options picks one of them.
    picked = chances @ (has[:, chosen] / np.maximum(has[:, chosen].sum(axis=1, keepdims=True), 1))
    listed = np.sort(chosen) if attribute in ("budget", "size") else chosen
    return Split([values[place] for place in listed], float(picked @ -np.log(shares[chosen])))


def _one_of(names: Sequence[str], column: Numbers) -> Table:
    present = np.unique(column[column != 0])
    return [names[number] for number in present], column[:, None] == present


def _any_of(names: Sequence[str], column: Numbers) -> Table:
    return names, column[:, None] >> np.arange(len(names)) & 1 == 1


def _kinds(catalog: Catalog, numbers: Numbers) -> Table:
    names, has = _one_of(catalog.names["kind"], catalog.columns.kind[numbers])
    plurals = {stem(name): catalog.plural(name) for name in names}
    same = np.array([[stem(name) == other for other in plurals] for name in names], bool)
    return list(plurals.values()), has @ same.reshape(len(names), len(plurals))


def _sizes(catalog: Catalog, numbers: Numbers) -> Table:
    columns = catalog.columns
    offers = np.flatnonzero(contains(np.sort(numbers), columns.offer_product) & columns.offer_available)
    sizes, by_offer = _one_of(catalog.names["size"], columns.offer_size[offers])
    return sizes, (numbers[:, None] == columns.offer_product[offers]).astype(np.float32) @ by_offer > 0


def _prices(catalog: Catalog, numbers: Numbers) -> Table:
    prices = catalog.columns.price[numbers]
    known = prices[prices > 0]
    low, high = map(_rounded, np.quantile(known, [1 / 3, 2 / 3])) if len(known) else (0, 0)
    cheap, dear = format_money(low, catalog.currency), format_money(high, catalog.currency)
    bands = np.stack([prices <= low, (prices > low) & (prices <= high), prices > high], axis=1)
    return [f"under {cheap}", f"{cheap} to {dear}", f"over {dear}"], bands


def _rounded(price: float) -> float:
    step: float = 10 ** math.floor(math.log10(price)) / 2
    return round(price / step) * step


def _in_titles(phrases: frozenset[str]) -> Callable[[Catalog, Numbers], Table]:
    values = list({stem(text): text for text in sorted(phrases, reverse=True)}.values())

    def table(catalog: Catalog, numbers: Numbers) -> Table:
        return values, np.array([contains(catalog.fulltext.holding(v, HEADLINE), numbers) for v in values]).T

    return table


TABLES: dict[Attribute, Callable[[Catalog, Numbers], Table]] = {
    "category": _kinds,
    "color": lambda catalog, numbers: _any_of(lexicon.COLOR_FAMILIES, catalog.columns.colors[numbers]),
    "material": lambda catalog, numbers: _any_of(lexicon.MATERIAL_NAMES, catalog.columns.materials[numbers]),
    "brand": lambda catalog, numbers: _one_of(catalog.names["brand"], catalog.columns.brand[numbers]),
    "size": _sizes,
    "budget": _prices,
    "style": _in_titles(lexicon.STYLES),
    "use_case": _in_titles(lexicon.USE_CASES),
}
