"""Finding a catalog's index under the home folder, and building it when it is missing or stale.

Each catalog path has a folder, and an index is named after the content it was built from. A new one
appears by a rename, so no process ever sees half a file, and none that is open has to be overwritten.
"""

import hashlib
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from xxhash import xxh3_64, xxh3_64_hexdigest

from tools.catalog.catalog import INDEX_VERSION, Catalog
from tools.catalog.shop import Shop
from tools.errors import CatalogError
from tools.notices import warn_once

_ATTRIBUTES_AT_ONCE = 20_000
"""Products. A larger catalog's attributes wait until they are needed, and a scripted run never needs them."""


def open_catalog(
    path: Path, home: Path, shop: Shop | None = None, progress: Callable[[int], None] | None = None
) -> Catalog:
    shop = shop or Shop()
    index = index_path(path, home, shop)
    catalog = open_index(index, shop) or _built(path, home, shop, index, progress)
    if catalog.size <= _ATTRIBUTES_AT_ONCE:
        _ = catalog.attributes
    return catalog


def _built(
    path: Path, home: Path, shop: Shop, index: Path, progress: Callable[[int], None] | None
) -> Catalog:
    try:
        index.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(index.parent / "build.lock"):
            return open_index(index, shop) or _build(path, shop, index, progress)
    except (OSError, sqlite3.OperationalError) as error:
        raise CatalogError(f"Cannot write the index under {home} (AGENT_HOME): {error}") from error


def index_path(path: Path, home: Path, shop: Shop) -> Path:
    try:
        with path.open("rb") as file:
            content = hashlib.file_digest(file, xxh3_64).hexdigest()
    except OSError as error:
        raise CatalogError(f"Cannot read the catalog {path}: {error.strerror}") from error
    name = xxh3_64_hexdigest(f"{INDEX_VERSION} {content} {shop.model_dump_json()}".encode())
    return home / "indexes" / xxh3_64_hexdigest(bytes(path.resolve())) / f"{name}.sqlite"


def open_index(index: Path, shop: Shop) -> Catalog | None:
    if not index.is_file():
        return None
    try:
        return Catalog(index, shop)
    except (sqlite3.DatabaseError, TypeError, ValueError) as error:
        warn_once(f"The index {index} is damaged ({error}) and has to be built again.")
        return None


def _build(path: Path, shop: Shop, index: Path, progress: Callable[[int], None] | None) -> Catalog:
    from tools.catalog.build import build_index  # With the readers, which a cached index does not need.

    partial = index.with_name("partial")
    partial.unlink(missing_ok=True)
    try:
        build_index(path, shop, partial, progress)
        partial.replace(index)
    finally:
        partial.unlink(missing_ok=True)
    for older in index.parent.iterdir():
        if older.suffix != ".lock" and not older.name.startswith(index.stem):
            with suppress(OSError):  # Windows keeps a file that is still open; the next build removes it.
                older.unlink()
    return Catalog(index, shop)
