"""From a file to a table of records, whatever the file is called."""

import json
import re

from tools.catalog.readers.containers.delimited import read_delimited
from tools.catalog.readers.containers.json_text import is_json_lines, read_json, read_json_lines
from tools.catalog.readers.source import Source
from tools.catalog.readers.table import Table
from tools.catalog.report import ImportReport
from tools.errors import CatalogError

_HEAD_SIZE = 4096
_ZIP, _PARQUET = b"PK\x03\x04", b"PAR1"
# Not "[Export of May]", which may be the title above a header.
_JSON_START = re.compile(r'\{|\[(?:[\[\]{"\d]|null|$)')
_JSON_BELOW_A_NOTE = re.compile(r'\s*(?:```|//)[^\r\n]*\s+(?:\[\s*)?\{\s*"')
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel file. Save it as .xlsx or CSV, with no password",
    b"%PDF": "a PDF. Export the products as CSV",
}


def open_table(source: Source, known_keys: frozenset[str], report: ImportReport) -> Table:
    """`known_keys` are the headings that mean something to a format: they show where a header row is."""
    head = source.head(_HEAD_SIZE)
    if head[:4] in _UNREADABLE:
        raise CatalogError(f"this is {_UNREADABLE[head[:4]]}.")
    if head[:4] in (_ZIP, _PARQUET):
        return _open_binary(source, head, known_keys, report)

    encoding = json.detect_encoding(head)
    text = head.decode(encoding, "replace")
    start = "".join(text.split())
    if not start and len(head) < _HEAD_SIZE:
        raise CatalogError("the file is empty.")
    if not start.startswith("<?xml") and is_json_lines(source, encoding):
        return read_json_lines(source, encoding, report)
    if _JSON_START.match(start):
        return read_json(source, encoding, report)
    if _JSON_BELOW_A_NOTE.match(text):
        raise CatalogError("the JSON has a comment or a code fence around it. Leave only the JSON.")
    if start.startswith("<"):
        from tools.catalog.readers.containers.xml_feed import read_xml

        return read_xml(source)
    return read_delimited(source, known_keys, report)


def _open_binary(source: Source, head: bytes, known_keys: frozenset[str], report: ImportReport) -> Table:
    if source.gzipped:
        raise CatalogError("gzip is read only around text formats. Unpack the file first.")
    if head.startswith(_ZIP):
        from tools.catalog.readers.containers.workbook import read_workbook

        return read_workbook(source, known_keys, report)
    try:
        from tools.catalog.readers.containers.parquet import read_parquet
    except ImportError:
        raise CatalogError("reading Parquet needs an extra: pip install 'shopclerk[parquet]'") from None
    return read_parquet(source)
