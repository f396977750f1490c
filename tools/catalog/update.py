"""The short way to a new index: from a copy of the last one, when only prices, stock or ratings changed."""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from tools.attributes.attribute_file import attributes_path
from tools.attributes.offer_attributes import write_offer_attributes
from tools.catalog.build import Summary, recipe_of
from tools.catalog.catalog import Catalog
from tools.catalog.database import is_sound
from tools.catalog.product import Product
from tools.catalog.shop import Shop
from tools.meaning.pack import PACK_SUFFIX

_VARIANT_FIGURES = {"price": True, "regular_price": True, "available": True}
_PRODUCT_FIGURES = {"price": True, "available": True, "rating": True, "rating_count": True}
_NOT_IN_ANY_TEXT: dict[str, Any] = {**_PRODUCT_FIGURES, "variants": {"__all__": _VARIANT_FIGURES}}
"""The fields that no word, kind, measure or vector is made from."""


def update_index(
    source: Path, shop: Shop, target: Path, progress: Callable[[int], None] | None
) -> Path | None:
    """Returns the index that `target` was made from. None if none will do, and `target` is then of no use."""
    old = _latest_index(target.parent, shop)
    if old is None:
        return None
    shutil.copyfile(old.index_path, target)
    summary = Summary(source, shop)
    with closing(sqlite3.connect(target)) as database:
        database.execute("PRAGMA journal_mode = OFF")
        lengths = old.columns.length.tolist()
        for first, batch in summary.batches(progress):
            query = "SELECT shelf, body FROM products WHERE number >= ? ORDER BY number LIMIT ?"
            stored = database.execute(query, (first, len(batch))).fetchall()
            if len(stored) < len(batch):
                return None
            for number, (product, (old_shelf, old_body)) in enumerate(zip(batch, stored, strict=True), first):
                body = product.model_dump_json()
                shelf = summary.collector.add(product, old.kind_at(number), lengths[number])
                if (shelf, body) == (old_shelf, old_body):
                    continue
                if _texts(product) != _texts(Product.model_validate_json(old_body)):
                    return None
                database.execute(
                    "UPDATE products SET shelf = ?, body = ? WHERE number = ?", (shelf, body, number)
                )
        if summary.report.products != old.size:
            return None
        summary.write(database)
    return old.index_path


def carry_over(earlier: Path, updated: Catalog, scratch: Path) -> None:
    """Gives an updated index the vectors and attributes of the one that it was made from."""
    index = updated.index_path
    for pack in earlier.parent.glob(f"{earlier.stem}.*{PACK_SUFFIX}"):
        with suppress(FileNotFoundError):  # A draft, whose build has just finished.
            shutil.copyfile(pack, scratch)
            scratch.replace(index.with_name(pack.name.replace(earlier.stem, index.stem)))
    if is_sound(attributes_path(earlier)):
        shutil.copyfile(attributes_path(earlier), scratch)
        write_offer_attributes(updated.products(), scratch)
        scratch.replace(attributes_path(index))


def _latest_index(folder: Path, shop: Shop) -> Catalog | None:
    """The newest that is sound and has the same recipe. It is closed, and has its columns and names."""
    for path in sorted(folder.glob("*.sqlite"), key=lambda path: -path.stat().st_mtime_ns):
        with suppress(sqlite3.DatabaseError, TypeError, ValueError), closing(Catalog(path, shop)) as catalog:
            if catalog.recipe == recipe_of(shop) and is_sound(path):
                return catalog
    return None


def _texts(product: Product) -> str:
    return product.model_dump_json(exclude=_NOT_IN_ANY_TEXT)
