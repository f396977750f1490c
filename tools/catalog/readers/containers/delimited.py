"""CSV and TSV, as shop systems and spreadsheets write them."""

import csv
from collections.abc import Iterable, Iterator
from itertools import islice

from tools.catalog.readers.containers.csv_rows import Rows
from tools.catalog.readers.containers.grid import (
    HEADER_SEARCH_ROWS,
    Header,
    Line,
    distinct_headings,
    find_header,
    records_under,
)
from tools.catalog.readers.file_limits import MAX_ROW, MB
from tools.catalog.readers.source import Source
from tools.catalog.readers.table import Table
from tools.catalog.report import ImportReport
from tools.errors import CatalogError

DELIMITERS = (",", ";", "\t", "|")
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_SAMPLE_SIZE = 8 * MB
_HEADER_SEARCH_LENGTH = 64_000
_SAVE_AGAIN = 'Save it again as "CSV UTF-8".'


def read_delimited(source: Source, known_keys: frozenset[str], report: ImportReport) -> Table:
    import chardet

    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW))
    detected = chardet.detect(source.head(_SAMPLE_SIZE), max_bytes=_SAMPLE_SIZE, include_encodings=ENCODINGS)
    encoding = (detected["encoding"] or "ascii").replace("ascii", "utf-8")
    if not encoding.lower().startswith("utf"):
        report.warnings.append(f"The file was read as {encoding}. Do its letters look wrong? {_SAVE_AGAIN}")

    top = [line[:_HEADER_SEARCH_LENGTH] for line in islice(_text(source, encoding), HEADER_SEARCH_ROWS)]
    headers = {mark: find_header(_first_lines(top, mark), known_keys) for mark in DELIMITERS}
    delimiter = max(headers, key=lambda mark: headers[mark].score)
    header = headers[delimiter]
    rows = Rows(
        islice(_text(source, encoding), header.line, None), header.line + 1, delimiter, len(header.headings)
    )
    lines = _checked_for_width(rows.read(report), header, report)
    return Table(
        "TSV" if delimiter == "\t" else "CSV",
        list(filter(None, distinct_headings(header))),
        records_under(header, lines, report),
    )


def _text(source: Source, encoding: str) -> Iterator[str]:
    try:
        yield from source.lines(encoding)
    except UnicodeError:
        raise CatalogError(
            f"this is not a catalog, or not {encoding} text throughout. {_SAVE_AGAIN}"
        ) from None


def _first_lines(texts: list[str], delimiter: str) -> Iterator[Line]:
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True)
    for cells in reader:
        yield Line(reader.line_num, cells)


def _checked_for_width(lines: Iterable[Line], header: Header, report: ImportReport) -> Iterator[Line]:
    """Some programs drop the empty cells at a row's end, so a short row is read, with a warning."""
    width = max((place for place, heading in enumerate(header.headings, 1) if heading), default=0)
    short = []
    for line in lines:
        if len(line.cells) < width and any(cell.strip() for cell in line.cells):
            if len(line.cells) == 1 and width > 2:
                report.skip(line.number, f"1 cell under {width} headings")
                continue
            short.append(line.number)
        yield line
    if short:
        report.warnings.append(f"Rows with fewer cells than headings: {len(short):,} (from line {short[0]}).")
