"""Shopware 6's default product profile. A variant names its parent, and leaves blank what it inherits."""

from tools.catalog.readers.formats import common_columns
from tools.catalog.readers.formats.generic import declared
from tools.catalog.readers.table import HeadingsByRole, Table

COLUMNS: HeadingsByRole = {
    **common_columns.COLUMNS,
    "sku": ("product_number",),
    "brand": ("manufacturer_name", "manufacturer"),
    "image": ("cover_media_url",),
    "variant_image": ("cover_media_url",),
    # Only a clearance product stops selling when its stock is gone.
    "tracked": ("is_closeout",),
}


def recognises(table: Table) -> bool:
    return table.has("product_number") and table.has("name") and table.has("price_gross", "price_net")


FORMAT = declared(
    "Shopware", COLUMNS, recognises, housekeeping=r"covermedia|media|visibilities|m(?:in|ax)purchase"
)
