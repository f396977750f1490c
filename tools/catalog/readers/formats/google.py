"""Google Merchant feeds, as XML or as a table. Items that share an item_group_id are one product."""

import re
from collections.abc import Iterator

from tools.catalog.readers.formats import common_columns, generic
from tools.catalog.readers.sheet import Sheet
from tools.catalog.readers.table import Columns, Format, Listing, Table
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop

COLUMNS: Columns = {
    **common_columns.COLUMNS,
    "sku": ("sku", "id"),
    "group": ("item_group_id",),
    "description": ("description", "summary"),
    "bullets": ("product_highlight",),
    "category": ("product_type", "google_product_category", "category"),
    "kind": (),
    "sale_period": ("sale_price_effective_date",),
    "details": (),
}
_HOUSEKEEPING = re.compile(
    r"custom|ads|adwords|identifier|excluded|included|promotion|unitpricing|m(?:in|ax)handling|transit|"
    r"pickup|loyalty|installment|adult"
)


def recognises(table: Table) -> bool:
    feed_like = table.has("link") and table.has("availability")
    own_headings = table.has("image_link", "item_group_id", "google_product_category")
    return table.has("id") and table.has("title") and (feed_like or own_headings)


def read(table: Table, shop: Shop, report: ImportReport) -> Iterator[Listing]:
    sheet = Sheet(table, COLUMNS, shop, report)
    sheet.drop_details(_HOUSEKEEPING)
    for row in sheet.rows:
        # A feed may give several; Google too goes by the first.
        if isinstance(kinds := row.fields.get("producttype"), list):
            row.fields["producttype"] = kinds[0]
    return generic.listings(sheet)


FORMAT = Format("Google Merchant", COLUMNS, recognises, read)
