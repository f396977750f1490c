"""Google Merchant feeds, as XML or as a table. Items that share an item_group_id are one product."""

import re
from collections.abc import Callable
from datetime import date
from typing import Any

from tools.catalog.readers.categories import category_path
from tools.catalog.readers.column_roles import bare_key
from tools.catalog.readers.formats import common_columns
from tools.catalog.readers.formats.generic import declared, paths_in_columns
from tools.catalog.readers.sheet import Sheet
from tools.catalog.readers.table import HeadingsByRole, Record, Table
from tools.catalog.readers.values import as_list, days_of


def _repeated(heading: str) -> tuple[str, ...]:
    """A table may give a repeated attribute a column for each value."""
    return heading, *(f"{heading} {number}" for number in range(2, 31))


COLUMNS: HeadingsByRole = {
    **common_columns.COLUMNS,
    "sku": ("sku", "id"),
    "group": ("item_group_id",),
    "title": (*common_columns.COLUMNS["title"], "structured_title"),
    "description": ("description", "summary", "structured_description"),
    "bullets": _repeated("product_highlight"),
    "category": (*_repeated("product_type"), "google_product_category", "category"),
    "kind": (),
    "sale_period": ("sale_price_effective_date",),
    "expiry": ("expiration_date",),
    "details": _repeated("product_detail"),
}
_HOUSEKEEPING = (
    r"custom|ads|adwords|displayads|shoppingads|identifier|excluded|included|promotion|unitpricing|"
    r"m(?:in|ax)handling|transit|pickup|loyalty|installment|subscription|adult|returnpolicy|returnaddress|"
    r"pause|externalseller|sellongoogle|storecode|shipsfrom|feedlabel|contentlanguage|targetcountry|channel"
)
_SOURCE_NOTE = re.compile(
    r'(?:default|trained_algorithmic_media)?:\s*(?:"(.*)"|(.*))', re.DOTALL | re.IGNORECASE
)
_QUOTED_COMMA = re.compile(r'"\s*,\s*"?|,\s*"')
# A comma within one value ought to be quoted, but seldom is: prose goes on in lower case after a space.
_NEXT_HIGHLIGHT = re.compile(r"(?<!\d),(?=\S)|,(?=[^\s\d])|, (?=[A-Z])")
_NEXT_DETAIL = re.compile(r",(?=[^,:]*:[^,:]*:)")


def recognises(table: Table) -> bool:
    feed_like = table.has("link") and table.has("availability")
    own_headings = table.has("image_link", "item_group_id", "google_product_category")
    titled = table.has("title") or "structuredtitle" in map(bare_key, table.headings)
    return table.has("id") and titled and (feed_like or own_headings)


def _prepare(sheet: Sheet) -> None:
    sheet.rows = [row for row in sheet.rows if not _has_expired(sheet, row)]
    readers: dict[str, Callable[[str], Any]] = {"structured": _content}
    # XML and JSON repeat the element; a table puts all the values in one cell.
    if sheet.is_grid:
        readers |= {"producthighlight": _highlights, "productdetail": _details, "producttype": _types}
    for key in sheet.headings:
        for reader in (reader for start, reader in readers.items() if key.startswith(start)):
            for row in sheet.rows:
                if isinstance(row.fields.get(key), str):
                    row.fields[key] = reader(row.fields[key])


def _has_expired(sheet: Sheet, row: Record) -> bool:
    days = days_of(sheet.code(row, "expiry"))
    expired = bool(days) and max(days) < date.today()
    if expired:
        sheet.report.skip(row.line, f"expired on {max(days)}")
    return expired


def _content(text: str) -> str:
    found = _SOURCE_NOTE.fullmatch(text)
    return (found[1] or found[2] or "").replace('""', '"') if found else text


def _highlights(text: str) -> list[str]:
    quoted = re.search(r'"\s*,\s*"', text)
    return [
        part.strip('" ') if quoted else part
        for part in (_QUOTED_COMMA if quoted else _NEXT_HIGHLIGHT).split(text)
    ]


def _details(text: str) -> Any:
    """From `section:name:value`, where the section may be blank."""
    triples = [[part.strip('" ') for part in item.split(":", 2)] for item in _NEXT_DETAIL.split(text)]
    if any(len(parts) < 2 for parts in triples):
        return text
    return [{"name": parts[-2], "value": parts[-1]} for parts in triples]


def _types(text: str) -> list[str]:
    """At commas, except in a name such as `Food, Drink & Tobacco` that has no path on both sides."""
    parts = text.split(",")
    if all(">" in part for part in parts):
        return [part.strip('" ') for part in parts]
    return [part.strip('" ') for part in re.split(r'"\s*,\s*"|,(?! )', text)]


def _paths(sheet: Sheet, row: Record) -> list[list[str]]:
    keys = (key for key in sheet.roles["category"] if key.startswith("producttype") and key in row.fields)
    cells = (row.fields[key] for key in keys)
    paths = [category_path(kind) for cell in cells for kind in as_list(cell)]
    return paths if any(paths) else paths_in_columns(sheet, row)


FORMAT = declared(
    "Google Merchant", COLUMNS, recognises, housekeeping=_HOUSEKEEPING, prepare=_prepare, paths_of=_paths
)
