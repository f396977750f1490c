"""Product feeds in XML: RSS items or Atom entries."""

from collections.abc import Callable, Iterator
from typing import Any
from xml.sax import ContentHandler, SAXParseException
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.sax import make_parser

from tools.catalog.readers.column_roles import listed
from tools.catalog.readers.file_limits import MAX_NESTING, MAX_ROW, MB, row_too_large
from tools.catalog.readers.source import Source
from tools.catalog.readers.table import Record, Table, table_of_records
from tools.errors import CatalogError

_ITEM_NAMES = ("item", "entry", "product")
_CHUNK_SIZE = MB // 4


def read_xml(source: Source) -> Table:
    table = table_of_records("XML", _records(source))
    # A blog's feed has titles and links too.
    if not table.has("price"):
        raise CatalogError(
            "this XML is no product feed, which needs <item> or <entry> elements with a title and a price. "
            f"The fields found are {listed(table.headings)}."
        )
    return table


def _records(source: Source) -> Iterator[Record]:
    parser = make_parser()
    items = _Items(parser.getLineNumber)
    parser.setContentHandler(items)
    pending = 0
    try:
        with source.open() as stream:
            while chunk := stream.read(_CHUNK_SIZE):
                parser.feed(chunk)
                pending = 0 if items.finished else pending + len(chunk)
                if pending > MAX_ROW:
                    raise row_too_large(items.line)
                yield from items.take()
        parser.close()
    except DefusedXmlException:
        raise CatalogError("the XML declares entities or refers to other files, which is refused.") from None
    except SAXParseException as error:
        raise CatalogError(f"not valid XML ({error.getMessage()} on line {error.getLineNumber()}).") from None
    except (LookupError, ValueError):
        raise CatalogError("the XML's encoding cannot be read. Save it as UTF-8.") from None
    yield from items.take()


class _Items(ContentHandler):
    """An item's children are its fields. What lies deeper, such as the price of shipping, is part of one."""

    def __init__(self, current_line: Callable[[], int]) -> None:
        super().__init__()
        self.finished: list[Record] = []
        self.line = 1
        self._current_line = current_line
        self._depth = 0
        self._item_depth = 0
        self._fields: dict[str, list[Any]] = {}
        self._text: list[str] = []
        self._parts: dict[str, str] = {}
        self._part_start = 0

    def take(self) -> list[Record]:
        records, self.finished = self.finished, []
        return records

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise CatalogError(f"the XML is nested deeper than the limit of {MAX_NESTING} levels.")
        if not self._item_depth:
            if _local(name) in _ITEM_NAMES:
                self._item_depth, self.line, self._fields = self._depth, self._current_line(), {}
        elif self._depth == self._item_depth + 1:
            self._text, self._parts = [attrs.get("href", "")], {}
        elif self._depth == self._item_depth + 2:
            self._part_start = len(self._text)

    def characters(self, content: str) -> None:
        if 0 < self._item_depth < self._depth:
            self._text.append(content)

    def endElement(self, name: str) -> None:
        level = self._depth - self._item_depth if self._item_depth else None
        self._depth -= 1
        if level == 0:
            fields = {key: values[0] if len(values) == 1 else values for key, values in self._fields.items()}
            self.finished.append(Record(self.line, fields))
            self._item_depth = 0
        elif level == 1:
            self._fields.setdefault(_local(name), []).append(self._field())
        elif level == 2:
            self._parts[_local(name)] = "".join(self._text[self._part_start :])
            self._text.append(" ")

    def _field(self) -> Any:
        if "attribute_name" in self._parts:
            return {"name": self._parts["attribute_name"], "value": self._parts.get("attribute_value")}
        # A structured title or description holds its text beside a note on who wrote it.
        return self._parts.get("content") or "".join(self._text)


def _local(name: str) -> str:
    return name.rpartition(":")[2].lower()
