"""Writing an index file."""

import io
import json
import re
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import chain, islice
from pathlib import Path

import numpy as np

from tools.catalog import fulltext
from tools.catalog.catalog import INDEX_VERSION
from tools.catalog.columns import ColumnCollector, key
from tools.catalog.kinds import kind_of_product
from tools.catalog.product import Product
from tools.catalog.readers import read_products
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop
from tools.catalog.vocabulary import code_of
from tools.language.words import stem

_BATCH = 200
_SCHEMA = f"""
PRAGMA page_size = 16384;
PRAGMA journal_mode = OFF;
PRAGMA user_version = {INDEX_VERSION};
CREATE TABLE products(number INTEGER PRIMARY KEY, id TEXT, shelf INTEGER, body TEXT);
CREATE TABLE codes(code TEXT, number INTEGER);
CREATE TABLE words(stem TEXT, word TEXT, products INTEGER, titles INTEGER, kinds INTEGER);
CREATE TABLE arrays(name TEXT PRIMARY KEY, content BLOB);
CREATE TABLE facts(name TEXT PRIMARY KEY, content TEXT);
{fulltext.SCHEMA}
BEGIN;
"""
_FINISH = """
CREATE VIRTUAL TABLE temp.by_field USING fts5vocab(main, listings, col);
INSERT INTO listings(listings) VALUES ('optimize');
INSERT INTO words
    SELECT stem(term), term, max(doc), sum(doc * (col = 'title')), sum(doc * (col = 'kinds'))
    FROM by_field GROUP BY term;
CREATE INDEX words_by_stem ON words(stem);
CREATE INDEX products_by_id ON products(id);
CREATE INDEX products_by_shelf ON products(shelf);
CREATE INDEX codes_by_code ON codes(code);
"""

_CODE_HEADING = re.compile(r"(?:model|part) (?:number|no\.?)$|^(?:mpn|isbn)$", re.IGNORECASE)
_LAST_PART = re.compile(r"[-_.]\d+$")

SqlRow = tuple[object, ...]


class Summary:
    """What an index holds about the catalog as a whole, gathered as the products are read."""

    def __init__(self, source: Path, shop: Shop) -> None:
        self._source, self._shop = source, shop
        self._currencies: Counter[str] = Counter()
        self.report, self.collector = ImportReport(), ColumnCollector()

    def batches(self, progress: Callable[[int], None] | None) -> Iterator[tuple[int, list[Product]]]:
        """Each with the number of its first product. The caller adds each product to the collector."""
        products = read_products(self._source, self._shop, self.report)
        while batch := list(islice(products, _BATCH)):
            yield self.report.products, batch
            self.collector.pack()
            _count(batch, self.report)
            self._currencies.update(product.currency for product in batch if product.currency)
            if progress:
                progress(self.report.products)

    def write(self, database: sqlite3.Connection) -> None:
        facts = {
            "report": self.report.model_dump(),
            "currency": max(self._currencies, key=self._currencies.__getitem__, default=self._shop.currency),
            "names": self.collector.names(),
            "recipe": recipe_of(self._shop),
        }
        database.executemany(
            "REPLACE INTO facts VALUES (?, ?)", [(n, json.dumps(f)) for n, f in facts.items()]
        )
        for name, array in vars(self.collector.columns()).items():
            np.save(content := io.BytesIO(), array)
            database.execute("REPLACE INTO arrays VALUES (?, ?)", (name, content.getbuffer()))
        database.commit()


def recipe_of(shop: Shop) -> int:
    """A hash of all that an index depends on besides the export."""
    return key(f"{INDEX_VERSION} {shop.model_dump_json()}")


def build_index(source: Path, shop: Shop, target: Path, progress: Callable[[int], None] | None) -> None:
    summary = Summary(source, shop)
    with closing(sqlite3.connect(target, check_same_thread=False)) as database:
        database.create_function("stem", 1, stem, deterministic=True)
        database.executescript(_SCHEMA)
        # SQLite tokenizes one batch on another core while Python reads the next.
        with ThreadPoolExecutor(1) as writer:
            writing: Future[None] | None = None
            for first, batch in summary.batches(progress):
                tables = _rows(batch, first, summary.collector)
                if writing:
                    writing.result()
                writing = writer.submit(_insert, database, tables)
            if writing:
                writing.result()
        database.executescript(_FINISH)
        summary.write(database)


def _rows(batch: list[Product], first: int, collector: ColumnCollector) -> dict[str, list[SqlRow]]:
    products: list[SqlRow] = []
    listings: list[SqlRow] = []
    codes: list[SqlRow] = []
    for number, product in enumerate(batch, first):
        kind = kind_of_product(product)
        fields = fulltext.fields_of(product, kind)
        shelf = collector.add(product, kind, sum(map(len, fields)))
        products.append((number, product.id, shelf, product.model_dump_json()))
        listings.append((number, *fields))
        codes += [(code, number) for code in _codes(product)]
    return {
        "products": products,
        f"listings(rowid, {', '.join(fulltext.FIELD_WEIGHTS)})": listings,
        "codes": codes,
    }


def _codes(product: Product) -> set[str]:
    own = (value for name, value in product.details.items() if _CODE_HEADING.search(name))
    written = [product.id, product.sku, product.barcode, *own]
    written += [code for variant in product.variants for code in (variant.sku, variant.barcode)]
    # Without its last part, a variant's SKU is that of its product.
    stems = (_LAST_PART.sub("", variant.sku or "") for variant in product.variants)
    written += [stem for stem in stems if any(map(str.isdigit, stem)) and any(map(str.isalpha, stem))]
    return {code_of(text) for text in written if text} - {""}


def _count(batch: list[Product], report: ImportReport) -> None:
    report.products += len(batch)
    for product in batch:
        # A lone variant with no options only carries the price before a sale.
        report.variants += sum(bool(each.options) or len(product.variants) > 1 for each in product.variants)
        report.with_price += product.price is not None
        report.with_category += bool(product.categories)
        report.with_image += bool(product.image)


def _insert(database: sqlite3.Connection, tables: dict[str, list[SqlRow]]) -> None:
    # Many rows a statement: `executemany` would wait for the interpreter's lock after every row.
    for table, rows in tables.items():
        for start in range(0, len(rows), _BATCH):
            some: Sequence[SqlRow] = rows[start : start + _BATCH]
            marks = ", ".join([f"({', '.join('?' * len(some[0]))})"] * len(some))
            database.execute(f"INSERT INTO {table} VALUES {marks}", list(chain.from_iterable(some)))
