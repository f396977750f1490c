"""Every measure that a listing states, with what it measures and where it stands."""

import re
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from tools.attributes.shop_schema import AGE, Attribute
from tools.catalog.naming import name_of
from tools.catalog.product import Product
from tools.language.ages import ages_in
from tools.language.lexicon import FILLER
from tools.language.measures import Measure, counted_after, counted_by, labels_around, measures_in
from tools.language.units import ASPECTS, COUNTS, SIDES, SUITS, UNITS, UP_TO, Unit, label_of, unit_named
from tools.language.words import fold, phrase, words

WHOLE_PRODUCT = -1
_TEXT_READ = 4000
_UP_TO = re.compile(r"up to $")
_A_CEILING = re.compile(
    r"\b(?:to|fits?|takes?|holds?|supports?|covers?|coverage|max\w*\.?|rated)(?: (?:an?|for|most|at))?:? $"
)
_TIMES = re.compile(r"(?<=[a-zA-Z]{3}s )[x×](\d{1,4})\b(?![.,]\d)")
"""As in "Pencils x24"."""
_A_PLURAL = re.compile(r" [a-z]{3,}s\b")
_OF_AGE = re.compile(r"\bages?\b", re.IGNORECASE)
_SIDES = re.compile(r"\d ?[x×] ?\d")
_NOT_OF_THE_PRODUCT = frozenset({"package", "shipping", "ingredients", "date", "sellers", "model"})
_SIZE_HEADINGS = frozenset({"size", "sizes"})
_OF_THE_SIZE = frozenset(map(label_of, ("measures", "dimensions", "overall", "approx", "top")))
_LONGEST_SIZE = 20
_SIDES_IN_A_ROW = {2: ("width", "length"), 3: ("width", "depth", "height")}


class StatedIn(IntEnum):
    """Where a listing gives two figures for one thing, the earlier source counts."""

    OPTION = 0
    COLUMN = 1
    NAME = 2
    TEXT = 3


class Quantity(NamedTuple):
    variant: int
    source: StatedIn
    dimension: str
    """Empty for a bare number."""
    unit_size: float
    low: float
    high: float
    labels: str
    """Words, with a space at each end."""
    written: str


def quantities_of(product: Product, columns: Mapping[str, Attribute]) -> Iterator[Quantity]:
    for number, variant in enumerate(product.variants):
        for name, value in variant.options.items():
            for quantity in _in_field(name, value, _unit_of(name, columns), StatedIn.OPTION):
                yield quantity._replace(variant=number)
    for name, value in product.details.items():
        column = columns.get(phrase(name))
        is_quantity = column is not None and column.type == "quantity"
        if _NOT_OF_THE_PRODUCT.isdisjoint(words(name)):
            # A column of sizes may mix units, and still says how big the product itself is.
            is_a_size = not _SIZE_HEADINGS.isdisjoint(words(name)) and len(value) <= _LONGEST_SIZE
            loose = StatedIn.NAME if is_a_size else StatedIn.TEXT
            is_a_row_of_sides = is_a_size and _SIDES.search(value)
            source = StatedIn.COLUMN if is_quantity and not is_a_row_of_sides else loose
            yield from _in_field(name, value[:_TEXT_READ], _unit_of(name, columns), source)
    yield from _in_text(_TIMES.sub(r"\1 pack", name_of(product)), StatedIn.NAME)
    prose = "\n".join([*product.bullets, product.description])[:_TEXT_READ]
    yield from _in_text(prose, StatedIn.TEXT)
    yield from _ages(product, prose)


def _ages(product: Product, prose: str) -> Iterator[Quantity]:
    columns = (f"age: {value}" for name, value in product.details.items() if _OF_AGE.search(name))
    texts = {StatedIn.COLUMN: "\n".join(columns), StatedIn.NAME: product.title, StatedIn.TEXT: prose}
    for source, text in texts.items():
        for low, high, written in ages_in(fold(text)):
            yield Quantity(
                WHOLE_PRODUCT, source, AGE, 1.0, low, high, f" {SUITS} ", written.removeprefix("age: ")
            )


def _unit_of(name: str, columns: Mapping[str, Attribute]) -> str | None:
    column = columns.get(phrase(name))
    return column.unit if column else None


@lru_cache(maxsize=8192)
def _in_field(name: str, value: str, unit: str | None, source: StatedIn) -> tuple[Quantity, ...]:
    heading = [label_of(word) for word in phrase(name).split() if word not in FILLER]
    counted = unit_named(phrase(name).rpartition(" ")[2])  # "Players: 2-5".
    unit = unit or (counted.name if counted and counted.dimension in COUNTS else None)
    # "Size: 54 cm" does not say which side it is, and so must not be taken for another one.
    return tuple(_in_text(value, source, [word for word in heading if word != "size"], unit))


def _sides_of(row: list[Measure]) -> tuple[str, ...]:
    """Of two sides, the longer is the length wherever it stands."""
    first, last = (each.high * (each.unit.size if each.unit else 1) for each in (row[0], row[-1]))
    if row[-1].side == 2 and first > last:
        return ("width length", "depth")
    return _SIDES_IN_A_ROW.get(row[-1].side, ())


def _unit_in_context(measure: Measure, text: str, labels: list[str], column_unit: str | None) -> Unit | None:
    if measure.unit == UNITS["oz"] and "capacity" in labels:
        return UNITS["fl oz"]
    # A column that is mostly in grams may also hold "24 rolls".
    is_a_count = _A_PLURAL.match(text, measure.end) is not None
    of_the_column = None if is_a_count else unit_named(column_unit or "")
    return measure.unit or of_the_column or counted_after(text, measure.start) or counted_by(labels)


def _in_text(
    text: str, source: StatedIn, heading: list[str] | None = None, column_unit: str | None = None
) -> Iterator[Quantity]:
    text = fold(text)
    for row in measures_in(text):
        labels = [*(heading or ()), *labels_around(text, row[0].start, row[-1].end)]
        labels += [UP_TO] * bool(_A_CEILING.search(text, max(row[0].start - 16, 0), row[0].start))
        # A name gives the sides in the trade's usual order. A column for a side overrules this.
        is_the_size = source is StatedIn.TEXT and row[-1].unit and _OF_THE_SIZE.issuperset(labels)
        is_unnamed = (source is StatedIn.NAME and SIDES.isdisjoint(labels)) or is_the_size
        sides = _sides_of(row) if is_unnamed else ()
        for measure in row:
            unit = _unit_in_context(measure, text, labels, column_unit)
            own = [measure.axis] if measure.axis else list(sides[measure.side - 1 : measure.side])
            shared = [label for label in labels if not (measure.side and ASPECTS.get(label) in SIDES)]
            is_a_load = unit is not None and unit.dimension == "weight"  # "For dogs up to 30 kg."
            if unit or labels or source is not StatedIn.TEXT:
                written = text[measure.start : measure.end]
                yield Quantity(
                    WHOLE_PRODUCT,
                    source,
                    unit.dimension if unit else "",
                    unit.size if unit else 1.0,
                    0
                    if _UP_TO.search(text, max(measure.start - 6, 0), measure.start) and is_a_load
                    else measure.low,
                    measure.high,
                    f" {' '.join([*own, *shared])} ",
                    f"{written} {unit.name}"
                    if unit and written[-1].isdigit() and unit.dimension not in COUNTS
                    else written,
                )
