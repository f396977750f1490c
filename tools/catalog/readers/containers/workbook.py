"""Excel workbooks (.xlsx)."""

import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

import openpyxl

from tools.catalog.readers.column_roles import listed
from tools.catalog.readers.containers.grid import (
    HEADER_SEARCH_ROWS,
    Line,
    distinct_headings,
    find_header,
    records_under,
)
from tools.catalog.readers.file_limits import (
    MAX_COLUMNS,
    MAX_ROW,
    check_columns,
    check_unpacked,
    row_too_large,
)
from tools.catalog.readers.source import Source
from tools.catalog.readers.table import Record, Table
from tools.catalog.report import ImportReport
from tools.errors import CatalogError

MAX_SHEET_ROWS = 1_048_576


def read_workbook(source: Source, known_keys: frozenset[str], report: ImportReport) -> Table:
    try:
        _check_archive(source)
        # From the stream, since openpyxl would judge a path by its extension.
        with source.open() as stream, warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
            return _table(book.worksheets, source.size, known_keys, report)
    except (CatalogError, MemoryError):
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML parsers raise.
        raise CatalogError(f"the workbook is damaged ({type(error).__name__}). Save it again.") from error


def _check_archive(source: Source) -> None:
    with zipfile.ZipFile(source.path) as archive:
        # zipfile reads no more of a member than its stated size, so the sizes can be relied on.
        check_unpacked(sum(member.file_size for member in archive.infolist()), source.size)
        if not any(name.startswith("xl/") for name in archive.namelist()):
            raise CatalogError(
                "this zip file is not an Excel workbook. Unpack it, or save it as .xlsx or CSV."
            )


def _table(sheets: list[Any], packed: int, known_keys: frozenset[str], report: ImportReport) -> Table:
    """The sheet that looks most like a catalog, and those laid out like it (one for each department)."""
    headers = {
        sheet: find_header(islice(_lines(sheet, packed), HEADER_SEARCH_ROWS), known_keys)
        for sheet in sheets
        if sheet.sheet_state == "visible"
    }
    best = max(headers.values(), key=lambda header: header.score)
    headings: dict[str, None] = {}
    records: list[Record] = []
    unread = []
    for sheet, header in headers.items():
        if header is best or len(header.known & best.known) >= max(2, len(best.known) * 2 / 3):
            headings |= dict.fromkeys(filter(None, distinct_headings(header)))
            records += records_under(header, _lines(sheet, packed), report)
        elif header.headings:
            unread.append(sheet.title)
    if unread:
        report.warnings.append(f"Sheets that were not read, as their columns differ: {listed(unread)}.")
    return Table("xlsx", list(headings), records)


def _lines(sheet: Any, packed: int) -> Iterator[Line]:
    # The size that a sheet states of itself is often wrong.
    sheet.reset_dimensions()
    unpacked = 0
    for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
        if number > MAX_SHEET_ROWS:
            raise CatalogError(f"a sheet has more rows than the limit of {MAX_SHEET_ROWS:,}.")
        if any(cell is not None for cell in cells[MAX_COLUMNS:]):
            check_columns(len(cells))
        size = sum(len(cell) for cell in cells[:MAX_COLUMNS] if isinstance(cell, str))
        if size > MAX_ROW:
            raise row_too_large(number)
        # A workbook stores a repeated text once and empty cells not at all, so it can unpack further.
        unpacked += size + len(cells)
        check_unpacked(unpacked, packed)
        yield Line(number, cells[:MAX_COLUMNS])
