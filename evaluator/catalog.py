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
from tools.notices import warn_once


class Facts(NamedTuple):
    card: Card
    reviews: int
    available: bool = True


CatalogFacts = dict[str, Facts]
"""By product id, in the file's order."""


def products_in(catalog: Path) -> Iterator[Product]:
    # An agent is built from a path alone, so the shop file reaches all of them through the environment.
    shop_file = os.environ.get("AGENT_SHOP")
    report = ImportReport()
    yield from read_products(catalog, load_shop(catalog, Path(shop_file) if shop_file else None), report)
    if report.skipped:
        warn_once(
            f"Skipped {len(report.skipped):,} of the rows in {catalog}, first line {report.skipped[0].line}. "
            "`shopclerk index` lists them all."
        )


def load_facts(catalog: Path) -> CatalogFacts:
    return {
        product.id: Facts(product.card(), product.rating_count or 0, product.available)
        for product in products_in(catalog)
    }


def most_reviewed_first(facts: CatalogFacts) -> list[str]:
    return sorted(facts, key=lambda product_id: (-facts[product_id].reviews, product_id))
