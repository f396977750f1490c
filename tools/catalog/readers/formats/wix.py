"""Wix's product CSV, in both layouts. A product's rows share a handle, and `fieldType` says what each is.

In the older layout (`handleId`) a variant has a surcharge, and the product a discount. In the newer one
(`handle`) a variant has a price of its own, and each picture a row.
"""

import re
from collections.abc import Iterator
from functools import partial

from tools.catalog.product import Variant
from tools.catalog.readers.assembly import (
    choice_details,
    combinations,
    distinct_variants,
    grouped,
    is_published,
    listing_of,
    numbered_options,
    option_columns,
    published_rows,
    unused_id,
)
from tools.catalog.readers.categories import category_path, slug_path
from tools.catalog.readers.details import details_of
from tools.catalog.readers.offers import Offers
from tools.catalog.readers.prices import amount_of, in_cents
from tools.catalog.readers.sheet import NOT_PUBLISHED, Sheet
from tools.catalog.readers.table import Format, HeadingsByRole, Listing, Record, Table, key_of
from tools.catalog.readers.values import BadRow, slug_of, text_of, with_leading_minus
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop

_INFO_NUMBERS = range(1, 7)
COLUMNS: HeadingsByRole = {
    "id": ("handle",),
    "group": ("handleId", "handle"),
    "row_type": ("fieldType",),
    "title": ("name",),
    "description": ("description", "plainDescription"),
    "image": ("productImageUrl", "media"),
    "category": ("collection", "primaryCategorySlug", "categorySlugs"),
    "brand": ("brand",),
    "sku": ("sku",),
    "barcode": ("barcode",),
    "price": ("price",),
    "regular_price": ("strikethroughPrice",),
    "surcharge": ("surcharge",),
    "discount_mode": ("discountMode",),
    "discount": ("discountValue",),
    "published": ("visible",),
    "stock": ("inventory",),
    "oversell": ("preOrderEnabled",),
    "attributes": tuple(
        f"additionalInfo{part}{n}" for n in _INFO_NUMBERS for part in ("Title", "Description")
    ),
    **option_columns(("productOptionName{}",), ("productOptionDescription{}", "productOptionChoices{}")),
}
_HOUSEKEEPING = re.compile(
    r"productoption|customtext|modifier|preorder|mediaalt|baseunit|totalunits|package|weight$"
)
_MEDIA_ID = re.compile(r"\w+(?:~mv2\w*)?\.\w{3,4}")
_MEDIA_HOST = "https://static.wixstatic.com/media/"
# A colour's choice is written as `#ff0000:Red`, `rgb(255,0,0):Red` or `red:Red`.
_SWATCH = re.compile(r"^(?:#[\da-f]{3,8}|rgba?\([^)]*\)|(?-i:[a-z]+)):(?=\S)", re.IGNORECASE)


def recognises(table: Table) -> bool:
    return table.has("fieldType") and table.has("handleId", "handle")


def read(table: Table, shop: Shop, report: ImportReport) -> Iterator[Listing]:
    sheet = Sheet(table, COLUMNS, shop, report)
    sheet.drop_details(_HOUSEKEEPING)
    groups = grouped(sheet.rows, lambda row: sheet.code(row, "group") or f"line {row.line}")
    return sheet.listings(groups.values(), partial(_listing, sheet, Offers(sheet), set()))


def _listing(sheet: Sheet, offers: Offers, ids: set[str], rows: list[Record]) -> Listing:
    by_type = grouped(rows, lambda row: sheet.keyword(row, "row_type"))
    if "product" not in by_type:
        raise BadRow("its product's row is not in the file")
    head, *repeats = by_type["product"]
    if not is_published(sheet, head):
        raise BadRow(NOT_PUBLISHED)
    for row in repeats:
        sheet.report.skip(row.line, f"duplicate handle, first on line {head.line}")
    for row in rows:
        if sheet.keyword(row, "row_type") not in ("product", "variant", "media"):
            sheet.report.skip(row.line, "its fieldType is not Product, Variant or Media")
        first = sheet.code(row, "image").partition(";")[0].strip()
        sheet.put(row, "image", _MEDIA_HOST + first if _MEDIA_ID.fullmatch(first) else first)
    sold = published_rows(sheet, by_type.get("variant", []))
    for row in [*sold, head]:
        _restate_price(sheet, offers, row, head)
    choices = {name: _choices(text) for name, text in numbered_options(sheet, head, head).items()}
    variants = distinct_variants(sheet, ((row, _variant(sheet, offers, row, head)) for row in sold))
    # A product whose variants are not managed one by one only lists its choices.
    variants = variants or [offers.variant(head, options) for options in combinations(choices)]
    own_ids = sheet.code(head, "id"), sheet.code(head, "sku"), slug_of(sheet.text(head, "title"))
    listing = listing_of(
        sheet,
        offers,
        [head, *by_type.get("media", [])],
        product_id=unused_id(ids, *own_ids),
        variants=variants,
        paths=_paths(sheet, head),
        details=sheet.details(head) | _info(sheet, head) | ({} if variants else choice_details(choices)),
    )
    listing.product.sku = sheet.code(head, "sku") or listing.product.sku
    return listing


def _restate_price(sheet: Sheet, offers: Offers, row: Record, head: Record) -> None:
    """The surcharge is added first, and the product's discount comes off the sum."""
    # A price before a sale belongs to its own price, and is not inherited without it.
    prices = () if sheet.code(row, "price") else ("price", "regular_price")
    for role in (*prices, "stock", "oversell"):
        if sheet.value(row, role) is None:
            sheet.put(row, role, sheet.value(head, role))
    if text := with_leading_minus(sheet.code(row, "surcharge")):
        price, surcharge = offers.amount(row, "price"), amount_of(text.lstrip("-"), sheet.shop.decimal_mark)
        if surcharge is None:
            sheet.doubt(row, 'Variants left without a price, as their "surcharge" could not be read', text)
        if price is None or surcharge is None:
            sheet.put(row, "price", None)
        else:
            sheet.put(
                row, "price", in_cents(price - surcharge if text.startswith("-") else price + surcharge)
            )
    percent = sheet.keyword(head, "discount_mode") == "percent"
    sheet.put(row, "discount_percent" if percent else "discount_amount", sheet.value(head, "discount"))


def _variant(sheet: Sheet, offers: Offers, row: Record, head: Record) -> Variant:
    options = numbered_options(sheet, row, head)
    return offers.variant(row, {name: _SWATCH.sub("", value).strip() for name, value in options.items()})


def _choices(text: str) -> list[str]:
    return list(
        dict.fromkeys(filter(None, (_SWATCH.sub("", part.strip()).strip() for part in text.split(";"))))
    )


def _paths(sheet: Sheet, row: Record) -> list[list[str]]:
    return [
        slug_path(name) if "slug" in heading.casefold() else category_path(name)
        for heading, cell in sheet.cells(row, "category").items()
        for name in text_of(cell).split(";")
    ]


def _info(sheet: Sheet, row: Record) -> dict[str, str]:
    """The sections that a product's page has below its description."""
    details: dict[str, str] = {}
    cells = {key_of(heading): cell for heading, cell in sheet.cells(row, "attributes").items()}
    for number in _INFO_NUMBERS:
        if title := text_of(cells.get(f"additionalinfotitle{number}")):
            details |= details_of(title, cells.get(f"additionalinfodescription{number}"))
    return details


FORMAT = Format("Wix", COLUMNS, recognises, read)
