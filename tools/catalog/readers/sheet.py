"""A table held in memory, whose cells are asked for by role. Rows of one product may lie anywhere in it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

from tools.catalog.readers.columns import assign_roles, no_title_column
from tools.catalog.readers.details import details_of, is_internal, label_of
from tools.catalog.readers.flags import answer_of, is_flag_column
from tools.catalog.readers.markup import plain
from tools.catalog.readers.table import Columns, Listing, Record, Table, key_of
from tools.catalog.readers.values import BadRow, shown, structure_of, text_of
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop

# Exports put an apostrophe before what a spreadsheet would take for a number or a formula.
_GUARD = re.compile(r"^'(?=[-+=@]|\d\S*$)")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_WHOLE_NUMBER = re.compile(r"^(\d+)\.0$")


class Sheet:
    def __init__(self, table: Table, columns: Columns, shop: Shop, report: ImportReport) -> None:
        self.shop = shop
        self.report = report
        self.detail_labels: dict[str, str] = {}
        self.headings = {key_of(heading): heading for heading in table.headings}
        if table.headings_are_complete:
            # Before the rows too, so that a large file that is no catalog is refused at once.
            self._assign(columns)
        self.rows = [self._keyed(record) for record in table.records]
        self._assign(columns)
        self._doubts: Counter[str] = Counter()
        self._first_doubts: dict[str, str] = {}

    def has(self, role: str) -> bool:
        return bool(self.roles.get(role))

    def cells(self, row: Record, role: str) -> dict[str, Any]:
        """The row's filled cells in this role, by heading."""
        return {self.headings[key]: row.fields[key] for key in self.roles.get(role, ()) if key in row.fields}

    def value(self, row: Record, role: str) -> Any:
        for key in self.roles.get(role, ()):
            if key in row.fields:
                return row.fields[key]
        return None

    def code(self, row: Record, role: str) -> str:
        """An SKU, flag or other value as it is written."""
        return text_of(self.value(row, role))

    def identifier(self, row: Record, role: str) -> str:
        """Data tools turn the id 20 into 20.0 when its column has gaps."""
        return _WHOLE_NUMBER.sub(r"\1", self.code(row, role))

    def text(self, row: Record, role: str) -> str:
        value = structure_of(self.value(row, role))
        if isinstance(value, dict) and "name" in value:
            return plain(text_of(value["name"]))
        return " ".join(plain(self.code(row, role)).split())

    def details(self, row: Record) -> dict[str, str]:
        """The columns in the `details` role, and all without a role that are not internal."""
        details: dict[str, str] = {}
        for key, value in row.fields.items():
            if key in self._flag_keys:
                details |= {label_of(self.detail_labels[key]): "yes"} if answer_of(value) else {}
            elif key in self.detail_labels:
                details |= details_of(self.detail_labels[key], value)
        return details

    def flags(self, row: Record) -> dict[str, bool]:
        """The row's answers in those detail columns that hold only yes and no."""
        answers = {key: answer_of(row.fields.get(key)) for key in self._flag_keys}
        return {label_of(self.detail_labels[key]): yes for key, yes in answers.items() if yes is not None}

    def column(self, key: str) -> Iterator[Any]:
        return (row.fields[key] for row in self.rows if key in row.fields)

    @cached_property
    def _flag_keys(self) -> list[str]:
        return [key for key, label in self.detail_labels.items() if is_flag_column(label, self.column(key))]

    def drop_details(self, keys: re.Pattern[str]) -> None:
        """Leave out a shop system's own settings, unless the shop file asks for them."""
        wanted = self.roles.get("details", [])
        labels = self.detail_labels.items()
        self.detail_labels = {key: label for key, label in labels if key in wanted or not keys.match(key)}

    def listings(
        self, groups: Iterable[list[Record]], build: Callable[[list[Record]], Listing]
    ) -> Iterator[Listing]:
        """A product from each group of rows that makes one."""
        for rows in groups:
            try:
                yield build(rows)
            except BadRow as problem:
                self.report.skip(rows[0].line, str(problem))
        for doubt, count in self._doubts.items():
            self.report.warnings.append(f"{doubt}: {count:,} (the first is {self._first_doubts[doubt]}).")

    def doubt(self, row: Record, kind: str, text: str) -> None:
        """Note a cell that could not be taken at its word. Each kind gives one warning."""
        self._doubts[kind] += 1
        self._first_doubts.setdefault(kind, f"{shown(text)} on line {row.line}")

    def _assign(self, columns: Columns) -> None:
        self.roles = assign_roles(columns, self.headings, self.shop)
        if not self.has("title"):
            raise no_title_column(list(self.headings.values()))
        used = {key for keys in self.roles.values() for key in keys}
        spare = {key: heading for key, heading in self.headings.items() if key not in used}
        self.internal_headings = [heading for heading in spare.values() if is_internal(heading)]
        self.detail_labels = {key: heading for key, heading in spare.items() if not is_internal(heading)}
        self.detail_labels |= {key: self.headings[key] for key in self.roles.get("details", ())}

    def _keyed(self, record: Record) -> Record:
        cells = {}
        for heading, value in record.fields.items():
            key = key_of(heading)
            self.headings.setdefault(key, heading)
            cell = _cleaned(value) if isinstance(value, str) else value
            if cell not in (None, "", [], {}):
                cells[key] = cell
        return Record(record.line, cells)


def _cleaned(text: str) -> str:
    text = unicodedata.normalize("NFC", text if text.isprintable() else _INVISIBLE.sub("", text))
    return _GUARD.sub("", text.strip())
