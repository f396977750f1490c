"""Magento's product CSV. A configurable product lists the SKUs and options of its variants' rows."""

import re
from collections.abc import Iterator
from functools import partial

from tools.catalog.product import Variant
from tools.catalog.readers.assembly import listing_of
from tools.catalog.readers.categories import category_path, slash_separated
from tools.catalog.readers.details import details_of, is_internal, label_of
from tools.catalog.readers.flags import sale_mark
from tools.catalog.readers.markup import plain
from tools.catalog.readers.offers import Offers
from tools.catalog.readers.prices import in_cents
from tools.catalog.readers.sheet import NOT_PUBLISHED, Sheet
from tools.catalog.readers.table import Format, HeadingsByRole, Listing, Record, Table, key_of
from tools.catalog.readers.values import BadRow, flag_of, in_quotes, number_of, text_of
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop

COLUMNS: HeadingsByRole = {
    "sku": ("sku",),
    "barcode": ("gtin", "ean", "upc", "barcode"),
    "store_view": ("store_view_code",),
    "row_type": ("product_type",),
    "title": ("name",),
    "description": ("short_description", "description"),
    "brand": ("brand", "manufacturer"),
    "category": ("categories",),
    "enabled": ("product_online",),
    "published": ("visibility",),
    "price": ("price",),
    "sale_price": ("special_price",),
    "sale_start": ("special_price_from_date",),
    "sale_end": ("special_price_to_date",),
    "stock": ("is_in_stock", "qty"),
    "tracked": ("manage_stock",),
    "slug": ("url_key",),
    "image": ("base_image", "small_image"),
    "variant_image": ("base_image",),
    "attributes": ("additional_attributes",),
    "variants": ("configurable_variations",),
}
_HOUSEKEEPING = re.compile(
    r"attributeset|product(?:websites|options)|display|map|msrp|gift|custom|pagelayout|useconfig|allow|"
    r"is(?:qty|decimal|returnable)|(?:has|required)options|configurable|bundle|downloadable|associated|"
    r"related|crosssell|upsell|hidefrom|deferred|weight$|.*imagelabel"
)
_PAIR_START = re.compile(r",(?=\w+=)")


def recognises(table: Table) -> bool:
    return table.has("sku") and table.has("attribute_set_code", "product_online", "configurable_variations")


def read(table: Table, shop: Shop, report: ImportReport) -> Iterator[Listing]:
    sheet = Sheet(table, COLUMNS, shop, report)
    sheet.drop_details(_HOUSEKEEPING)
    offers = Offers(sheet, sale_only_lowers=True)
    for row in sheet.rows:
        _restate(sheet, offers, row)
    by_sku = _rows_by_sku(sheet)
    children = {options.get("sku") for row in by_sku.values() for options in _variations(sheet, row)}
    products = ([row] for sku, row in by_sku.items() if sku not in children)
    return sheet.listings(products, partial(_listing, sheet, offers, by_sku))


def _restate(sheet: Sheet, offers: Offers, row: Record) -> None:
    # A bundle's special price is the percentage of its price that is still to pay.
    if sheet.keyword(row, "row_type") == "bundle" and (percent := offers.amount(row, "sale_price")):
        sheet.put(row, "sale_price", in_cents((offers.amount(row, "price") or 0) * percent / 100))
    # Older exports write 0 here for a product that follows the store's setting, so the 0 proves nothing.
    if flag_of(text_of(row.fields.get("useconfigmanagestock"))):
        if flag_of(sheet.code(row, "tracked")) is False and flag_of(sheet.code(row, "stock")) is False:
            kind = 'Products taken as sold out, since "use_config_manage_stock" overrides "manage_stock"'
            sheet.doubt(row, kind, sheet.code(row, "sku"))
        sheet.put(row, "tracked", None)


def _rows_by_sku(sheet: Sheet) -> dict[str, Record]:
    by_sku: dict[str, Record] = {}
    # The default view comes first: a store view's row holds only what it overrides.
    for row in sorted(sheet.rows, key=lambda row: bool(sheet.code(row, "store_view"))):
        sku, view = sheet.code(row, "sku"), sheet.code(row, "store_view")
        if not sku:
            sheet.report.skip(row.line, "no SKU")
        elif by_sku.setdefault(sku, row) is not row:
            reason = (
                f"only for the store view {in_quotes(view)}" if view else f"duplicate SKU {in_quotes(sku)}"
            )
            sheet.report.skip(row.line, reason)
    return by_sku


def _listing(sheet: Sheet, offers: Offers, by_sku: dict[str, Record], rows: list[Record]) -> Listing:
    (row,) = rows
    if not _is_enabled(sheet, row):
        raise BadRow(NOT_PUBLISHED)
    variants = list(_variants(sheet, offers, by_sku, row))
    attributes = _pairs(sheet.code(row, "attributes"))
    brand = attributes.pop("brand", "") or attributes.pop("manufacturer", "")
    details = sheet.details(row)
    flags = sale_mark(attributes)
    for name, value in attributes.items():
        if not (is_internal(name) or _HOUSEKEEPING.match(key_of(name))):
            details |= details_of(name, value.replace("|", ", "))
            flags |= {label_of(name): value == "Yes"} if value in ("Yes", "No") else {}
    listing = listing_of(
        sheet,
        offers,
        rows,
        product_id=sheet.code(row, "sku"),
        variants=variants,
        paths=_paths(sheet.code(row, "category")),
        details=details,
    )
    listing.product.flags |= flags
    listing.product.brand = listing.product.brand or plain(brand) or None
    # Bundles and groups are exported at 0, and priced by what the shopper puts in them.
    if sheet.code(row, "row_type").casefold() != "simple" and not listing.product.price:
        listing.product.price = None
    return listing


def _variants(sheet: Sheet, offers: Offers, by_sku: dict[str, Record], parent: Record) -> Iterator[Variant]:
    variations = _variations(sheet, parent)
    # A parent's own quantity is always 0, so only its flag can take it out of stock.
    withdrawn = "isinstock" in parent.fields and not offers.in_stock(parent)
    for options in variations:
        sku = options.pop("sku", "")
        row = by_sku.get(sku)
        if row is None:
            sheet.doubt(parent, "Variants that are listed but have no row", sku)
        elif not _is_enabled(sheet, row):
            sheet.report.skip(row.line, NOT_PUBLISHED)
        else:
            named = {label_of(name): plain(value) for name, value in options.items() if not is_internal(name)}
            yield offers.variant(row, named, available=False if withdrawn else None)


def _is_enabled(sheet: Sheet, row: Record) -> bool:
    text = sheet.code(row, "enabled")
    return number_of(text) not in (0, 2) and text.casefold() not in ("disabled", "no", "false")


def _variations(sheet: Sheet, row: Record) -> list[dict[str, str]]:
    return [_pairs(part) for part in sheet.code(row, "variants").split("|") if part]


def _pairs(text: str) -> dict[str, str]:
    """From `size=M,color=Red, White`: a value may hold commas, and may be quoted."""
    pairs = (part.partition("=") for part in _PAIR_START.split(text))
    return {name.strip(): value.strip('" ').replace('"|"', "|") for name, _, value in pairs if value}


def _paths(text: str) -> list[list[str]]:
    """Each path starts at the store's root category, which shoppers never see."""
    paths = map(slash_separated, re.split(r",(?! )", text))
    return [category_path(path[1:] or path) for path in paths]


FORMAT = Format("Magento", COLUMNS, recognises, read)
