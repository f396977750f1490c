"""An open index."""

import io
import json
import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from tools.arrays import Numbers, Scores
from tools.attributes.attribute_file import Attributes, open_attributes
from tools.catalog.columns import NO_VALUE, Columns
from tools.catalog.database import Database, is_sound
from tools.catalog.fulltext import FullText
from tools.catalog.naming import name_of
from tools.catalog.product import Product
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop
from tools.catalog.vocabulary import Vocabulary
from tools.language.words import phrase, stem
from tools.popularity import log_prior, log_reviews

INDEX_VERSION = 10
"""Raise it whenever the same catalog would give another index. Older files are then rebuilt."""

_READ_AT_ONCE = 1000


class Catalog:
    def __init__(self, index_path: Path, shop: Shop) -> None:
        self.index_path = index_path
        self.shop = shop
        self.built_at = index_path.stat().st_mtime
        self._database = Database(index_path)
        try:
            arrays = self._database.rows("SELECT name, content FROM arrays")
            self.columns = Columns(**{name: np.load(io.BytesIO(content)) for name, content in arrays})
            self.size = len(self.columns.shelf)
            self.currency: str | None = self._fact("currency")
            self.names: dict[str, list[str]] = self._fact("names")
            self.vocabulary = Vocabulary(self._database, self.names, shop)
            self.fulltext = FullText(self._database, self.vocabulary, self.size)
        except Exception:
            self._database.close()  # A damaged file is about to be replaced, and Windows keeps an open one.
            raise
        self.at = lru_cache(maxsize=1024)(self._at)
        self.number_of = lru_cache(maxsize=4096)(self._number_of)

    @cached_property
    def attributes(self) -> Attributes:
        return open_attributes(self.index_path, self.products, self.shop)

    @cached_property
    def report(self) -> ImportReport:
        return ImportReport.model_validate(self._fact("report"))

    @property
    def recipe(self) -> int | None:
        """See `recipe_of`. An index from an earlier release has none."""
        recipe: int | None = self._database.value("SELECT content + 0 FROM facts WHERE name = 'recipe'")
        return recipe

    @cached_property
    def prior(self) -> Scores:
        return log_prior(self.columns)

    @cached_property
    def relative_length(self) -> Scores:
        """The logarithm of each listing's length over the median, in steps too coarse to break a tie."""
        lengths = np.log1p(self.columns.length)
        relative: Scores = np.round(4 * (lengths - np.median(lengths)).clip(-1.5, 1)) / 4
        return relative

    @cached_property
    def log_reviews(self) -> Scores:
        return log_reviews(self.columns)

    def rarity(self, holders: int) -> float:
        """How much it says, in nats, to be one of so many products."""
        return math.log((self.size + 1) / (holders + 1))

    def is_whole(self) -> bool:
        """Reads every page, so it is for `shopclerk index` and not for starting up."""
        return is_sound(self.index_path)

    def close(self) -> None:
        self._database.close()

    def delete(self) -> None:
        """Closes the index first, since Windows does not delete an open file."""
        self.close()
        self.index_path.unlink()

    def product(self, product_id: str) -> Product | None:
        number = self.number_of(product_id)
        return None if number is None else self.at(number)

    def name_at(self, number: int) -> str:
        return name_of(self.at(number))

    def kind_at(self, number: int) -> str:
        """The noun for what the product is. Empty if the listing gives none."""
        return self.names["kind"][int(self.columns.kind[number])]

    def products(self) -> Iterator[Product]:
        for start in range(0, self.size, _READ_AT_ONCE):
            query = "SELECT body FROM products WHERE number >= ? ORDER BY number LIMIT ?"
            for (body,) in self._database.rows(query, start, _READ_AT_ONCE):
                yield Product.model_validate_json(body)

    def on_shelf(self, shelf: int) -> Numbers:
        order, starts = self._by_shelf
        return order[starts[shelf] : starts[shelf + 1]]

    @cached_property
    def shelf_numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names["shelf"]) if name}

    @cached_property
    def shelves_by_phrase(self) -> dict[str, list[int]]:
        shelves = defaultdict(list)
        for name, number in self.shelf_numbers.items():
            shelves[phrase(name)].append(number)
        return dict(shelves)

    def departments_on_sale(self, limit: int = 6) -> list[str]:
        """The commonest kinds of product, each in its plural if the shop writes one."""
        counts = np.bincount(self.columns.kind)
        counts[NO_VALUE] = 0
        commonest = [self.names["kind"][kind] for kind in np.argsort(-counts)[: 3 * limit] if counts[kind]]
        # The last word of a title is sometimes no kind at all, and that of a category nearly always is.
        endings = {stem(shelf.rpartition(" ")[2].lower()) for shelf in self.names["shelf"]}
        shelved = [kind for kind in commonest if stem(kind) in endings]
        commonest = shelved if len(shelved) > 2 else commonest
        return list({stem(kind): self.plural(kind) for kind in commonest}.values())[:limit]

    def plural(self, noun: str) -> str:
        return next((form for form in self.vocabulary.forms(noun) if form in (f"{noun}s", f"{noun}es")), noun)

    @cached_property
    def _by_shelf(self) -> tuple[Numbers, Numbers]:
        order = self.columns.shelf.argsort(kind="stable")
        return order, self.columns.shelf[order].searchsorted(np.arange(len(self.names["shelf"]) + 1))

    def _number_of(self, product_id: str) -> int | None:
        # Ids come from requests, and SQLite refuses lone surrogates.
        storable = product_id.encode(errors="replace").decode()
        number: int | None = self._database.value("SELECT number FROM products WHERE id = ?", storable)
        return number

    def _at(self, number: int) -> Product:
        body = self._database.value("SELECT body FROM products WHERE number = ?", int(number))
        return Product.model_validate_json(body)

    def _fact(self, name: str) -> Any:
        return json.loads(self._database.value("SELECT content FROM facts WHERE name = ?", name))
