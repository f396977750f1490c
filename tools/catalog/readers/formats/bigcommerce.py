"""BigCommerce's product CSV, current and legacy. A product's variants and pictures are the rows below it."""

import re
from collections.abc import Iterator
from functools import partial

from tools.catalog.product import Variant
from tools.catalog.readers.assembly import distinct_variants, grouped, id_of, listing_of, runs
from tools.catalog.readers.categories import category_path, slash_separated
from tools.catalog.readers.column_roles import listed
from tools.catalog.readers.details import label_of
from tools.catalog.readers.offers import PRICE_ROLES, Offers
from tools.catalog.readers.sheet import Sheet
from tools.catalog.readers.table import Format, HeadingsByRole, Listing, Record, Table, names
from tools.catalog.readers.values import flag_of, text_of
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop

COLUMNS: HeadingsByRole = {
    "row_type": names("Item, Item Type"),
    "id": names("ID, Product ID"),
    "title": names("Name, Product Name"),
    "sku": names("SKU, Product Code/SKU"),
    "barcode": names("UPC/EAN, Product UPC/EAN, Global Trade Number, GPS Global Trade Item Number"),
    "options": ("Options",),
    "description": names("Description, Product Description"),
    "brand": names("Brand Name, Brand"),
    "category": names("Categories, Category"),
    "price": ("Price",),
    "sale_price": ("Sale Price",),
    "regular_price": ("Retail Price",),
    "tracker": names("Inventory Tracking, Track Inventory"),
    "stock": names("Current Stock, Current Stock Level, Stock Level"),
    "orderable": ("Allow Purchases?",),
    "published": names("Is Visible, Product Visible?"),
    "slug": ("Product URL",),
    "image": names(
        "Internal Image URL (Export), Image URL (Import), Product Image URL - 1, Product Image File - 1"
    ),
    "image_position": ("Image is Thumbnail",),
    "variant_image": ("Variant Image URL",),
}
# The measures are those of the parcel, and have no unit.
_HOUSEKEEPING = re.compile(
    r"(?:product)?(?:type|weight|width|height|depth)$|channels|pagetitle|show|(?:product)?image|video|youtube|"
    r"optionset|event|myob|peachtree|gps|productfile|redirect|m(?:in|ax)imumpurchase|stopprocessing|avalara"
)
# `Type=Swatch|Name=Color|Value=Red[#f00]`, one after another.
# Legacy files write `[CS]Color=Red:#f00,[RB]Size=S`.
_OPTION = re.compile(r"Name=([^|]*)\|Value=([^|]*?)(?:\[[^\[\]]{0,300}\])?[\s,;|]*(?=Type=|$)")
_LEGACY_OPTION = re.compile(r"\[\w{1,2}\]([^=\[]*)=([^\[]*?)(?::(?:#|http)[^\[]*?)?(?=,\[|$)")
_MAX_OPTIONS_LENGTH = 2_000


def recognises(table: Table) -> bool:
    own_headings = names("Inventory Tracking, Track Inventory, Product Code/SKU, Is Visible, Options")
    if not (table.has(*COLUMNS["row_type"]) and table.has(*COLUMNS["title"]) and table.has(*own_headings)):
        return False
    return "product" in (text_of(kind).casefold() for kind in table.first_values(*COLUMNS["row_type"]))


def read(table: Table, shop: Shop, report: ImportReport) -> Iterator[Listing]:
    sheet = Sheet(table, COLUMNS, shop, report)
    sheet.drop_details(_HOUSEKEEPING)
    families = runs(sheet, partial(_is_product, sheet))
    if sheet.named("category") and not any(any(_paths(sheet, rows[0])) for rows in families):
        report.warnings.append(
            f"{listed(sheet.named('category'))} holds only numbers, so the products have no categories. "
            "Write the categories' names there, with semicolons between them."
        )
    return sheet.listings(families, partial(_listing, sheet, Offers(sheet, row_ids=True)))


def _is_product(sheet: Sheet, row: Record) -> bool:
    """A row of an unknown type counts as one, or the variants below it would go to the product above."""
    return sheet.keyword(row, "row_type") not in ("variant", "sku", "rule", "image", "video")


def _listing(sheet: Sheet, offers: Offers, rows: list[Record]) -> Listing:
    head, by_type = rows[0], grouped(rows, lambda row: sheet.keyword(row, "row_type"))
    tracking = sheet.keyword(head, "tracker")
    if tracking == "none":
        sheet.put(head, "stock", None)
    for rule in by_type.get("rule", []):
        if price := sheet.code(rule, "price"):
            sheet.doubt(
                rule, 'Rules that change a "Price" and were not applied (use the current export)', price
            )
    sold = [*by_type.get("variant", []), *by_type.get("sku", [])]
    variants = ((row, _variant(sheet, offers, row, head, tracking)) for row in sold)
    pictures = sorted(
        by_type.get("image", []), key=lambda row: not flag_of(sheet.code(row, "image_position"))
    )
    listing = listing_of(
        sheet,
        offers,
        [head, *pictures],
        product_id=id_of(sheet, head),
        variants=distinct_variants(sheet, variants),
        paths=_paths(sheet, head),
        details=sheet.details(head),
    )
    return listing._replace(slug=listing.slug.strip("/"))


def _variant(sheet: Sheet, offers: Offers, row: Record, head: Record, tracking: str) -> Variant:
    if not offers.amount(row, "price"):
        for role in PRICE_ROLES:
            sheet.put(row, role, offers.amount(row, role) or offers.amount(head, role))
    elif offers.amount(head, "sale_price") and not offers.amount(row, "sale_price"):
        kind = 'Variants quoted at their own "Price", although their product has a "Sale Price"'
        sheet.doubt(row, kind, sheet.code(row, "sku"))
    if tracking in ("none", "product", "byproduct"):
        sheet.put(row, "stock", sheet.value(head, "stock"))
    if sheet.value(row, "orderable") is None or flag_of(sheet.code(head, "orderable")) is False:
        sheet.put(row, "orderable", sheet.value(head, "orderable"))
    current, legacy = (sheet.text(row, role)[:_MAX_OPTIONS_LENGTH] for role in ("options", "title"))
    pairs = _OPTION.findall(current) or _LEGACY_OPTION.findall(legacy)
    return offers.variant(row, {label_of(name): value.strip() for name, value in pairs})


def _paths(sheet: Sheet, row: Record) -> list[list[str]]:
    return [category_path(slash_separated(path)) for path in sheet.text(row, "category").split(";")]


FORMAT = Format("BigCommerce", COLUMNS, recognises, read)
