"""Tables in which one column says whether a row is a product, a variant of one, or a picture."""

import re
from collections.abc import Callable

from tools.catalog.readers.assembly import runs
from tools.catalog.readers.column_roles import listed, setting
from tools.catalog.readers.sheet import Sheet
from tools.catalog.readers.table import Record, key_of
from tools.catalog.readers.values import text_of

_PRODUCTS = frozenset(
    {"product", "item", "simple", "variable", "configurable", "parent", "master", "standalone", "grouped",
     "bundle"}
)  # fmt: skip
_PLAINLY_VARIANTS = frozenset({"variant", "variation", "productvariant"})
_VARIANTS = _PLAINLY_VARIANTS | {"sku", "child", "option", "combination"}
_PICTURES = frozenset({"image", "media", "photo", "video"})
_TYPES = _PRODUCTS | _VARIANTS | _PICTURES
_TYPE_HEADING = re.compile(r"type|kind|row|record|level|parentage|^item$")


def fold_typed_rows(sheet: Sheet, id_of: Callable[[Record], str]) -> None:
    """Make each variant's row name its parent, and hand each picture to its product."""
    key = _type_column(sheet)
    if key is None:
        return
    sheet.release(key)
    sheet.claim("row_type", [key])
    heads = {id_of(row): row for row in sheet.rows if _is_product(sheet, row)}
    others = [row for row in sheet.rows if not _is_product(sheet, row)]
    if all(id_of(row) in heads or sheet.code(row, "group") for row in others):
        pairs = [(heads.get(id_of(row)), row) for row in others]
    else:
        pairs = [
            (head, row) for head, *rows in runs(sheet, lambda row: _is_product(sheet, row)) for row in rows
        ]
        heading = sheet.headings[key]
        sheet.report.warnings.append(
            f"Rows that {listed([heading])} marks as variants or pictures were joined to the product "
            f"above them. If each is a product of its own, {setting('details', heading)}"
        )
    for head, row in pairs:
        if head and sheet.keyword(row, "row_type") in _VARIANTS and not sheet.code(row, "group"):
            sheet.put(row, "group", id_of(head))
        elif head and not sheet.value(head, "image"):
            sheet.put(head, "image", sheet.value(row, "image"))
    variants = (row for _, row in pairs if sheet.keyword(row, "row_type") in _VARIANTS)
    kept = [*(row for row in sheet.rows if _is_product(sheet, row)), *variants]
    sheet.rows = sorted(kept, key=lambda row: row.line)


def _type_column(sheet: Sheet) -> str | None:
    told = {key for role in sheet.shop.columns for key in sheet.roles[role]}
    for key in sheet.headings:
        if key in told or not all(key_of(text_of(cell)[:40]) in _TYPES for cell in sheet.column(key)):
            continue
        types = [(key_of(text_of(row.fields.get(key))), row) for row in sheet.rows]
        found = {kind for kind, _ in types}
        # A shop may sell videos, or shirts for parent and child.
        sold = any(kind in _PICTURES and sheet.code(row, "price") for kind, row in types)
        plain = found & _PLAINLY_VARIANTS or (found & (_VARIANTS | _PICTURES) and _TYPE_HEADING.search(key))
        if found & _PRODUCTS and plain and not sold:
            return key
    return None


def _is_product(sheet: Sheet, row: Record) -> bool:
    return sheet.keyword(row, "row_type") not in _VARIANTS | _PICTURES
