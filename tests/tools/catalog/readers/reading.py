"""What the readers' tests share."""

import csv
import io
from functools import cache
from pathlib import Path

import pytest

from tools.catalog.readers import read_products
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop
from tools.errors import CatalogError

FIXTURES = Path(__file__).parent / "fixtures"


def read(path, **shop):
    """The products by id, and the report."""
    report = ImportReport()
    products = {product.id: product for product in read_products(path, Shop(**shop), report)}
    return products, report


@cache
def read_once(path):
    """For the large real files, which several tests look at and none changes."""
    return read(path)


def saved(folder, content):
    """With no extension, since the reader must go by the content."""
    path = folder / "export"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def refusal(path, **shop):
    with pytest.raises(CatalogError) as caught:
        read(path, **shop)
    return str(caught.value)


def skipped(report):
    return [(row.line, row.reason) for row in report.skipped]


def offers(product):
    return [(v.sku, v.options, v.price, v.regular_price, v.available) for v in product.variants]


def in_full_width(text):
    return "".join("\u3000" if c == " " else chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in text)


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()
