"""What containers hand to formats, and what formats hand back."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

from tools.catalog.full_width import narrowed
from tools.catalog.product import Product
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop

_RECORDS_FOR_HEADINGS = 50

HeadingsByRole = Mapping[str, tuple[str, ...]]
"""For each role, the headings that may play it, best first."""


class Record(NamedTuple):
    line: int
    fields: dict[str, Any]


@dataclass
class Table:
    container: str
    headings: list[str]
    records: Iterable[Record]
    headings_are_complete: bool = True
    """False where records name their own fields (JSON, XML): the headings are then those of the first few."""

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(map(key_of, self.headings))

    def first_values(self, *headings: str) -> list[Any]:
        """What the first records hold under these headings, for formats that headings alone do not tell."""
        rest, keys = iter(self.records), set(map(key_of, headings))
        first = list(islice(rest, _RECORDS_FOR_HEADINGS))
        self.records = chain(first, rest)
        return [
            cell for record in first for name, cell in record.fields.items() if cell and key_of(name) in keys
        ]

    def has(self, *headings: str) -> bool:
        """Whether any of these is a column."""
        return not self.keys.isdisjoint(map(key_of, headings))


class Listing(NamedTuple):
    line: int
    product: Product
    slug: str = ""
    """The product's name in the shop's web addresses, where the file gives it."""


class Format(NamedTuple):
    name: str
    columns: HeadingsByRole
    recognises: Callable[[Table], bool]
    read: Callable[[Table, Shop, ImportReport], Iterator[Listing]]


@lru_cache(maxsize=4096)
def key_of(heading: str) -> str:
    """The same for `Product Name`, `product_name` and `productName`, and for `g:price` and `price`."""
    return re.sub(r"^g:|[\W_]+", "", narrowed(heading).strip().casefold())


def names(text: str) -> tuple[str, ...]:
    """Headings, from a list of them with commas between."""
    return tuple(name.strip() for name in text.split(","))


def table_of_records(container: str, records: Iterator[Record]) -> Table:
    first = list(islice(records, _RECORDS_FOR_HEADINGS))
    headings = dict.fromkeys(heading for record in first for heading in record.fields)
    return Table(container, list(headings), chain(first, records), headings_are_complete=False)
