"""Reading a shop's export file into products.

A container (CSV, xlsx, JSON, XML, Parquet) turns the file into a table of records, and a format (Shopify,
WooCommerce, ...) turns the records into products. Both are chosen from the content. To add a shop system,
write a module in `formats/` and list it in `formats.FORMATS`.
"""

import zlib
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from tools.catalog.product import Product
from tools.catalog.readers.containers import open_table
from tools.catalog.readers.control_characters import remove_controls
from tools.catalog.readers.file_limits import MAX_NESTING
from tools.catalog.readers.formats import FORMATS, known_keys
from tools.catalog.readers.samples import Samples
from tools.catalog.readers.source import Source
from tools.catalog.readers.table import Listing
from tools.catalog.readers.values import in_quotes, slug_of
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop
from tools.errors import CatalogError


def read_products(path: Path, shop: Shop, report: ImportReport) -> Iterator[Product]:
    """The file's published products, each id once. What is left out goes into `report`."""
    try:
        yield from _read(Source(path), shop, report)
    except CatalogError as error:
        raise CatalogError(f"{path}: {error}") from None
    except (EOFError, zlib.error):
        raise CatalogError(f"{path}: the gzip file is cut short or damaged. Fetch it again.") from None
    except RecursionError:
        raise CatalogError(
            f"{path}: a value is nested deeper than the limit of {MAX_NESTING} levels."
        ) from None
    except OSError as error:
        raise CatalogError(f"{path}: cannot read the catalog ({error.strerror or error}).") from None


def _read(source: Source, shop: Shop, report: ImportReport) -> Iterator[Product]:
    table = open_table(source, known_keys(shop), report)
    if not table.headings:
        raise _no_products(report)
    chosen = next(candidate for candidate in FORMATS if candidate.recognises(table))
    report.format = f"{chosen.name} {table.container}".strip()

    lines: dict[str, int] = {}
    currencies: set[str | None] = set()
    samples = Samples()
    for listing in chosen.read(table, shop, report):
        product = listing.product
        if product.id in lines:
            report.skip(
                listing.line, f"duplicate id {in_quotes(product.id)}, first on line {lines[product.id]}"
            )
            continue
        lines[product.id] = listing.line
        remove_controls(product)
        currencies.add(product.currency)
        if shop.url_template and not product.url:
            product.url = _page_of(listing, shop.url_template)
        samples.consider(product)
        yield product

    report.samples = samples.chosen()
    report.skipped.sort(key=lambda row: row.line)
    if not lines:
        raise _no_products(report)
    if len(codes := sorted(filter(None, currencies))) > 1:
        report.warnings.append(f"Prices are in {', '.join(codes)}; they are compared without conversion.")


def _page_of(listing: Listing, template: str) -> str:
    product = listing.product
    fields = {
        "id": product.id,
        "sku": product.sku or product.id,
        "slug": listing.slug or slug_of(product.title),
    }
    return template.format_map({name: quote(value, safe="") for name, value in fields.items()})


def _no_products(report: ImportReport) -> CatalogError:
    why = "".join(f"; every row was skipped (line {row.line}: {row.reason})" for row in report.skipped[:1])
    return CatalogError(f"the file holds no products{why}.")
