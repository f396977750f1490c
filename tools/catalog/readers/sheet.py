"""A table held in memory, whose cells are asked for by role. Rows of one product may lie anywhere in it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

from tools.catalog.full_width import narrowed
from tools.catalog.readers.column_roles import assign_roles, listed, no_title_column, shop_file_lines
from tools.catalog.readers.column_uses import use_in_roles
from tools.catalog.readers.control_characters import CONTROLS
from tools.catalog.readers.details import details_of, is_internal, label_of
from tools.catalog.readers.flags import is_flag_column, sale_mark, strict_flag_of
from tools.catalog.readers.markup import plain
from tools.catalog.readers.table import HeadingsByRole, Listing, Record, Table, key_of
from tools.catalog.readers.values import BadRow, in_quotes, structure_of, text_of
from tools.catalog.report import ColumnUse, ImportReport
from tools.catalog.shop import Shop
from tools.errors import CatalogError

# Exports put an apostrophe before what a spreadsheet would take for a number or a formula.
_GUARD = re.compile(r"^'(?=[-+=@]|\d\S*$)")
_INVISIBLE = re.compile(rf"{CONTROLS.pattern}|[\u200b\ufeff]")
_WHOLE_NUMBER = re.compile(r"^(\d+)\.0$")
_BLANK: tuple[Any, ...] = (None, "", [], {})
_ENOUGH_TO_JUDGE = 10
_MAX_KEYWORD_LENGTH = 40
_MOSTLY = 0.75
NOT_PUBLISHED = "not published"


class Sheet:
    def __init__(self, table: Table, columns: HeadingsByRole, shop: Shop, report: ImportReport) -> None:
        self.shop = shop
        self.report = report
        self.is_grid = table.headings_are_complete
        self.roles: dict[str, list[str]] = {}
        self.detail_labels: dict[str, str] = {}
        self.headings = {key_of(heading): narrowed(heading) for heading in table.headings}
        if table.headings_are_complete:
            # Before the rows too, so that a large file that is no catalog is refused at once.
            self._assign(columns)
        self.rows = [self._keyed(record) for record in table.records]
        self._assign(columns)
        self.filled = {key for row in self.rows for key in row.fields}
        self._doubts: Counter[str] = Counter()
        self._first_doubts: dict[str, str] = {}

    def has(self, role: str) -> bool:
        return bool(self.roles.get(role))

    def named(self, role: str) -> list[str]:
        """The headings of the columns in this role that hold anything."""
        return [self.headings[key] for key in self.roles.get(role, ()) if key in self.filled]

    def spare(self) -> dict[str, str]:
        """The headings of the columns that play no role, by key."""
        used = {key for keys in self.roles.values() for key in keys}
        return {key: heading for key, heading in self.headings.items() if key not in used}

    def claim(self, role: str, keys: Iterable[str]) -> None:
        """Give a role to columns that are known by a pattern or by what they hold."""
        for key in list(keys):
            self.roles.setdefault(role, []).append(key)
            self.detail_labels.pop(key, None)

    def release(self, key: str) -> None:
        """Take its roles from a column whose heading misled."""
        self.roles = {role: [own for own in keys if own != key] for role, keys in self.roles.items()}
        self.detail_labels.pop(key, None)

    def put(self, row: Record, role: str, value: Any) -> None:
        """Replace what the row says in this role with what a format has worked out."""
        keys = self.roles.setdefault(role, [])
        # The space keeps this key apart from those of headings, which never have one.
        own = f" {role}"
        if own not in keys:
            keys.append(own)
        for key in keys:
            row.fields.pop(key, None)
        if value not in _BLANK:
            row.fields[own] = value

    def cells(self, row: Record, role: str) -> dict[str, Any]:
        """The row's filled cells in this role, by heading."""
        keys = (key for key in self.roles.get(role, ()) if key in row.fields)
        return {self.headings.get(key, role): row.fields[key] for key in keys}

    def value(self, row: Record, role: str) -> Any:
        for key in self.roles.get(role, ()):
            if key in row.fields:
                return row.fields[key]
        return None

    def code(self, row: Record, role: str) -> str:
        """An SKU, flag or other value as it is written."""
        return text_of(self.value(row, role))

    def keyword(self, row: Record, role: str) -> str:
        """A word of a shop system's own, whatever its letter case and punctuation."""
        return key_of(unicodedata.normalize("NFKC", self.code(row, role)[:_MAX_KEYWORD_LENGTH]))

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
                details |= {label_of(self.detail_labels[key]): "yes"} if strict_flag_of(value) else {}
            elif key in self.detail_labels:
                details |= details_of(self.detail_labels[key], value)
        return details

    def flags(self, row: Record) -> dict[str, bool]:
        """The row's answers in those detail columns that hold only yes and no."""
        answers = {key: strict_flag_of(row.fields.get(key)) for key in self._flag_keys}
        flags = {label_of(self.detail_labels[key]): yes for key, yes in answers.items() if yes is not None}
        return flags | sale_mark({key: row.fields.get(key) for key in self._spare_keys})

    def column(self, key: str) -> Iterator[Any]:
        return (row.fields[key] for row in self.rows if key in row.fields)

    @cached_property
    def _spare_keys(self) -> list[str]:
        return list(self.spare())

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
        count = sold_out = 0
        for rows in groups:
            try:
                listing = build(rows)
            except BadRow as problem:
                self.report.skip(rows[0].line, str(problem))
                continue
            count, sold_out = count + 1, sold_out + (not listing.product.available)
            if listing.product.price == 0:
                self.doubt(rows[0], "Products whose price is 0, and is quoted so", listing.product.title)
            yield listing
        self._check_totals(count, sold_out)
        self.report.columns = [self._use(key) for key in self.headings]
        for doubt, count in self._doubts.items():
            self.report.warnings.append(f"{doubt}: {count:,} (the first is {self._first_doubts[doubt]}).")

    def doubt(self, row: Record, kind: str, text: str) -> None:
        """Note a cell that could not be taken at its word. Each kind gives one warning."""
        self._doubts[kind] += 1
        self._first_doubts.setdefault(kind, f"{in_quotes(text)} on line {row.line}")

    def _check_totals(self, count: int, sold_out: int) -> None:
        """A column that withdraws nearly everything is seldom kept up by the shop."""
        deciding = [heading for role in ("enabled", "published", "hidden") for heading in self.named(role)]
        if not count and deciding and {row.reason for row in self.report.skipped} == {NOT_PUBLISHED}:
            advice = shop_file_lines("[columns]", f"ignore = [{listed(deciding)}]")
            raise CatalogError(
                f"no product is published, going by {listed(deciding)}. To list them all, {advice}"
            )
        if count >= _ENOUGH_TO_JUDGE and sold_out > count * _MOSTLY and (stock := self.named("stock")):
            advice = shop_file_lines("[columns]", f"ignore = [{listed(stock)}]")
            self.report.warnings.append(
                f"{sold_out:,} of {count:,} products are sold out, going by {listed(stock)}. "
                f"If you do not count your stock there, {advice}"
            )

    def _use(self, key: str) -> ColumnUse:
        heading = self.headings[key]
        if key not in self.filled:
            return ColumnUse(heading=heading, use="empty", shown=False)
        if key in self._flag_keys:
            return ColumnUse(heading=heading, use="yes or no", shown=True)
        if leaders := {role: self.named(role)[0] for role, keys in self.roles.items() if key in keys}:
            return use_in_roles(heading, leaders)
        shown = key in self.detail_labels
        return ColumnUse(heading=heading, use="detail" if shown else "left out as internal", shown=shown)

    def _assign(self, columns: HeadingsByRole) -> None:
        self.roles = assign_roles(columns, self.headings, self.shop)
        if not self.has("title"):
            raise no_title_column(list(self.headings.values()))
        self.detail_labels = {
            key: heading for key, heading in self.spare().items() if not is_internal(heading)
        }
        self.detail_labels |= {key: self.headings[key] for key in self.roles.get("details", ())}

    def _keyed(self, record: Record) -> Record:
        cells = {}
        for heading, value in record.fields.items():
            key = key_of(heading)
            self.headings.setdefault(key, narrowed(heading))
            cell = _cleaned(value) if isinstance(value, str) else value
            if cell not in _BLANK:
                cells[key] = cell
        return Record(record.line, cells)


def _cleaned(text: str) -> str:
    text = unicodedata.normalize("NFC", text if text.isprintable() else _INVISIBLE.sub("", text))
    return _GUARD.sub("", text.strip())
