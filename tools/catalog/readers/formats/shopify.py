"""Shopify's product CSV, under its current and its older headings. A product's rows share a handle."""

import re
from collections.abc import Iterator
from functools import partial

from tools.catalog.full_width import narrowed
from tools.catalog.product import Variant
from tools.catalog.readers.assembly import distinct_variants, grouped, listing_of
from tools.catalog.readers.categories import category_path
from tools.catalog.readers.column_roles import listed
from tools.catalog.readers.details import is_internal, is_private, label_of
from tools.catalog.readers.offers import Offers
from tools.catalog.readers.sheet import Sheet
from tools.catalog.readers.table import Format, HeadingsByRole, Listing, Record, Table
from tools.catalog.readers.values import count_of, flag_of, slug_of
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop

OPTION_NUMBERS = (1, 2, 3)
COLUMNS: HeadingsByRole = {
    "slug": ("URL handle", "Handle"),
    "title": ("Title",),
    "description": ("Description", "Body (HTML)"),
    "brand": ("Vendor",),
    "category": (
        "Product category",
        "Standardized Product Type",
        "Google Shopping / Google product category",
    ),
    "kind": ("Type", "Custom Product Type"),
    "details": ("Type", "Tags"),
    "published": ("Published on online store", "Published", "Status"),
    "sku": ("SKU", "Variant SKU"),
    "variant_id": ("Variant ID",),
    "barcode": ("Barcode", "Variant Barcode", "Barcodes", "Variant Barcodes"),
    "price": ("Price", "Variant Price"),
    "regular_price": ("Compare-at price", "Variant Compare At Price"),
    "stock": ("Inventory quantity", "Variant Inventory Qty"),
    "tracker": ("Inventory tracker", "Variant Inventory Tracker"),
    "oversell": ("Continue selling when out of stock", "Variant Inventory Policy"),
    "image": ("Product image URL", "Image Src"),
    "image_position": ("Image position",),
    "variant_image": ("Variant image URL", "Variant Image"),
    "rating_count": (
        "Product rating count",
        "Product rating count (product.metafields.reviews.rating_count)",
    ),
    **{f"option{number}_name": (f"Option{number} name",) for number in OPTION_NUMBERS},
    **{f"option{number}_value": (f"Option{number} value",) for number in OPTION_NUMBERS},
}
_METAFIELD = re.compile(r"\(\w+\.metafields\.(.*)", re.IGNORECASE)
# Namespaces in which Shopify and its apps keep their settings.
_SETTINGS = re.compile(
    r"shopify--|app--|mm-google|mc-facebook|(?:global|seo|reviews|spr|judgeme)\.", re.IGNORECASE
)
_GOOGLE_DETAIL = re.compile(r"google shopping / (?=gender|age group|condition|size)", re.IGNORECASE)
_HOUSEKEEPING = re.compile(
    r"google|variant|option\d|weight (?:value|unit)|gift ?card|included /|unit price|.*products$",
    re.IGNORECASE,
)


def recognises(table: Table) -> bool:
    own_headings = (
        "Option1 value",
        "Variant Price",
        "Variant SKU",
        "Body (HTML)",
        "Published on online store",
    )
    return table.has("URL handle") or (table.has("Handle", "Vendor") and table.has(*own_headings))


def read(table: Table, shop: Shop, report: ImportReport) -> Iterator[Listing]:
    sheet = Sheet(table, COLUMNS, shop, report)
    useful = [key for key, heading in sheet.spare().items() if _is_useful(heading)]
    sheet.detail_labels = {key: _label(sheet.headings[key]) for key in [*sheet.roles["details"], *useful]}
    if sheet.named("tracker") and not sheet.named("stock"):
        report.warnings.append(
            f"Stock is unknown, and every product counts as in stock: {listed(sheet.named('tracker'))} "
            "says that it is tracked, but there are no quantities. Shopify leaves them out for a shop with "
            'several locations. Add them in a column named "Inventory quantity".'
        )
    groups = grouped(sheet.rows, partial(_handle, sheet))
    return sheet.listings(groups.values(), partial(_listing, sheet, Offers(sheet)))


def _label(heading: str) -> str:
    return _GOOGLE_DETAIL.sub("", _METAFIELD.sub("", heading)).strip()


def _is_useful(heading: str) -> bool:
    label = _label(heading)
    if metafield := _METAFIELD.search(heading):
        return not (is_internal(label) or is_private(metafield[1]) or _SETTINGS.match(metafield[1]))
    return not (is_internal(label) or _HOUSEKEEPING.match(label))


def _handle(sheet: Sheet, row: Record) -> str:
    # Shopify makes the handle from the title when it is left blank.
    return sheet.code(row, "slug") or slug_of(sheet.text(row, "title"))


def _listing(sheet: Sheet, offers: Offers, rows: list[Record]) -> Listing:
    head = next((row for row in rows if sheet.code(row, "title")), rows[0])
    names = {number: _option_name(sheet, rows, number) for number in OPTION_NUMBERS}
    # The other rows only add a picture.
    sold = [row for row in rows if any(sheet.code(row, role) for role in ("option1_value", "price", "sku"))]
    pictures = sorted(rows, key=lambda row: count_of(sheet.value(row, "image_position")) or len(rows))
    path = category_path(sheet.value(head, "category"))
    kind = sheet.text(head, "kind")
    return listing_of(
        sheet,
        offers,
        [head, *pictures],
        product_id=_handle(sheet, head),
        variants=distinct_variants(sheet, ((row, _variant(sheet, offers, row, names)) for row in sold)),
        paths=[[*path, kind] if kind and kind.casefold() not in map(str.casefold, path) else path],
        details=sheet.details(head),
    )


def _option_name(sheet: Sheet, rows: list[Record], number: int) -> str:
    name = next(filter(None, (sheet.text(row, f"option{number}_name") for row in rows)), f"Option {number}")
    return narrowed(name) if name.istitle() else label_of(name)


def _variant(sheet: Sheet, offers: Offers, row: Record, names: dict[int, str]) -> Variant:
    values = {name: sheet.text(row, f"option{number}_value") for number, name in names.items()}
    options = {name: value for name, value in values.items() if value.casefold() not in ("", "default title")}
    oversell = sheet.code(row, "oversell")
    untracked = sheet.has("tracker") and not sheet.code(row, "tracker")
    always = untracked or oversell.casefold() == "continue" or flag_of(oversell)
    return offers.variant(row, options, available=True if always else None)


FORMAT = Format("Shopify", COLUMNS, recognises, read)
