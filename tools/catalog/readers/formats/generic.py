"""Any table with a title column. Rows are one product if they share a parent, or an id but not their options."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from tools.catalog.readers.assembly import category_path, distinct_variants, grouped, is_published, listing_of
from tools.catalog.readers.columns import listed, shop_file_lines
from tools.catalog.readers.formats.common_columns import COLUMNS
from tools.catalog.readers.formats.options import options_of, shared_title, with_nested_variants
from tools.catalog.readers.offers import PRICE_ROLES, Offers
from tools.catalog.readers.sheet import Sheet
from tools.catalog.readers.table import Format, Listing, Record, Table
from tools.catalog.readers.values import BadRow, slug_of
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop


def read(table: Table, shop: Shop, report: ImportReport) -> Iterator[Listing]:
    if table.has(*COLUMNS["variants"]):
        table = with_nested_variants(table)
    sheet = Sheet(table, COLUMNS, shop, report)
    if not any(map(sheet.has, PRICE_ROLES)):
        advice = shop_file_lines("[columns]", 'price = "THAT COLUMN"')
        report.warnings.append(f"No price column was found. If there is one, {advice}")
    if sheet.internal_headings:
        report.warnings.append(
            f"Columns left out as internal: {listed(sheet.internal_headings)}. "
            "To show one to shoppers, list it as details under [columns] in the shop file."
        )
    return listings(sheet)


def listings(sheet: Sheet) -> Iterator[Listing]:
    groups = grouped(sheet.rows, partial(_product_id, sheet))
    nameless = [[row] for row in groups.pop("", [])]
    families = [family for rows in groups.values() for family in _families(sheet, rows)]
    return sheet.listings([*families, *nameless], partial(_listing, sheet, Offers(sheet), Counter()))


def _stated_id(sheet: Sheet, row: Record) -> str:
    parent = sheet.code(row, "group")
    # Some systems write 0 for "no parent".
    return (parent if parent != "0" else "") or sheet.code(row, "id") or sheet.code(row, "sku")


def _product_id(sheet: Sheet, row: Record) -> str:
    return _stated_id(sheet, row) or slug_of(sheet.text(row, "title"))


def _families(sheet: Sheet, rows: list[Record]) -> list[list[Record]]:
    """Rows under one id are variants if something says so. Otherwise they are namesakes or duplicates."""
    if len(rows) == 1 or any(sheet.code(row, "group") for row in rows):
        return [rows]
    offers = {(sheet.code(row, "sku"), *map(str, sheet.cells(row, "options").values())) for row in rows}
    one_title = len({sheet.code(row, "title") for row in rows} - {""}) == 1
    return (
        [rows]
        if len(offers) > 1 and (one_title or all(sheet.cells(r, "options") for r in rows))
        else [[row] for row in rows]
    )


def _listing(sheet: Sheet, offers: Offers, namesakes: Counter[str], rows: list[Record]) -> Listing:
    product_id = _product_id(sheet, rows[0])
    if product_id and not _stated_id(sheet, rows[0]):
        namesakes[product_id] += 1
        product_id += f"~{namesakes[product_id]}" if namesakes[product_id] > 1 else ""
    parent = _parent(sheet, rows, product_id)
    sold = [row for row in rows if row is not parent and is_published(sheet, row)]
    if not sold:
        raise BadRow("not published")
    for row in rows:
        if row is not parent and not is_published(sheet, row):
            sheet.report.skip(row.line, "not published")
    head = parent or next((row for row in sold if sheet.code(row, "title")), sold[0])

    details = sheet.details(head)
    variants = []
    if len(rows) > 1 or (sheet.code(head, "group") and sheet.cells(head, "options")):
        options = options_of(sheet, sold)
        pairs = zip(sold, options, strict=True)
        variants = distinct_variants(sheet, ((row, offers.variant(row, own)) for row, own in pairs))
        varying = {name for own in options for name in own}
        details = {name: text for name, text in details.items() if name not in varying}
    else:
        details |= options_of(sheet, sold)[0]

    listing = listing_of(
        sheet,
        offers,
        [head, *sold],
        product_id=product_id,
        variants=variants,
        categories=_categories(sheet, head),
        details=details,
    )
    if not parent and len({sheet.code(row, "title") for row in sold} - {""}) > 1:
        listing.product.title = shared_title([sheet.text(row, "title") for row in sold], variants)
    return listing


def _parent(sheet: Sheet, rows: list[Record], product_id: str) -> Record | None:
    """The row that the others name as their parent: it describes the product and is not itself for sale."""
    for row in rows if len(rows) > 1 else ():
        named = product_id in (sheet.code(row, "id"), sheet.code(row, "sku"))
        if named and sheet.has("group") and sheet.code(row, "group") in ("", "0"):
            return row
    return None


def _categories(sheet: Sheet, row: Record) -> list[str]:
    paths = map(category_path, sheet.cells(row, "category").values())
    # The shop file lists a path's levels; found by name, the columns are alternatives.
    levels = list(paths) if "category" in sheet.shop.columns else [next(filter(None, paths), [])]
    levels += map(category_path, sheet.cells(row, "subcategory").values())
    path = list(dict.fromkeys(name for level in levels for name in level))
    return path or category_path(sheet.value(row, "kind"))


FORMAT = Format("", COLUMNS, lambda table: True, read)
