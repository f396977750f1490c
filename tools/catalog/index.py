"""Finding a catalog's index under the home folder, and building it when it is missing or stale.

Each catalog path has a folder, and an index is named after the content it was built from. A new one
appears by a rename, so no process ever sees half a file, and none that is open has to be overwritten.
"""

import hashlib
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock
from xxhash import xxh3_64, xxh3_64_hexdigest

from tools.catalog.catalog import INDEX_VERSION, Catalog
from tools.catalog.publication import RECORD_SUFFIX, publications_in
from tools.catalog.shop import Shop
from tools.errors import CatalogError
from tools.notices import warn_once

_MOST_PRODUCTS_FOR_EAGER_ATTRIBUTES = 20_000
"""A larger catalog's attributes wait until they are needed, which for the scripted customer is never."""


class StillBeingWritten(CatalogError):
    pass


def open_catalog(
    path: Path, home: Path, shop: Shop | None = None, progress: Callable[[int], None] | None = None
) -> Catalog:
    shop = shop or Shop()
    index = index_path(path, home, shop)
    catalog = open_index(index, shop)
    if catalog is None:
        with writing_in(index.parent):
            catalog = open_index(index, shop) or _build(path, home, shop, index, progress)
    if catalog.size <= _MOST_PRODUCTS_FOR_EAGER_ATTRIBUTES:
        _ = catalog.attributes
    return catalog


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Holds the folder's lock, so that one process writes there at a time."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "build.lock"):
            yield
    except (OSError, sqlite3.OperationalError) as error:
        home = folder.parents[1]
        raise CatalogError(f"Cannot write the index under {home} (AGENT_HOME): {error}") from error


def index_folder(path: Path, home: Path) -> Path:
    """The file's own name is not resolved, since it may be a link that is pointed at each new export."""
    return home / "indexes" / xxh3_64_hexdigest(bytes(path.parent.resolve() / path.name))


def index_path(path: Path, home: Path, shop: Shop) -> Path:
    try:
        with path.open("rb") as file:
            content = hashlib.file_digest(file, xxh3_64).hexdigest()
    except OSError as error:
        raise CatalogError(f"Cannot read the catalog {path}: {error.strerror}") from error
    name = xxh3_64_hexdigest(f"{INDEX_VERSION} {content} {shop.model_dump_json()}".encode())
    return index_folder(path, home) / f"{name}.sqlite"


def open_index(index: Path, shop: Shop) -> Catalog | None:
    if not index.is_file():
        return None
    try:
        return Catalog(index, shop)
    except (sqlite3.DatabaseError, OSError, TypeError, ValueError) as error:
        warn_once(f"The index {index} is damaged ({error}) and has to be built again.")
        return None


def remove_unused(folder: Path, *also_kept: str) -> None:
    """Keeps the published indexes. An index's attributes and vectors go with it."""
    kept = tuple(Path(name).stem for name in (*also_kept, *(each.index for each in publications_in(folder))))
    for file in folder.iterdir():
        if file.suffix not in (".lock", RECORD_SUFFIX) and not file.name.startswith(kept):
            with suppress(OSError):  # Windows keeps a file that is still open; the next build removes it.
                file.unlink()


def _build(
    path: Path, home: Path, shop: Shop, index: Path, progress: Callable[[int], None] | None
) -> Catalog:
    # Imported here because they load the readers, which opening a built index does not need.
    from tools.catalog.build import build_index
    from tools.catalog.update import carry_over, update_index

    partial = index.with_name("partial")
    try:
        earlier = update_index(path, shop, partial, progress)
        if earlier is None:
            partial.unlink(missing_ok=True)
            build_index(path, shop, partial, progress)
        if index_path(path, home, shop) != index:
            raise StillBeingWritten(f"{path} changed while it was read. Try again once it is whole.")
        partial.replace(index)
        catalog = Catalog(index, shop)
        if earlier and earlier != index:
            carry_over(earlier, catalog, partial)
    finally:
        partial.unlink(missing_ok=True)
    remove_unused(index.parent, index.name)
    return catalog
