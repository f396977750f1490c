"""The catalog that a running agent searches. It follows the index when another process rebuilds it."""

import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from agent.settings import Settings
from tools.catalog.catalog import Catalog
from tools.catalog.index import index_path, open_catalog, open_index
from tools.catalog.shop import load_shop
from tools.errors import CatalogError
from tools.meaning.meaning import MeaningSource
from tools.notices import warn_once


class Edition(NamedTuple):
    """A turn takes one of these and keeps it, so that it never mixes two indexes."""

    catalog: Catalog
    meaning: MeaningSource | None


class Stock:
    def __init__(self, path: Path, settings: Settings, progress: Callable[[int], None] | None) -> None:
        self._settings = settings
        self._home = settings.home.expanduser().resolve()
        self._shop_path = settings.shop.resolve() if settings.shop else None
        self._edition = self._edition_of(
            open_catalog(path, self._home, load_shop(path, settings.shop), progress)
        )
        self._path = path.absolute()
        self._lock = threading.Lock()
        self._folder = self._edition.catalog.index_path.parent
        self._tried: object = None

    def current(self) -> Edition:
        if self._change() not in (None, self._tried):
            with self._lock:
                self._follow()
        return self._edition

    def _change(self) -> object:
        """None while ours is the only index. It differs again whenever another try could succeed."""
        try:
            # Asked on every turn, and pathlib costs several times as much.
            others = {name for name in os.listdir(self._folder) if name.endswith(".sqlite")}  # noqa: PTH208
            others.discard(self._edition.catalog.index_path.name)
            return (others, self._path.stat().st_mtime_ns) if others else None
        except OSError:  # The folder or the catalog was deleted. The open index still answers.
            return None

    def _follow(self) -> None:
        change = self._change()
        if change in (None, self._tried):
            return
        self._tried = change
        try:
            shop = load_shop(self._path, self._shop_path)
            newer = open_index(index_path(self._path, self._home, shop), shop)
        except CatalogError as error:
            warn_once(f"Keeping the index in use: {error}")
            return
        if newer is None:
            warn_once("Keeping the index in use: the new one was built from another catalog or shop file.")
        elif newer.index_path != self._edition.catalog.index_path:
            self._edition = self._edition_of(newer)

    def _edition_of(self, catalog: Catalog) -> Edition:
        settings = self._settings
        if not settings.use_vectors:
            return Edition(catalog, None)
        return Edition(
            catalog, MeaningSource(catalog, self._home, settings.embedding_model, settings.embedding_file)
        )
