"""Odoo's export of products or their variants, under the fields' labels or their technical names."""

from itertools import dropwhile

from tools.catalog.readers.categories import category_path
from tools.catalog.readers.formats.generic import declared
from tools.catalog.readers.sheet import Sheet
from tools.catalog.readers.table import HeadingsByRole, Record, Table, key_of, names
from tools.catalog.readers.values import named_parts, slug_of

COLUMNS: HeadingsByRole = {
    "id": names("ID, External ID"),
    "title": names("Name, Display Name"),
    "sku": names("Internal Reference, default_code"),
    "barcode": ("Barcode",),
    # The field that is called Description holds the staff's notes.
    "description": names(
        "Sales Description, description_sale, eCommerce Description, description_ecommerce, "
        "Description for the website, website_description"
    ),
    "category": names(
        "Website Product Category, public_categ_ids, Product Category/Complete Name, "
        "Product Category/Display Name, Product Category, Product Category/Name, categ_id, "
        "categ_id/complete_name, Category"
    ),
    "options": names("Variant Values, Attribute Values, product_template_variant_value_ids"),
    "price": names("Sales Price, lst_price, list_price, Public Price"),
    "regular_price": names("Compare to Price, compare_list_price"),
    "currency": names("Currency, currency_id"),
    "stock": names("Quantity On Hand, On Hand, qty_available"),
    "tracker": names("Product Type, detailed_type, type"),
    "tracked": names("Track Inventory, is_storable"),
    "oversell": names("Sell when Out-of-Stock, Continue selling when out-of-stock, allow_out_of_stock_order"),
    "published": names("Active, Is Published, website_published, Can be Sold, sale_ok"),
    "url": names("Website URL"),
    "image": names("Image URL"),
}
_HOUSEKEEPING = (
    r"description|activit|forecasted|virtualavailable|website|favorite|priority|responsible|company|"
    r"unit(?:ofmeasure)?$|uom|canbe|(?:customer|vendor)|seller|invoic|routes|tracking|productvariant|"
    r"ofproductvariants|producttemplate|productattributes|colorindex|lastmodified|lastupdated"
)
_BUILT_IN_ROOTS = frozenset({"all", "saleable"})
_NEVER_COUNTED = frozenset({"service", "consumable", "combo"})


def recognises(table: Table) -> bool:
    labelled = table.has("Sales Price", "Public Price") and table.has(
        "Internal Reference",
        "Forecasted Quantity",
        "Activity Exception Decoration",
        "Can be Sold",
        "Variant Values",
    )
    technical = table.has("list_price", "lst_price") and table.has(
        "default_code", "categ_id", "qty_available"
    )
    return table.has(*COLUMNS["title"]) and (labelled or technical)


def _prepare(sheet: Sheet) -> None:
    for row in sheet.rows:
        if sheet.keyword(row, "tracker") in _NEVER_COUNTED:
            sheet.put(row, "tracked", False)
        # A variant has its product's name, and its options as `Color: White,Legs: Steel`.
        if pairs := [part.partition(":") for part in named_parts(sheet.text(row, "options"))]:
            sheet.put(row, "options", {name.strip(): value.strip() for name, _, value in pairs})
            sheet.put(row, "group", slug_of(sheet.text(row, "title")))


def _paths(sheet: Sheet, row: Record) -> list[list[str]]:
    heading = next(iter(sheet.cells(row, "category")), "")
    text = sheet.text(row, "category")
    # A product has one internal category, but may have several in the web shop.
    paths = map(
        category_path, text.split(",") if key_of(heading).startswith(("website", "public")) else [text]
    )
    return [list(dropwhile(lambda name: key_of(name) in _BUILT_IN_ROOTS, path)) for path in paths]


FORMAT = declared("Odoo", COLUMNS, recognises, housekeeping=_HOUSEKEEPING, prepare=_prepare, paths_of=_paths)
