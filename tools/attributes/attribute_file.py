"""A catalog's attributes, in a file beside its index. Only people's turns need it."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from sqlite3 import DatabaseError

import numpy as np
from filelock import FileLock

from tools.arrays import NO_PRODUCTS, Numbers, Scores, union
from tools.attributes.shop_schema import Schema
from tools.catalog.database import Database
from tools.catalog.product import Product
from tools.catalog.shop import Shop
from tools.errors import CatalogError
from tools.language.thesaurus import other_numbers
from tools.language.words import singular
from tools.notices import warn_once

ATTRIBUTES_VERSION = 12
"""Raise it whenever the same products would give other attributes."""

YES, NO = "yes", "no"
# quote() writes a real number with all its digits.
_FIGURE_COLUMNS = """
    SELECT group_concat(product), group_concat(variant), group_concat(source), group_concat(quote(unit_size)),
        group_concat(quote(low)), group_concat(quote(high)),
        json_group_array(labels), json_group_array(written)
    FROM quantities
"""


@dataclass(frozen=True, repr=False)
class Figures:
    """Stated measures, one in each place of these arrays. See `Quantity`."""

    product: Numbers
    variant: Numbers
    source: Numbers
    unit_size: Scores
    low: Scores
    high: Scores
    labels: list[str]
    written: list[str]

    def count_labels(self, wanted: Iterable[str]) -> Numbers:
        """How many of these labels each figure has."""
        counts = np.zeros(len(self.labels), np.int64)
        for label in wanted:
            counts[self._by_label.get(label, NO_PRODUCTS)] += 1
        return counts

    @cached_property
    def label_counts(self) -> Numbers:
        return np.array([len(set(labels.split())) for labels in self.labels], np.int64)

    @cached_property
    def _by_label(self) -> dict[str, Numbers]:
        places = defaultdict(list)
        for place, labels in enumerate(self.labels):
            for label in labels.split():
                places[label].append(place)
        return {label: np.array(own) for label, own in places.items()}


class Attributes:
    def __init__(self, path: Path) -> None:
        self._database = Database(path)
        self.schema = Schema.model_validate_json(self._database.value("SELECT content FROM schema"))
        self.choices = lru_cache(maxsize=64)(self._choices)
        self.flat_choices = lru_cache(maxsize=32)(self._flat_choices)
        self.originals: Numbers = np.frombuffer(
            self._database.value("SELECT originals FROM schema"), np.int32
        )
        """For each product, the first one with the very same listing."""
        self.roles = lru_cache(maxsize=4096)(self._roles)
        self.figures = lru_cache(maxsize=32)(self._figures)

    @cached_property
    def name_lengths(self) -> Numbers:
        """For each product, the words of its name, filler aside."""
        joined = self._database.value("SELECT group_concat(name_length) FROM texts")
        return np.fromstring(joined, np.int32, sep=",")

    def _choices(self, slot: str) -> dict[str, Numbers]:
        """The offers that have each value of a choice, or each answer of a yes/no."""
        rows = self._database.rows("SELECT value, offers FROM choices WHERE slot = ?", slot)
        return {value: np.frombuffer(offers, np.int32) for value, offers in rows}

    def _flat_choices(self, slot: str) -> tuple[list[str], Numbers, Numbers]:
        """The values, and then pairs of a value's place and an offer that has it."""
        choices = self.choices(slot)
        places = np.repeat(np.arange(len(choices)), [len(offers) for offers in choices.values()])
        return list(choices), places, np.concatenate([NO_PRODUCTS, *choices.values()])

    def having_value(self, noun: str, offer_product: Numbers) -> Numbers:
        """The products with this noun as a value in one of the shop's main columns: "Style: Capri"."""
        columns = (
            each
            for each in self.schema.of_type("choice")
            if each.source == "column" and 10 * each.products > len(self.originals)
        )
        forms = {noun, singular(noun), *other_numbers(singular(noun))}
        offers = (self.choices(column.name).get(form, NO_PRODUCTS) for column in columns for form in forms)
        return union(offer_product[union(*offers)])

    def _roles(self, word: str) -> dict[int, Numbers]:
        """The products in whose name or category the word plays each role."""
        rows = self._database.rows("SELECT role, products FROM roles WHERE word = ?", word)
        return {role: np.frombuffer(products, np.int32) for role, products in rows}

    def _figures(self, dimension: str | None, labels: tuple[str, ...] = ()) -> Figures:
        """Those of a dimension, or else those with one of the labels, or else those outside the prose."""
        if dimension is not None:
            return self._select("dimension = ?", dimension)
        if labels:
            return self._select(" OR ".join(["instr(labels, ?)"] * len(labels)), *(f" {n} " for n in labels))
        return self._select("source < 3")

    @cached_property
    def bare_figures(self) -> Figures:
        """Those with no unit, outside the prose."""
        return self._select("dimension = '' AND source < 3")

    def is_a_label(self, word: str) -> bool:
        """Whether the word stands beside any figure."""
        return bool(self._database.value("SELECT 1 FROM labels WHERE word = ?", word))

    def figures_of(self, product: int) -> list[tuple[str, Figures]]:
        dimensions = self._database.rows(
            "SELECT DISTINCT dimension FROM quantities WHERE product = ?", product
        )
        return [
            (name, self._select("product = ? AND dimension = ?", product, name)) for (name,) in dimensions
        ]

    def _select(self, condition: str, *values: object) -> Figures:
        """One text for each column. A tuple for each figure would set off a full collection of garbage."""
        ((*numbers, labels, written),) = self._database.rows(f"{_FIGURE_COLUMNS} WHERE {condition}", *values)
        product, variant, source = (np.fromstring(text or "", np.int64, sep=",") for text in numbers[:3])
        size, low, high = (np.fromstring(text or "", float, sep=",") for text in numbers[3:])
        return Figures(product, variant, source, size, low, high, json.loads(labels), json.loads(written))


def packed(numbers: list[int]) -> bytes:
    return np.array(numbers, np.int32).tobytes()


def attributes_path(index: Path) -> Path:
    return index.with_suffix(f".attributes-v{ATTRIBUTES_VERSION}")


def open_attributes(index: Path, products: Callable[[], Iterable[Product]], shop: Shop) -> Attributes:
    """Builds them if they are missing or damaged."""
    from tools.attributes.attribute_writer import build_attributes

    path = attributes_path(index)
    if opened := _opened(path):
        return opened
    try:
        with FileLock(index.with_name("attributes.lock")):
            if opened := _opened(path):
                return opened
            partial = path.with_suffix(".attributes-partial")
            partial.unlink(missing_ok=True)
            build_attributes(products, shop, partial)
            partial.replace(path)
    except (OSError, DatabaseError) as error:
        raise CatalogError(f"Cannot write the attributes under {index.parent}: {error}") from error
    return Attributes(path)


def _opened(path: Path) -> Attributes | None:
    try:
        return Attributes(path) if path.is_file() else None
    except (DatabaseError, ValueError) as error:
        warn_once(f"The attributes in {path} are damaged ({error}) and have to be built again.")
        return None
