"""Square's item library. Each row is a variation, and an item's rows share its name."""

import re
from collections.abc import Iterator
from functools import partial

from tools.catalog.product import Variant
from tools.catalog.readers.assembly import (
    grouped,
    listing_of,
    numbered_options,
    option_columns,
    published_rows,
    unused_id,
)
from tools.catalog.readers.categories import category_path
from tools.catalog.readers.offers import Offers
from tools.catalog.readers.prices import amount_of
from tools.catalog.readers.sheet import Sheet
from tools.catalog.readers.table import Format, HeadingsByRole, Listing, Record, Table, names
from tools.catalog.readers.values import flag_of, number_of, slug_of, text_of
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop

COLUMNS: HeadingsByRole = {
    "title": names("Customer-facing Name, Item Name"),
    "group": ("Item Name",),
    "options": ("Variation Name",),
    "sku": ("SKU",),
    "variant_id": ("Token",),
    "barcode": ("GTIN",),
    "description": ("Description",),
    "category": names("Categories, Category"),
    "slug": ("Permalink",),
    "price": ("Price",),
    "sale_price": ("Online Sale Price",),
    "published": names("Square Online Item Visibility, Visibility, Sellable"),
    "hidden": ("Archived",),
    **option_columns(("Option Name {}",), ("Option Value {}",)),
}
_HOUSEKEEPING = re.compile(
    r"reference|reporting|itemtype|socialmedia|selfserve|delivery|pickup|stockable|skipdetail|autoadd|"
    r"modifierset|newquantity|default|unitandprecision|preselect"
)
# Each of these is followed by a location's name.
_ENABLED, _QUANTITY, _PRICE = "enabled", "currentquantity", "price"
# Square adds its id to a category whose name another one has.
_CATEGORY_ID = re.compile(r" \([A-Z\d]{20,}\)")


def recognises(table: Table) -> bool:
    own_headings = ("Token", "Reference Handle", "Square Online Item Visibility")
    return table.has("Item Name") and table.has("Variation Name") and table.has(*own_headings)


def read(table: Table, shop: Shop, report: ImportReport) -> Iterator[Listing]:
    sheet = Sheet(table, COLUMNS, shop, report)
    sheet.drop_details(_HOUSEKEEPING)
    for role, start in (("locations", _ENABLED), ("stock", _QUANTITY), ("local_prices", _PRICE)):
        if role not in shop.columns:
            sheet.claim(role, (key for key in sheet.spare() if key.startswith(start)))
    groups = grouped(sheet.rows, lambda row: sheet.text(row, "group")).values()
    items = [item for rows in groups for item in _items(sheet, rows)]
    return sheet.listings(items, partial(_listing, sheet, Offers(sheet), set()))


def _items(sheet: Sheet, rows: list[Record]) -> list[list[Record]]:
    """Two items may have one name. The second begins where a variation comes again."""
    items: list[dict[str, Record]] = [{}]
    for row in rows:
        variation = str(_options(sheet, row))
        if variation in items[-1]:
            items.append({})
        items[-1][variation] = row
    return [list(item.values()) for item in items]


def _listing(sheet: Sheet, offers: Offers, ids: set[str], rows: list[Record]) -> Listing:
    sold = published_rows(sheet, rows)
    head = sold[0]
    variants = [_variant(sheet, offers, row) for row in sold]
    paths = _CATEGORY_ID.sub("", sheet.text(head, "category")).split(",")
    sku = sheet.code(head, "sku") if len(rows) == 1 else ""
    # Even an item without variations has one, which Square calls Regular.
    default_names = ("", "regular", sheet.text(head, "title").casefold())
    is_named = sheet.text(head, "options").casefold() not in default_names
    return listing_of(
        sheet,
        offers,
        sold,
        product_id=unused_id(ids, sku, slug_of(sheet.text(head, "group"))),
        variants=variants if len(variants) > 1 or is_named else [],
        paths=[list(dict.fromkeys(category_path(path))) for path in paths],
        details=sheet.details(head),
    )


def _options(sheet: Sheet, row: Record) -> dict[str, str]:
    name = sheet.text(row, "options")
    return numbered_options(sheet, row, row) or ({"Variation": name} if name else {})


def _variant(sheet: Sheet, offers: Offers, row: Record) -> Variant:
    usual = sheet.value(row, "price")
    local = {amount_of(cell or usual) for cell in _at_open_locations(sheet, row, "local_prices", _PRICE)}
    if len(local) > 1:
        kind = 'Prices that differ between locations, where the one under "Price" is quoted'
        sheet.doubt(row, kind, sheet.text(row, "title"))
    elif local and local != {amount_of(usual)}:
        sheet.put(row, "price", local.pop())
    # The seller names such a price at the till.
    if sheet.code(row, "price").casefold() == "variable":
        sheet.put(row, "price", None)
    if "stock" not in sheet.shop.columns:
        counts = map(number_of, _at_open_locations(sheet, row, "stock", _QUANTITY))
        sheet.put(row, "stock", max((count for count in counts if count is not None), default=None))
    return offers.variant(row, _options(sheet, row))


def _at_open_locations(sheet: Sheet, row: Record, role: str, start: str) -> list[str]:
    """The row's cells in this role, for the locations that sell the item."""
    cells = {key: text_of(row.fields.get(key)) for key in sheet.roles.get(role, ()) if key in sheet.headings}
    enabled = {key: flag_of(text_of(row.fields.get(_ENABLED + key.removeprefix(start)))) for key in cells}
    return [cell for key, cell in cells.items() if enabled[key] is not False]


FORMAT = Format("Square", COLUMNS, recognises, read)
