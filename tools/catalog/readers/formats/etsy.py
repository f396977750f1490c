"""Etsy's download of listings. A listing is one row, whose variations share its price and quantity."""

from collections.abc import Iterator
from functools import partial

from tools.catalog.readers.assembly import (
    choice_details,
    combinations,
    listing_of,
    numbered_options,
    option_columns,
    unused_id,
)
from tools.catalog.readers.categories import category_paths
from tools.catalog.readers.offers import Offers
from tools.catalog.readers.sheet import Sheet
from tools.catalog.readers.table import Format, HeadingsByRole, Listing, Record, Table
from tools.catalog.readers.values import slug_of
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop

COLUMNS: HeadingsByRole = {
    "id": ("LISTING_ID",),
    "title": ("TITLE",),
    "description": ("DESCRIPTION",),
    "price": ("PRICE",),
    "currency": ("CURRENCY_CODE",),
    "stock": ("QUANTITY",),
    "sku": ("SKU",),
    "category": ("CATEGORY", "SECTION"),
    "image": tuple(f"IMAGE{number}" for number in range(1, 21)),
    **option_columns(("VARIATION {} NAME", "VARIATION {} TYPE"), ("VARIATION {} VALUES",)),
}


def recognises(table: Table) -> bool:
    plain_listings = all(map(table.has, ("CURRENCY_CODE", "TAGS", "MATERIALS", "IMAGE1")))
    return table.has("TITLE") and (table.has("VARIATION 1 VALUES") or plain_listings)


def read(table: Table, shop: Shop, report: ImportReport) -> Iterator[Listing]:
    sheet = Sheet(table, COLUMNS, shop, report)
    return sheet.listings(([row] for row in sheet.rows), partial(_listing, sheet, Offers(sheet), set()))


def _listing(sheet: Sheet, offers: Offers, ids: set[str], rows: list[Record]) -> Listing:
    (row,) = rows
    # The cell lists the SKUs of all variations, in no stated order.
    skus = _split(sheet.code(row, "sku"))
    sku = skus[0] if len(skus) == 1 else ""
    sheet.put(row, "sku", sku)
    choices = {name: _split(text) for name, text in numbered_options(sheet, row, row).items()}
    variants = [offers.variant(row, options) for options in combinations(choices)]
    if any(len(values) > 1 for values in choices.values()):
        kind = (
            'Listings whose variations are all quoted at the one "PRICE" that Etsy exports, and may cost more'
        )
        sheet.doubt(row, kind, sheet.text(row, "title"))
    # Etsy writes an underscore for each space in a tag or a material.
    details = {
        name: ", ".join(_split(text.replace("_", " "))) if name in ("Tags", "Materials") else text
        for name, text in sheet.details(row).items()
    }
    listing = listing_of(
        sheet,
        offers,
        rows,
        product_id=unused_id(ids, sheet.identifier(row, "id"), sku, slug_of(sheet.text(row, "title"))),
        variants=variants,
        paths=category_paths(sheet.value(row, "category")),
        details=details | ({} if variants else choice_details(choices)),
    )
    listing.product.sku = sku or None
    return listing


def _split(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, text.split(",")))))


FORMAT = Format("Etsy", COLUMNS, recognises, read)
