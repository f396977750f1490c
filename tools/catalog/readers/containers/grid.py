"""Rows of cells under a header, as CSV files and spreadsheets both have them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from tools.catalog.readers.column_roles import bare_key
from tools.catalog.readers.file_limits import MAX_COLUMNS, check_columns
from tools.catalog.readers.table import Record, key_of
from tools.catalog.readers.values import text_of
from tools.catalog.report import ImportReport

HEADER_SEARCH_ROWS = 50
_MAX_HEADING_LENGTH = 200
_TOTALS = frozenset({"total", "totals", "subtotal", "grand total", "sum", "summe", "gesamt"})


class Line(NamedTuple):
    number: int
    cells: Sequence[Any]


class Header(NamedTuple):
    known: frozenset[str]
    line: int
    headings: list[str]

    @property
    def score(self) -> tuple[int, int]:
        return len(self.known), sum(map(bool, self.headings))


def find_header(lines: Iterable[Line], known_keys: frozenset[str]) -> Header:
    """The first row with the most known headings, since titles and notes may stand above it."""
    best = Header(frozenset(), 0, [])
    for line in lines:
        headings = [text_of(cell)[:_MAX_HEADING_LENGTH] for cell in line.cells[: MAX_COLUMNS + 1]]
        keys = {key for heading in headings for key in (key_of(heading), bare_key(heading))}
        header = Header(known_keys & keys, line.number, headings)
        if len(header.known) > len(best.known) or (not best.known and header.score > best.score):
            best = header
    return best


def distinct_headings(header: Header) -> list[str]:
    """A repeated heading is numbered, so that neither column is lost."""
    check_columns(len(header.headings))
    seen: Counter[str] = Counter()
    headings = []
    for heading in header.headings:
        seen[key_of(heading)] += 1
        count = seen[key_of(heading)]
        headings.append(f"{heading} {count}" if heading and count > 1 else heading)
    return headings


def _is_total(cells: Sequence[Any]) -> bool:
    """A label such as `Total`, with nothing beside it but numbers."""
    label, *others = filter(None, map(text_of, cells))
    return label.casefold().rstrip(":") in _TOTALS and not any(text[0].isalpha() for text in others)


def records_under(header: Header, lines: Iterable[Line], report: ImportReport) -> Iterator[Record]:
    headings = distinct_headings(header)
    for number, cells in lines:
        if number <= header.line or not any(map(text_of, cells)):
            continue
        if all(text_of(cell) == heading for cell, heading in zip(cells, header.headings, strict=False)):
            continue
        if _is_total(cells):
            report.skip(number, "a row of totals")
        elif any(map(text_of, cells[len(headings) :])):
            report.skip(number, f"{len(cells)} cells under {len(headings)} headings (is a quote missing?)")
        else:
            yield Record(number, {name: cell for name, cell in zip(headings, cells, strict=False) if name})
