"""Telling variants apart in tables that do not say how they differ."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import Any

from tools.catalog.product import Variant
from tools.catalog.readers.details import label_of
from tools.catalog.readers.formats.common_columns import COLUMNS
from tools.catalog.readers.markup import plain
from tools.catalog.readers.sheet import Sheet
from tools.catalog.readers.table import Record, Table, key_of, table_of_records
from tools.catalog.readers.values import objects_in, slug_of, text_of

_SEPARATORS = " -–—,/|:("


def options_of(sheet: Sheet, rows: list[Record]) -> list[dict[str, str]]:
    """Each row's option columns; and if those leave rows alike, the other details in which they differ."""
    options = [_stated_options(sheet, row) for row in rows]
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
    differing = set(map(_bare, first)) - everywhere
    # An option goes whole, though all variants share the "x" and the "cm" of "120 x 170 cm".
    options = [set(map(_bare, value.split())) for value in variants[0].options.values()]
    going = {word for option in options if option & differing for word in option}
    start = next((place for place, word in enumerate(first) if _bare(word) in differing), 0)
    kept = [word for place, word in enumerate(first) if place < start or _bare(word) not in going]
    return re.sub(r"(?: [-–—/|])+(?= [-–—/|] )", "", " ".join(kept)).strip(_SEPARATORS) or " ".join(first)


def with_nested_variants(table: Table) -> Table:
    """Gives each object in a record's `variants` a row of its own, which names the record as its parent."""
    return table_of_records(table.container, (row for record in table.records for row in _spread(record)))


def _stated_options(sheet: Sheet, row: Record) -> dict[str, str]:
    options: dict[str, Any] = {}
    for heading, cell in sheet.cells(row, "options").items():
        # A format that packs several options into one cell has unpacked them.
        options |= cell if heading == "options" and isinstance(cell, dict) else {heading: cell}
    return {label_of(name): plain(text_of(value)) for name, value in options.items()}


def _spread(record: Record) -> Iterator[Record]:
    line, fields = record
    by_key = {key_of(name): value for name, value in fields.items()}
    variants = [item for key in _keys("variants") for item in objects_in(by_key.get(key))]
    if not variants:
        yield record
        return
    names = (text_of(by_key.get(key)) for key in _keys("id", "sku"))
    titles = (slug_of(text_of(by_key.get(key))) for key in _keys("title"))
    parent_id = next(filter(None, chain(names, titles)), "")
    yield Record(line, fields | {"id": parent_id})
    for variant in variants:
        own = {name: value for name, value in variant.items() if key_of(name) not in _keys("id")}
        own_id = {COLUMNS["variant_id"][0]: variant["id"]} if "id" in variant else {}
        yield Record(line, own_id | own | {COLUMNS["group"][0]: parent_id})


@cache
def _keys(*roles: str) -> list[str]:
    return [key_of(name) for role in roles for name in COLUMNS[role]]


def _all_differ(options: list[dict[str, str]]) -> bool:
    return len({tuple(own.items()) for own in options}) == len(options)


def _bare(word: str) -> str:
    return word.strip(f"{_SEPARATORS})").casefold()
