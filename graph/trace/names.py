"""Finding products by id, or by words of their names. page.js does the same in the browser."""

from functools import lru_cache
from typing import NamedTuple

from tools.catalog.catalog import Catalog
from tools.catalog.naming import name_of
from tools.catalog.product import Product

MOST_EXPLAINED = 5
"""Of the products that one name finds."""


class NamedProduct(NamedTuple):
    id: str
    name: str


def entry_of(product: Product) -> NamedProduct:
    name, brand = name_of(product), product.brand or ""
    return NamedProduct(product.id, name if brand.lower() in name.lower() else f"{brand} {name}")


@lru_cache(maxsize=1)
def directory_of(catalog: Catalog) -> list[NamedProduct]:
    return [entry_of(product) for product in catalog.products()]


def products_named(catalog: Catalog, text: str) -> list[int]:
    """The product with this id. Or else those with every word in the id or name, the shortest name first."""
    if (number := catalog.number_of(text.strip())) is not None:
        return [number]
    directory, words = directory_of(catalog), text.lower().split()
    texts = (f"{entry.id} {entry.name}".lower() for entry in directory)
    found = [number for number, known in enumerate(texts) if words and all(word in known for word in words)]
    return sorted(found, key=lambda number: len(directory[number].name))
