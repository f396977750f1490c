"""Reading a shop's export file into products."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path

from pydantic_core import from_json

from tools.catalog.product import Product
from tools.catalog.readers.amazon import product_of_row
from tools.catalog.readers.values import BadRow
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop
from tools.errors import CatalogError


def read_products(path: Path, shop: Shop, report: ImportReport) -> Iterator[Product]:
    """The file's published products, each id once. What is left out goes into `report`."""
    report.format = "Amazon JSON Lines"
    seen: set[str] = set()
    try:
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
            for line, text in enumerate(stream, 1):
                if not text.strip():
                    continue
                try:
                    row = from_json(text.removeprefix(b"\xef\xbb\xbf"))
                    if not isinstance(row, dict):
                        raise BadRow("not a JSON object")
                    product = product_of_row(row)
                    if product.id in seen:
                        raise BadRow(f"the id {product.id} was already used")
                except ValueError as problem:
                    report.skip(line, str(problem))
                    continue
                seen.add(product.id)
                yield product
    except (OSError, EOFError, zlib.error) as error:
        raise CatalogError(f"Cannot read the catalog {path}: {error}") from None
    if not seen:
        raise CatalogError(f"{path} holds no products.")
