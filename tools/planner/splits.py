"""How well each attribute splits the remaining candidates, and by which of their values."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from tools.arrays import Mask, Numbers, Scores, contains
from tools.catalog.fulltext import HEADLINE
from tools.challenge import Attribute
from tools.language import lexicon
from tools.language.money import format_money
from tools.language.words import stem
from tools.search.search import Search

_MOST_OPTIONS = 5
_LEAST_SHARE = 0.03
_MOST_SHARE = 0.9

Table = tuple[Sequence[str], Mask]
"""Values, and a row for each candidate that says which of them it has."""


class Split(NamedTuple):
    options: list[str]
    gain: float
    """The information, in nats, in learning which option the wanted product has."""


def split_by(attribute: Attribute, search: Search, numbers: Numbers, chances: Scores) -> Split:
    values, has = TABLES[attribute](search, numbers)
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


def _kinds(search: Search, numbers: Numbers) -> Table:
    names, has = _one_of(search.catalog.names["kind"], search.catalog.columns.kind[numbers])
    plurals = {stem(name): search.catalog.plural(name) for name in names}
    same = np.array([[stem(name) == other for other in plurals] for name in names], bool)
    return list(plurals.values()), has @ same.reshape(len(names), len(plurals))


def _colors(search: Search, numbers: Numbers) -> Table:
    offers, owns = _offers(search, numbers)
    colors, has = _any_of(lexicon.COLOR_FAMILIES, search.catalog.columns.offer_colors[offers])
    return colors, owns @ has > 0


def _sizes(search: Search, numbers: Numbers) -> Table:
    offers, owns = _offers(search, numbers)
    sizes, has = _one_of(search.catalog.names["size"], search.catalog.columns.offer_size[offers])
    return sizes, owns @ has > 0


def _offers(search: Search, numbers: Numbers) -> tuple[Numbers, Scores]:
    """The offers that fit and can be bought, and a row for each candidate that marks its own."""
    columns = search.catalog.columns
    ends = columns.offer_product.searchsorted(numbers.astype(np.int32), "right")
    offers = np.concatenate(list(map(np.arange, columns.first_offer[numbers], ends)))
    offers = offers[search.limits.offers[offers] & columns.offer_available[offers]]
    return offers, (numbers[:, None] == columns.offer_product[offers]).astype(np.float32)


def _prices(search: Search, numbers: Numbers) -> Table:
    prices = search.limits.price[numbers]
    known = prices[prices > 0]
    low, high = map(_rounded, np.quantile(known, [1 / 3, 2 / 3])) if len(known) else (0, 0)
    cheap, dear = format_money(low, search.catalog.currency), format_money(high, search.catalog.currency)
    bands = np.stack([prices <= low, (prices > low) & (prices <= high), prices > high], axis=1)
    return [f"under {cheap}", f"{cheap} to {dear}", f"over {dear}"], bands


def _rounded(price: float) -> float:
    step: float = 10 ** math.floor(math.log10(price)) / 2
    return round(price / step) * step


def _in_titles(phrases: frozenset[str]) -> Callable[[Search, Numbers], Table]:
    values = list({stem(text): text for text in sorted(phrases, reverse=True)}.values())

    def table(search: Search, numbers: Numbers) -> Table:
        return values, np.array(
            [contains(search.catalog.fulltext.holding(v, HEADLINE), numbers) for v in values]
        ).T

    return table


TABLES: dict[Attribute, Callable[[Search, Numbers], Table]] = {
    "category": _kinds,
    "color": _colors,
    "material": lambda search, numbers: _any_of(
        lexicon.MATERIAL_NAMES, search.catalog.columns.materials[numbers]
    ),
    "brand": lambda search, numbers: _one_of(
        search.catalog.names["brand"], search.catalog.columns.brand[numbers]
    ),
    "size": _sizes,
    "budget": _prices,
    "style": _in_titles(lexicon.STYLES),
    "use_case": _in_titles(lexicon.USE_CASES),
}
