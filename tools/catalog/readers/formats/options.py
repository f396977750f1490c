"""Telling variants apart in tables that do not say how they differ."""

import re
from collections.abc import Iterator
from typing import Any

from tools.catalog.product import Variant
from tools.catalog.readers.details import label_of
from tools.catalog.readers.formats.common_columns import COLUMNS
from tools.catalog.readers.markup import plain
from tools.catalog.readers.sheet import Sheet
from tools.catalog.readers.table import Record, Table, key_of, table_of_records
from tools.catalog.readers.values import objects_in, text_of

_SEPARATORS = " -–—,/|:("
_VARIANT_KEYS = frozenset(map(key_of, COLUMNS["variants"]))
_NAMING_KEYS = frozenset(key_of(name) for role in ("id", "title") for name in COLUMNS[role])
_ID_KEYS = [key_of(name) for role in ("id", "sku", "slug") for name in COLUMNS[role]]
_GROUP_HEADING = COLUMNS["group"][0]


def options_of(sheet: Sheet, rows: list[Record]) -> list[dict[str, str]]:
    """Each row's option columns; and if those leave rows alike, the other details in which they differ."""
    options = [
        {label_of(name): plain(text_of(cell)) for name, cell in sheet.cells(row, "options").items()}
        for row in rows
    ]
    if _all_differ(options):
        return options
    details = [sheet.details(row) for row in rows]
    common = set.intersection(*(set(own.items()) for own in details))
    for own, row_details in zip(options, details, strict=True):
        own.update(item for item in row_details.items() if item not in common)
    titles = [sheet.text(row, "title") for row in rows]
    if not _all_differ(options) and len(set(titles)) > 1:
        for own, title in zip(options, titles, strict=True):
            own["Variant"] = title
    return options


def shared_title(titles: list[str], variants: list[Variant]) -> str:
    """`Rain Shell` from `Rain Shell - Blue, M` and `Rain Shell - Red, L`."""
    first, *others = [title.split() for title in titles if title]
    everywhere = set(map(_bare, first)).intersection(*(map(_bare, words) for words in others))
    own_options = {word for value in variants[0].options.values() for word in map(_bare, value.split())}
    differing = set(map(_bare, first)) - everywhere
    kept = [word for word in first if _bare(word) not in differing & own_options]
    return re.sub(r"(?: [-–—/|])+(?= [-–—/|] )", "", " ".join(kept)).strip(_SEPARATORS) or " ".join(first)


def with_nested_variants(table: Table) -> Table:
    """Gives each object in a record's `variants` a row of its own, with its parent's other fields."""
    return table_of_records(table.container, (row for record in table.records for row in _spread(record)))


def _spread(record: Record) -> Iterator[Record]:
    fields = record.fields
    variants = [item for name in fields if key_of(name) in _VARIANT_KEYS for item in objects_in(fields[name])]
    if not variants:
        yield record
        return
    inherited = {name: value for name, value in fields.items() if key_of(name) not in _VARIANT_KEYS}
    by_key = {key_of(name): text_of(value) for name, value in inherited.items() if key_of(name) in _ID_KEYS}
    parent_id = next((by_key[key] for key in _ID_KEYS if by_key.get(key)), "")
    for variant in variants:
        own = {name: value for name, value in variant.items() if key_of(name) not in _NAMING_KEYS}
        options: Any = own.pop("options", None)
        named = (
            options if isinstance(options, dict) else {"Variant": variant.get("title") or variant.get("name")}
        )
        yield Record(record.line, inherited | own | named | {_GROUP_HEADING: parent_id})


def _all_differ(options: list[dict[str, str]]) -> bool:
    return len({tuple(own.items()) for own in options}) == len(options)


def _bare(word: str) -> str:
    return word.strip(f"{_SEPARATORS})").casefold()
