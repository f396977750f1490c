"""Squarespace's product CSV. A product's row is also its first variant; the others follow it untitled."""

import re
from collections.abc import Iterator
from functools import partial

from tools.catalog.readers.assembly import (
    distinct_variants,
    id_of,
    listing_of,
    numbered_options,
    option_columns,
    runs,
)
from tools.catalog.readers.categories import slug_path
from tools.catalog.readers.offers import Offers
from tools.catalog.readers.sheet import Sheet
from tools.catalog.readers.table import Format, HeadingsByRole, Listing, Record, Table
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop

COLUMNS: HeadingsByRole = {
    "id": ("Product ID [Non Editable]", "Product ID"),
    "variant_id": ("Variant ID [Non Editable]", "Variant ID"),
    "slug": ("Product URL",),
    "title": ("Title",),
    "description": ("Description",),
    "sku": ("SKU",),
    "barcode": ("GTIN",),
    "price": ("Price",),
    "sale_price": ("Sale Price",),
    "on_sale": ("On Sale",),
    "stock": ("Stock",),
    "category": ("Categories",),
    "published": ("Visible",),
    "image": ("Hosted Image URLs",),
    **option_columns(("Option Name {}",), ("Option Value {}",)),
}
# The measures are those of the parcel, and have no unit.
_HOUSEKEEPING = re.compile(r"product(?:type|page)|(?:weight|length|width|height)$")


def recognises(table: Table) -> bool:
    own_headings = ("Product ID [Non Editable]", "Variant ID [Non Editable]", "Hosted Image URLs")
    return table.has("Title") and table.has(*own_headings)


def read(table: Table, shop: Shop, report: ImportReport) -> Iterator[Listing]:
    sheet = Sheet(table, COLUMNS, shop, report)
    sheet.drop_details(_HOUSEKEEPING)
    families: dict[str | int, list[Record]] = {}
    for rows in runs(sheet, lambda row: bool(sheet.code(row, "title") or sheet.code(row, "id"))):
        families.setdefault(sheet.code(rows[0], "id") or len(families), []).extend(rows)
    return sheet.listings(families.values(), partial(_listing, sheet, Offers(sheet)))


def _listing(sheet: Sheet, offers: Offers, rows: list[Record]) -> Listing:
    head = rows[0]
    variants = distinct_variants(
        sheet, ((row, offers.variant(row, numbered_options(sheet, row, head))) for row in rows)
    )
    return listing_of(
        sheet,
        offers,
        rows,
        product_id=id_of(sheet, head),
        variants=variants if len(variants) > 1 or variants[0].options else [],
        paths=list(map(slug_path, sheet.text(head, "category").split(","))),
        details=sheet.details(head),
    )


FORMAT = Format("Squarespace", COLUMNS, recognises, read)
