"""Any table with a title column. Rows are variants if they share a parent, or an id but not options."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import compress

from tools.catalog.product import Variant
from tools.catalog.readers.assembly import category_path, distinct_variants, grouped, is_published, listing_of
from tools.catalog.readers.columns import listed, no_title_column, shop_file_lines
from tools.catalog.readers.formats.common_columns import COLUMNS
from tools.catalog.readers.formats.options import options_of, shared_title, with_nested_variants
from tools.catalog.readers.offers import PRICE_ROLES, Offers
from tools.catalog.readers.sheet import Sheet
from tools.catalog.readers.table import Format, Listing, Record, Table
from tools.catalog.readers.values import BadRow, slug_of
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop

_PRODUCT_ROLES = ("sku", "description", "bullets", "brand", "category", "options", "stock", "image")


def read(table: Table, shop: Shop, report: ImportReport) -> Iterator[Listing]:
    if not table.headings_are_complete or table.has(*COLUMNS["variants"]):
        table = with_nested_variants(table)
    sheet = Sheet(table, COLUMNS, shop, report)
    if "title" not in shop.columns and _names_something_else(sheet):
        raise no_title_column(list(sheet.headings.values()))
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


def _names_something_else(sheet: Sheet) -> bool:
    """Lists of customers and orders have a `name` column too."""
    if sheet.roles["title"] != ["name"] or any(map(sheet.has, PRICE_ROLES)):
        return False
    return "email" in sheet.headings or not any(map(sheet.has, _PRODUCT_ROLES))


def _parent_id(sheet: Sheet, row: Record) -> str:
    parent = sheet.identifier(row, "group")
    # Some systems write 0 for "no parent".
    return "" if parent == "0" else parent


def _stated_id(sheet: Sheet, row: Record) -> str:
    return _parent_id(sheet, row) or sheet.identifier(row, "id") or sheet.code(row, "sku")


def _product_id(sheet: Sheet, row: Record) -> str:
    return _stated_id(sheet, row) or slug_of(sheet.text(row, "title"))


def _families(sheet: Sheet, rows: list[Record]) -> list[list[Record]]:
    """Rows under one id are variants if something says so. Otherwise they are namesakes or duplicates."""
    if len(rows) == 1 or any(_parent_id(sheet, row) for row in rows):
        return [rows]
    offers = {(sheet.code(row, "sku"), *map(str, sheet.cells(row, "options").values())) for row in rows}
    one_title = len({sheet.code(row, "title") for row in rows} - {""}) == 1
    if len(offers) > 1 and (one_title or all(sheet.cells(row, "options") for row in rows)):
        return [rows]
    if _stated_id(sheet, rows[0]) and one_title and _is_listed_again(sheet, rows):
        return [rows]
    return [[row] for row in rows]


def _is_listed_again(sheet: Sheet, rows: list[Record]) -> bool:
    """Whether the rows are one offer, written once for each of its categories."""
    offers = {
        (
            sheet.code(row, "sku"),
            *(sheet.code(row, role) for role in PRICE_ROLES),
            str(sheet.cells(row, "options")),
        )
        for row in rows
    }
    return len(offers) == 1 and len({tuple(_categories(sheet, row)) for row in rows}) > 1


def _listing(sheet: Sheet, offers: Offers, namesakes: Counter[str], rows: list[Record]) -> Listing:
    product_id = _product_id(sheet, rows[0])
    if product_id and not _stated_id(sheet, rows[0]):
        namesakes[product_id] += 1
        product_id += f"~{namesakes[product_id]}" if namesakes[product_id] > 1 else ""
    parent = _parent(sheet, rows)
    sold = _published(sheet, [row for row in rows if row is not parent])
    head = parent or next((row for row in sold if sheet.code(row, "title")), sold[0])

    several = len(rows) > 1 and (parent or not _is_listed_again(sheet, rows))
    is_family = several or (_parent_id(sheet, head) and sheet.cells(head, "options"))
    variants = _variants(sheet, offers, sold, parent) if is_family else []
    varying = {name for variant in variants for name in variant.options}
    details = sheet.details(head) | options_of(sheet, [head])[0]
    listing = listing_of(
        sheet,
        offers,
        [head, *sold],
        product_id=product_id,
        variants=variants,
        paths=[_categories(sheet, row) for row in ([head] if is_family else [head, *sold])],
        details={name: text for name, text in details.items() if name not in varying},
    )
    if not parent and len({sheet.code(row, "title") for row in sold} - {""}) > 1:
        listing.product.title = shared_title([sheet.text(row, "title") for row in sold], variants)
    return listing


def _parent(sheet: Sheet, rows: list[Record]) -> Record | None:
    """The row that the others name as their parent: it describes the product and is not itself for sale."""
    parents = [row for row in rows if not _parent_id(sheet, row)]
    return parents[0] if 0 < len(parents) < len(rows) else None


def _published(sheet: Sheet, rows: list[Record]) -> list[Record]:
    verdicts = [is_published(sheet, row) for row in rows]
    if not any(verdicts):
        raise BadRow("not published")
    for row, published in zip(rows, verdicts, strict=True):
        if not published:
            sheet.report.skip(row.line, "not published")
    return list(compress(rows, verdicts))


def _variants(sheet: Sheet, offers: Offers, rows: list[Record], parent: Record | None) -> list[Variant]:
    variants = [offers.variant(row, own) for row, own in zip(rows, options_of(sheet, rows), strict=True)]
    if parent:
        usual = offers.variant(parent, {})
        for variant in variants:
            if variant.price is None:
                variant.price, variant.regular_price = usual.price, usual.regular_price
    return distinct_variants(sheet, zip(rows, variants, strict=True))


def _categories(sheet: Sheet, row: Record) -> list[str]:
    paths = map(category_path, sheet.cells(row, "category").values())
    # The shop file lists a path's levels; found by name, the columns are alternatives.
    levels = list(paths) if "category" in sheet.shop.columns else [next(filter(None, paths), [])]
    levels += map(category_path, sheet.cells(row, "subcategory").values())
    path = list(dict.fromkeys(name for level in levels for name in level))
    return path or category_path(sheet.value(row, "kind"))


FORMAT = Format("", COLUMNS, lambda table: True, read)
