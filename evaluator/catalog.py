"""What the evaluator knows of a catalog."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tools.catalog.card import Card
from tools.catalog.product import Product
from tools.catalog.readers import read_products
from tools.catalog.report import ImportReport
from tools.catalog.shop import load_shop


class Facts(NamedTuple):
    card: Card
    reviews: int
    available: bool = True


CatalogFacts = dict[str, Facts]
"""By product id, in the file's order."""


def products_in(catalog: Path) -> Iterator[Product]:
    # An agent is built from a path alone, so the shop file reaches all of them through the environment.
    shop_file = os.environ.get("AGENT_SHOP")
    return read_products(catalog, load_shop(catalog, Path(shop_file) if shop_file else None), ImportReport())


def load_facts(catalog: Path) -> CatalogFacts:
    return {
        product.id: Facts(product.card(), product.rating_count or 0, product.available)
        for product in products_in(catalog)
    }
