"""The values of a choice that some products have, as a shopper reads them."""

import re

import numpy as np

from tools.arrays import Mask, Numbers
from tools.catalog.catalog import Catalog
from tools.catalog.product import Variant
from tools.language.lexicon import COLOR_FAMILIES

_LETTER_SIZE = re.compile(r"(X*)([SML])")


def values_among(catalog: Catalog, slot: str, products: Numbers, offers: Mask) -> dict[str, Numbers]:
    """Each value that one of these offers of these products has, with the products that have it."""
    values, held, owners = catalog.attributes.flat_choices(slot)
    wanted = np.zeros(catalog.size, bool)
    wanted[products] = True
    owner_products = catalog.columns.offer_product[owners]
    kept = offers[owners] & wanted[owner_products]
    held, owner_products = held[kept], owner_products[kept]
    found = {values[place]: np.unique(owner_products[held == place]) for place in np.unique(held)[:200]}
    if slot == "color":
        return {value: found[value] for value in found if value in COLOR_FAMILIES}
    if slot == "brand":
        return {catalog.vocabulary.brand(value) or value.title(): found[value] for value in found}
    return dict(sorted(found.items(), key=lambda item: size_order(item[0]))) if slot == "size" else found


def size_order(size: str) -> tuple[int, float]:
    """Letters from the smallest, and then numbers."""
    if letter := _LETTER_SIZE.fullmatch(size):
        return 0, {"S": -1, "M": 0, "L": 1}[letter[2]] * (len(letter[1]) + 1)
    number = re.search(r"\d+(?:\.\d+)?", size)
    return (1, float(number[0])) if number else (2, 0)


def size_label(size: str) -> str:
    """Shops write 4XL, where sizes are compared as XXXXL."""
    letter = _LETTER_SIZE.fullmatch(size)
    return f"{len(letter[1])}X{letter[2]}" if letter and len(letter[1]) > 2 else size


def options_of(variants: list[Variant]) -> dict[str, list[str]]:
    """The values of each option, as the shop writes them."""
    options: dict[str, dict[str, None]] = {}
    for variant in variants:
        for name, value in variant.options.items():
            options.setdefault(name, {})[value] = None
    return {name: list(values) for name, values in options.items()}
