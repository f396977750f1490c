"""Any table with a title column. Rows are variants if they share a parent, or an id but not options."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from tools.catalog.product import Variant
from tools.catalog.readers.assembly import distinct_variants, grouped, id_of, listing_of, published_rows
from tools.catalog.readers.categories import category_path, category_paths
from tools.catalog.readers.column_roles import has_tax, no_title_column
from tools.catalog.readers.details import label_of
from tools.catalog.readers.formats import unread_columns
from tools.catalog.readers.formats.common_columns import COLUMNS, OTHER_WORDINGS
from tools.catalog.readers.formats.options import options_of, shared_title, with_nested_variants
from tools.catalog.readers.formats.row_types import fold_typed_rows
from tools.catalog.readers.offers import PRICE_ROLES, Offers
from tools.catalog.readers.sheet import Sheet
from tools.catalog.readers.table import Format, HeadingsByRole, Listing, Record, Table
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop
from tools.language.words import phrase

_PRODUCT_ROLES = ("sku", "description", "bullets", "brand", "category", "options", "stock", "image")
# "Online store visibility" and "Hide from shop", but not "High visibility" or "Hidden pocket".
_PLACE = (
    r"(?:is|in|on|from|the|product|item|online|web|site|website|store|shop|webshop|storefront|catalog(?:ue)?)"
)
_VISIBILITY = {
    role: re.compile(rf"(?:{_PLACE} )*(?:{words})(?: {_PLACE})*")
    for role, words in {
        "published": "visible|visibility|published|active|enabled|(?:show|display|listed) (?:online|[io]n)",
        "hidden": "hide|hidden",
    }.items()
}

_WITH_TAX = re.compile(r" inc\w* (?:vat|tax|gst)$")

Paths = Callable[[Sheet, Record], list[list[str]]]


def read(table: Table, shop: Shop, report: ImportReport) -> Iterator[Listing]:
    if not table.headings_are_complete or table.has(*COLUMNS["variants"]):
        table = with_nested_variants(table)
    sheet = Sheet(table, COLUMNS, shop, report)
    _claim_other_wordings(sheet)
    if "title" not in shop.columns and _names_something_else(sheet):
        raise no_title_column(list(sheet.headings.values()))
    for role, pattern in _VISIBILITY.items():
        spare = sheet.spare().items()
        sheet.claim(
            role, (key for key, heading in spare if pattern.fullmatch(label_of(heading).lower().strip("?")))
        )
    fold_typed_rows(sheet, partial(_product_id, sheet))
    for notice in (
        unread_columns.missing_or_net_price,
        unread_columns.unread_prices,
        unread_columns.unread_discounts,
        unread_columns.unused_sale_flag,
        unread_columns.unclear_visibility,
        unread_columns.internal_columns,
    ):
        report.warnings += notice(sheet)
    return _listings(sheet)


def _claim_other_wordings(sheet: Sheet) -> None:
    """Without these, a column such as "Qty in stock" would go unread, and all would seem to be in stock."""
    for role, pattern in OTHER_WORDINGS.items():
        if sheet.has(role) or role in sheet.shop.columns or (role == "category" and sheet.has("kind")):
            continue
        fitting = (key for key, heading in sheet.spare().items() if _is_worded_so(heading, pattern))
        plain = (
            key
            for key in fitting
            if not any(isinstance(row.fields.get(key), dict | list) for row in sheet.rows)
        )
        sheet.claim(role, islice(plain, 1))


def _is_worded_so(heading: str, pattern: re.Pattern[str]) -> bool:
    """A currency or a unit in brackets makes no difference. A price without tax is not what is paid."""
    wording = _WITH_TAX.sub("", phrase(label_of(heading).partition("(")[0]))
    return bool(pattern.fullmatch(wording)) and has_tax(heading) is not False


def paths_in_columns(sheet: Sheet, row: Record) -> list[list[str]]:
    cells = list(sheet.cells(row, "category").values())
    # The shop file lists a path's levels; found by name, the columns are alternatives.
    if len(sheet.shop.columns.get("category", ())) > 1:
        starts = [[name for cell in cells for name in category_path(cell)]]
    else:
        starts = next(filter(any, map(category_paths, cells)), [[]])
    below = [name for cell in sheet.cells(row, "subcategory").values() for name in category_path(cell)]
    paths = [list(dict.fromkeys(path)) for path in [starts[0] + below, *starts[1:]]]
    return paths if any(paths) else [category_path(sheet.value(row, "kind"))]


def declared(
    name: str,
    columns: HeadingsByRole,
    recognises: Callable[[Table], bool],
    *,
    housekeeping: str,
    prepare: Callable[[Sheet], None] = lambda sheet: None,
    paths_of: Paths = paths_in_columns,
) -> Format:
    """A shop system's format that this module can read, once it is told the headings.

    `housekeeping` matches the keys of the system's own settings. `prepare` may rewrite cells first.
    """

    def read_declared(table: Table, shop: Shop, report: ImportReport) -> Iterator[Listing]:
        sheet = Sheet(table, columns, shop, report)
        sheet.drop_details(re.compile(housekeeping))
        prepare(sheet)
        report.warnings += unread_columns.missing_or_net_price(sheet)
        return _listings(sheet, paths_of)

    return Format(name, columns, recognises, read_declared)


def _listings(sheet: Sheet, paths_of: Paths = paths_in_columns) -> Iterator[Listing]:
    groups = grouped(sheet.rows, partial(_product_id, sheet))
    nameless = [[row] for row in groups.pop("", [])]
    families = [*(family for rows in groups.values() for family in _families(sheet, rows)), *nameless]
    untitled = (rows for rows in families if not any(sheet.code(row, "title") for row in rows))
    priced = [row.line for rows in untitled for row in rows if sheet.code(row, "price")]
    sheet.report.warnings += unread_columns.untitled_prices(sheet, priced)
    offers = Offers(sheet, row_ids=all(_ids_differ(sheet, rows) for rows in families))
    return sheet.listings(families, partial(_listing, sheet, offers, paths_of, Counter()))


def _ids_differ(sheet: Sheet, rows: list[Record]) -> bool:
    """Whether no two variants of a product share an id."""
    offers = {
        (sheet.identifier(row, "id"), sheet.code(row, "sku"), str(sheet.cells(row, "options")))
        for row in rows
    }
    ids = [own for own, *_ in offers if own]
    return len(ids) == len(set(ids))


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
    return _parent_id(sheet, row) or id_of(sheet, row)


def _families(sheet: Sheet, rows: list[Record]) -> list[list[Record]]:
    """Rows under one id are variants if something says so. Otherwise they are namesakes or duplicates."""
    if len(rows) == 1 or any(_parent_id(sheet, row) for row in rows):
        return [rows]
    offers = {(sheet.code(row, "sku"), *map(str, sheet.cells(row, "options").values())) for row in rows}
    one_title = len({sheet.code(row, "title") for row in rows} - {""}) == 1
    if len(offers) > 1 and (one_title or all(sheet.cells(row, "options") for row in rows)):
        return [rows]
    if _stated_id(sheet, rows[0]) and _is_listed_again(sheet, rows):
        return [rows]
    return [[row] for row in rows]


def _is_listed_again(sheet: Sheet, rows: list[Record]) -> bool:
    """Whether the rows are one offer, written once for each of its categories."""
    roles = ("title", "sku", "options", *PRICE_ROLES)
    offers = {str([sheet.cells(row, role) for role in roles]) for row in rows}
    return len(offers) == 1 and len({str(paths_in_columns(sheet, row)) for row in rows}) > 1


def _listing(
    sheet: Sheet, offers: Offers, paths_of: Paths, namesakes: Counter[str], rows: list[Record]
) -> Listing:
    product_id = _product_id(sheet, rows[0])
    if product_id and not _stated_id(sheet, rows[0]):
        namesakes[product_id] += 1
        product_id += f"~{namesakes[product_id]}" if namesakes[product_id] > 1 else ""
    parent = _parent(sheet, rows)
    sold = published_rows(sheet, [row for row in rows if row is not parent])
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
        paths=[path for row in ([head] if is_family else [head, *sold]) for path in paths_of(sheet, row)],
        details={name: text for name, text in details.items() if name not in varying},
    )
    if not parent and len({sheet.code(row, "title") for row in sold} - {""}) > 1:
        listing.product.title = shared_title([sheet.text(row, "title") for row in sold], variants)
    return listing


def _parent(sheet: Sheet, rows: list[Record]) -> Record | None:
    """The row that the others name as their parent: it describes the product and is not itself for sale."""
    parents = [row for row in rows if not _parent_id(sheet, row)]
    return parents[0] if 0 < len(parents) < len(rows) else None


def _variants(sheet: Sheet, offers: Offers, rows: list[Record], parent: Record | None) -> list[Variant]:
    variants = [offers.variant(row, own) for row, own in zip(rows, options_of(sheet, rows), strict=True)]
    if parent:
        usual = offers.variant(parent, {})
        for variant in variants:
            if variant.price is None:
                variant.price, variant.regular_price = usual.price, usual.regular_price
    return distinct_variants(sheet, zip(rows, variants, strict=True))


FORMAT = Format("", COLUMNS, lambda table: True, read)
