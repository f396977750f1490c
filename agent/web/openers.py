"""Example first messages, made from what the catalog really holds."""

import math

import numpy as np

from tools.arrays import Numbers
from tools.catalog.catalog import Catalog
from tools.language.lexicon import COLOR_FAMILIES, MATERIAL_NAMES
from tools.language.money import format_money
from tools.language.words import stem

# One camera with a cotton strap must not make "cotton cameras" an example.
_TYPICAL_SHARE = 0.15


def example_openers(catalog: Catalog) -> list[str]:
    """One for each of the main kinds of product, each showing another way to ask."""
    ways = (_under_a_price, _in_a_color, _best_rated, _of_a_material)
    return [
        way(catalog, kind, _in_stock(catalog, kind)) or f"Show me {kind}"
        for way, kind in zip(ways, catalog.departments_on_sale(len(ways)), strict=False)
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
    color = _commonest(catalog.columns.offer_colors[offers], COLOR_FAMILIES)
    return color and f"Do you have {kind} in {color}?"


def _best_rated(catalog: Catalog, kind: str, offers: Numbers) -> str | None:
    ratings = catalog.columns.rating[catalog.columns.offer_product[offers]]
    return f"Your best rated {kind}" if (ratings > 0).any() else None


def _of_a_material(catalog: Catalog, kind: str, offers: Numbers) -> str | None:
    material = _commonest(catalog.columns.materials[catalog.columns.offer_product[offers]], MATERIAL_NAMES)
    return material and f"I'm looking for {material} {kind}"


def _commonest(masks: Numbers, names: tuple[str, ...]) -> str | None:
    counts = [np.count_nonzero(masks >> place & 1) for place in range(len(names))]
    return names[int(np.argmax(counts))] if max(counts) > _TYPICAL_SHARE * len(masks) else None
