"""JSON Lines, which is streamed, and JSON documents."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import Any

from pydantic_core import from_json

from tools.catalog.readers.file_limits import MAX_DOCUMENT, MAX_NESTING, MAX_ROW, MB
from tools.catalog.readers.source import Source
from tools.catalog.readers.table import Record, Table, table_of_records
from tools.catalog.report import ImportReport
from tools.errors import CatalogError

_SNIFFED_LINES = 50
_WRAPPERS = ("products", "product", "items", "data", "results", "catalog")
_PRODUCT_FIELDS = frozenset({"parent_asin", "price", "sku", "variants"})


def is_json_lines(source: Source, encoding: str) -> bool:
    """Whether a line near the top is a whole object with no array around it. The first may be broken."""
    for size in (MB // 16, MAX_ROW):
        lines = (
            source.head(size).decode(encoding, "replace").replace("\r", "\n").split("\n", 4 * _SNIFFED_LINES)
        )
        filled = [text for line in lines if (text := line.strip())]
        if len(filled) > 1:
            break
    for line, following in islice(pairwise([*filled, ""]), _SNIFFED_LINES):
        if line.startswith("{") and not following.startswith(("]", "}", ",")) and _is_object(line):
            return len(filled) > 1
    return False


def read_json_lines(source: Source, encoding: str, report: ImportReport) -> Table:
    # Bad bytes become surrogates, which the parser refuses: they cost one row and not the file.
    values = _parsed_lines(source.lines(encoding, "surrogateescape"), report)
    return table_of_records("JSON Lines", _objects(values, report))


def read_json(source: Source, encoding: str, report: ImportReport) -> Table:
    with source.open() as stream:
        data = bytearray()
        while chunk := stream.read(MB):
            data += chunk
            if len(data) > MAX_DOCUMENT:
                raise CatalogError(f"a JSON document may hold {MAX_DOCUMENT // MB:,} MB. Use JSON Lines.")
    try:
        document = from_json(data.decode(encoding))
    except ValueError as error:
        raise CatalogError(f"{_complaint(error)}.") from None
    return table_of_records("JSON", _objects(enumerate(_items(document), 1), report))


def _is_object(line: str) -> bool:
    try:
        return bool(from_json(line))
    except ValueError:
        return False


def _parsed_lines(lines: Iterable[str], report: ImportReport) -> Iterator[tuple[int, Any]]:
    try:
        for number, line in enumerate(lines, 1):
            if line.isspace():
                continue
            try:
                yield number, from_json(line.rstrip().removeprefix("\ufeff"))
            except TypeError:
                report.skip(number, "not UTF-8 text")
            except ValueError as error:
                report.skip(number, _complaint(error).replace("line 1 ", ""))
    except UnicodeError:
        raise CatalogError("the file's text is damaged. Save it again as UTF-8.") from None


def _complaint(error: ValueError) -> str:
    if isinstance(error, UnicodeError):
        return "not UTF-8 text, which JSON must be"
    if "recursion limit" in str(error):
        return f"the JSON is nested deeper than the limit of {MAX_NESTING} levels"
    return f"not valid JSON ({error})"


def _objects(values: Iterable[tuple[int, Any]], report: ImportReport) -> Iterator[Record]:
    for number, value in values:
        if isinstance(value, dict):
            yield Record(number, value)
        else:
            report.skip(number, "not a JSON object")


def _items(document: Any) -> list[Any]:
    """The products, from a bare array, from inside a wrapper, or from an object keyed by id."""
    if isinstance(document, list):
        return document
    if not _PRODUCT_FIELDS.isdisjoint(document):
        return [document]
    for name in _WRAPPERS:
        if isinstance(document.get(name), list | dict):
            return _items(document[name])
    values = list(document.values())
    if values and all(isinstance(value, dict) for value in values):
        return [{"id": key, **value} for key, value in document.items()]
    arrays = [value for value in values if isinstance(value, list) and value and isinstance(value[0], dict)]
    return max(arrays, key=len, default=[document])
