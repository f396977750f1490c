"""Telling the type and the unit of each of a shop's own columns and options, from the values in it."""

import re
from collections import Counter
from dataclasses import dataclass, field

from tools.attributes.shop_schema import Attribute, AttributeType
from tools.attributes.standard import slot_of
from tools.catalog.naming import name_of
from tools.catalog.product import Product
from tools.catalog.shop import Shop
from tools.language.measures import Measure, measures_in
from tools.language.units import COUNTS, label_of, unit_named
from tools.language.words import fold, phrase

_SAMPLED = 500
"""Values of one column. So many tell its type."""
_MOSTLY = 0.8
_LONGEST_CHOICE = 5
_MOST_CHOICES = 60
_FEWEST_WITNESSES = 2
_RAREST = 0.005
_LIST_SEPARATOR = re.compile(r"[,|;]\s*")
_RATE = re.compile(r"(?:/ ?|\bper )(?:\d+ ?)?[a-z]+\W*$", re.IGNORECASE)
"""A column of "Coverage (m2/L)" is not in litres."""
# Tags and the further categories are searched, but each holds values of many attributes.
_MIXED = frozenset({"tags", "also in", "type", "title"})


@dataclass
class _Column:
    label: str
    is_option: bool
    products: int = 0
    sampled: int = 0
    flags: int = 0
    numbers: int = 0
    values: Counter[str] = field(default_factory=Counter)
    own_units: Counter[str] = field(default_factory=Counter)
    units_in_text: Counter[str] = field(default_factory=Counter)


def parts_of(value: str) -> list[str]:
    return [part.strip() for part in _LIST_SEPARATOR.split(value) if part.strip()]


class ColumnSurvey:
    def __init__(self, shop: Shop) -> None:
        self._settings = {phrase(name): setting for name, setting in shop.attributes.items()}
        self._columns: dict[str, _Column] = {}
        self._products = 0

    def add(self, product: Product) -> None:
        self._products += 1
        options = {name: value for variant in product.variants for name, value in variant.options.items()}
        for label, value in (product.details | dict.fromkeys(product.flags, "") | options).items():
            name = phrase(label)
            if not name or name in _MIXED or (slot_of(label) and label not in product.flags):
                continue
            column = self._columns.setdefault(name, _Column(label, label in options))
            column.products += 1
            if column.sampled < _SAMPLED:
                column.sampled += 1
                column.flags += label in product.flags or value.lower() in ("yes", "no")
                _sample(column, value, product)

    def attributes(self) -> list[Attribute]:
        """Marketplace listings have hundreds of details that only a product or two fills in."""
        return [
            self._attribute(name, column)
            for name, column in self._columns.items()
            if column.products >= _RAREST * self._products or name in self._settings
        ]

    def warnings(self) -> list[str]:
        return [
            f"shop.toml has [attributes] for {name!r}, and no such column or option was read."
            for name in self._settings
            if name not in self._columns
        ]

    def _attribute(self, name: str, column: _Column) -> Attribute:
        setting = self._settings.get(name)
        given_type = setting and (setting.type or (setting.unit and "quantity") or None)
        attribute = Attribute(
            name=name,
            label=column.label,
            type=given_type or _type_of(column),
            products=column.products,
            source="option" if column.is_option else "column",
        )
        if attribute.type == "quantity":
            heading = unit_named(name.rpartition(" ")[2]) if " " in name or len(name) > 2 else None
            is_a_rate = _RATE.search(column.label)
            is_a_count = not COUNTS.isdisjoint(map(label_of, name.split()))
            if setting and setting.unit:
                attribute.unit, attribute.unit_from = setting.unit, "shop.toml"
            elif column.own_units.total() >= _MOSTLY * column.numbers > 0:
                attribute.unit, attribute.unit_from = column.own_units.most_common(1)[0][0], "values"
            elif heading and heading.dimension not in COUNTS and not is_a_rate:
                attribute.unit, attribute.unit_from = heading.name, "heading"
            elif label_of(name) == "alcohol":
                attribute.unit, attribute.unit_from = "percent", "heading"
            elif not is_a_count and (unit := _borne_out(column.units_in_text)):
                attribute.unit, attribute.unit_from = unit, "listings"
        return attribute


def _sample(column: _Column, value: str, product: Product) -> None:
    measure = _as_measure(fold(value))
    if measure is None:
        column.values.update(parts_of(value)[:_MOST_CHOICES])
        return
    column.numbers += 1
    if measure.unit:
        column.own_units[measure.unit.name] += 1
        return
    rows = measures_in(fold(f"{name_of(product)}. {product.description[:500]}"))
    column.units_in_text.update(
        {each.unit.name for row in rows for each in row if each.unit and each.low == measure.low}
    )


def _as_measure(value: str) -> Measure | None:
    row = next(measures_in(value[:80]), None)
    return row[0] if row and row[0].start == 0 and len(value) - row[-1].end < 12 else None


def _type_of(column: _Column) -> AttributeType:
    if column.flags >= _MOSTLY * column.sampled:
        return "yes/no"
    if column.numbers >= _MOSTLY * column.sampled:
        return "quantity"
    short = sum(count for value, count in column.values.items() if len(value.split()) <= _LONGEST_CHOICE)
    repeats = len(column.values) <= max(_MOST_CHOICES, column.sampled / 3)
    is_list = column.values.total() > _LONGEST_CHOICE * column.sampled
    is_choice = short >= _MOSTLY * column.values.total() and repeats and not is_list
    return "choice" if is_choice or column.is_option else "text"


def _borne_out(units: Counter[str]) -> str | None:
    """The unit that the listings' own text gives the same numbers in: "Width: 180" beside "60x180 cm"."""
    unit, witnesses = units.most_common(1)[0] if units else (None, 0)
    return unit if witnesses >= max(_FEWEST_WITNESSES, _MOSTLY * units.total()) else None
