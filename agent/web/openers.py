"""Example first messages, made from what the catalog really holds."""

import math
from functools import lru_cache

import numpy as np

from tools.arrays import Numbers
from tools.attributes.choices import values_among
from tools.catalog.catalog import Catalog
from tools.language.money import format_money
from tools.language.words import stem
from tools.owner.rules import always_hidden, departments_shown

# One camera with a cotton strap must not make "cotton cameras" an example.
_TYPICAL_SHARE = 0.15


@lru_cache(maxsize=1)
def example_openers(catalog: Catalog) -> list[str]:
    """One for each of the main kinds of product, each showing another way to ask."""
    ways = (_under_a_price, _in_a_color, _best_rated, _of_a_material)
    return [
        way(catalog, kind, _in_stock(catalog, kind)) or f"Show me {kind}"
        for way, kind in zip(
            ways, departments_shown(catalog, always_hidden(catalog), len(ways)), strict=False
        )
    ]


def _in_stock(catalog: Catalog, kind: str) -> Numbers:
    """The offers of that kind which can be bought."""
    columns = catalog.columns
    spellings = [number for number, name in enumerate(catalog.names["kind"]) if stem(name) == stem(kind)]
    return np.flatnonzero(np.isin(columns.kind[columns.offer_product], spellings) & columns.offer_available)


def _under_a_price(catalog: Catalog, kind: str, offers: Numbers) -> str | None:
    prices = catalog.columns.offer_price[offers]
    if not (prices > 0).any():
        return None
    median = float(np.median(prices[prices > 0]))
    step = 10 ** max(0, math.floor(math.log10(median)))
    return f"{kind.capitalize()} under {format_money((median // step + 1) * step, catalog.currency)}"


def _in_a_color(catalog: Catalog, kind: str, offers: Numbers) -> str | None:
    color = _commonest(catalog, "color", offers)
    return color and f"Do you have {kind} in {color}?"


def _best_rated(catalog: Catalog, kind: str, offers: Numbers) -> str | None:
    ratings = catalog.columns.rating[catalog.columns.offer_product[offers]]
    return f"Your best rated {kind}" if (ratings > 0).any() else None


def _of_a_material(catalog: Catalog, kind: str, offers: Numbers) -> str | None:
    material = _commonest(catalog, "material", offers)
    return material and f"I'm looking for {material} {kind}"


def _commonest(catalog: Catalog, slot: str, offers: Numbers) -> str | None:
    products = np.unique(catalog.columns.offer_product[offers])
    found = values_among(catalog, slot, products, catalog.columns.offer_available)
    value = max(found, key=lambda value: len(found[value]), default=None)
    return value if value and len(found[value]) > _TYPICAL_SHARE * len(products) else None
