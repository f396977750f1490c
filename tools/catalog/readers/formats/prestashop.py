"""PrestaShop's two product files: the export of the catalog's list, and the layout that it imports."""

import re

from tools.catalog.readers.categories import category_path
from tools.catalog.readers.column_roles import listed
from tools.catalog.readers.formats.generic import declared
from tools.catalog.readers.sheet import Sheet
from tools.catalog.readers.table import HeadingsByRole, Record, Table, names
from tools.catalog.readers.values import flag_of, named_parts, text_of

COLUMNS: HeadingsByRole = {
    "id": names("Product ID, ID"),
    "title": ("Name",),
    "sku": ("Reference",),
    "barcode": names("EAN13, UPC, ISBN"),
    "description": names("Summary, Short description, Description"),
    "brand": names("Manufacturer, Brand"),
    "category": names("Categories, Category"),
    "price": names("Price, Price tax excluded or Price tax included"),
    # "On sale" only shows a banner: a discount counts without it.
    "discount_amount": ("Discount amount",),
    "discount_percent": ("Discount percent",),
    "sale_start": ("Discount from",),
    "sale_end": ("Discount to",),
    "show_price": ("Show price",),
    "stock": ("Quantity",),
    "orderable": ("Available for order",),
    "oversell": names("Out of stock action, Out of stock, Action when out of stock"),
    "published": names("Active, Status, Visibility"),
    "slug": names("URL rewritten, Rewritten URL"),
    "image": names("Image URLs, Image"),
    "details": names("Tags, Feature, Features"),
}
_HOUSEKEEPING = (
    r"onsale|ecotax|minimal|unity|text|label|deliverytime|delete|availableonline|customizable|uploadable|"
    r"virtual|numberof|accessories|acessories|imagealt"
)
_NO_DATE = "0000-00-00"


def recognises(table: Table) -> bool:
    own_headings = ("Tax rules ID", "Categories (x,y,z...)", "URL rewritten")
    catalog_list = all(map(table.has, ("Product ID", "Reference", "Price (tax excl.)")))
    return table.has("Name") and (table.has(*own_headings) or catalog_list)


def _prepare(sheet: Sheet) -> None:
    _check_status(sheet)
    sheet.detail_labels = {
        key: re.sub(r"\s*\Wx,y.*", "", label, flags=re.IGNORECASE)
        for key, label in sheet.detail_labels.items()
    }
    packed = [key for key in sheet.roles["details"] if key.startswith("feature")]
    for row in sheet.rows:
        if flag_of(sheet.code(row, "show_price")) is False:
            sheet.put(row, "price", None)
        for role in ("sale_start", "sale_end"):
            if sheet.code(row, role).startswith(_NO_DATE):
                sheet.put(row, role, None)
        for key in packed:
            if isinstance(text := row.fields.get(key), str):
                row.fields[key] = _features(text)


def _check_status(sheet: Sheet) -> None:
    """Some versions fill the list's Status column with 1 for what is sold out, not for what is active."""
    if "status" not in sheet.roles["published"] or "published" in sheet.shop.columns:
        return
    pairs = {
        (flag_of(text_of(row.fields.get("status"))), flag_of(sheet.code(row, "stock"))) for row in sheet.rows
    }
    if (False, True) in pairs and pairs <= {(False, True), (True, False)}:
        sheet.release("status")
        sheet.report.warnings.append(
            f"{listed([sheet.headings['status']])} only repeats which products are sold out, "
            "and was not read. Products that you have disabled are listed too."
        )


def _features(text: str) -> dict[str, str]:
    """From `Name:Value:Position`, with commas between the features."""
    features: dict[str, str] = {}
    for name, value, *_ in (part.split(":") for part in named_parts(text)):
        name = name.strip()
        features[name] = f"{features[name]}, {value}" if name in features else value
    return features


def _paths(sheet: Sheet, row: Record) -> list[list[str]]:
    paths = (category_path(path.split("/")) for path in sheet.text(row, "category").split(","))
    # Every shop's categories lie under Home.
    return [path[1:] if path[:1] == ["Home"] else path for path in paths]


FORMAT = declared(
    "PrestaShop", COLUMNS, recognises, housekeeping=_HOUSEKEEPING, prepare=_prepare, paths_of=_paths
)
