"""The edition of the catalog that a running agent searches. It moves on when another one is published."""

import gc
import inspect
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from agent.settings import Settings
from tools.catalog.catalog import Catalog
from tools.catalog.export import Export, Indexed, loss_between
from tools.catalog.publication import Publication
from tools.errors import CatalogError
from tools.meaning.encoder import Encoder
from tools.meaning.meaning import MeaningSource
from tools.notices import warn_once

LONGEST_TURN_SECONDS = 60.0
_PACKAGES = ("agent.", "graph.", "tools.")


class Edition(NamedTuple):
    """A turn takes one of these and keeps it, so that it never mixes two indexes."""

    catalog: Catalog
    meaning: MeaningSource | None


class Reloader:
    _edition: Edition
    _publication: Publication

    def __init__(
        self,
        path: Path,
        settings: Settings,
        progress: Callable[[int], None] | None,
        *,
        as_published: bool = False,
    ) -> None:
        """It starts from the export as it is now. `as_published` starts from the published edition."""
        self._settings = settings
        self.export = export_at(path, settings)
        self._lock = threading.Lock()
        self._stamp = self._record_stamp()
        self._seen = self.export.published()
        resumed = self._open_published() if as_published else None
        self._take(resumed or self.export.index(progress))

    def current(self) -> Edition:
        if self._record_stamp() != self._stamp:
            with self._lock:
                self._follow()
        return self._edition

    def loss(self) -> str | None:
        """A warning, if the edition in use has under half the products of the published one."""
        return loss_between(self.export.published(), self._publication)

    def publish(self) -> None:
        """Makes running servers move to the edition in use here."""
        self.export.publish(self._publication)

    def freshness(self) -> dict[str, Any]:
        refusal = self._publication.refusal
        return {
            "age_seconds": max(round(time.time() - self._publication.exported_at), 0),
            "refused": refusal.model_dump() if refusal else None,
        }

    def _record_stamp(self) -> tuple[int, int, int] | None:
        try:
            stat = self.export.record.stat()
        except OSError:  # Nothing is published, or the folder was deleted. The open index still answers.
            return None
        return stat.st_ino, stat.st_mtime_ns, stat.st_size

    def _follow(self) -> None:
        stamp = self._record_stamp()
        if stamp == self._stamp:
            return
        before, self._seen = self._seen, self.export.published()
        if self._seen and self._seen.edition == self._publication.edition:
            self._publication = self._seen
        elif self._seen and not (before and before.edition == self._seen.edition):
            self._move_on()
        self._stamp = stamp

    def _move_on(self) -> None:
        if newer := self._open_published():
            self._take(newer)
            free_old_editions()
            # Turns that are under way put the old edition back in the caches.
            later = threading.Timer(LONGEST_TURN_SECONDS, free_old_editions)
            later.daemon = True
            later.start()

    def _open_published(self) -> Indexed | None:
        try:
            return self.export.open(self._seen) if self._seen else None
        except CatalogError as error:
            warn_once(f"Passing over the published edition. {error}")
            return None

    def _take(self, indexed: Indexed) -> None:
        self._publication = indexed.publication
        self._edition = Edition(indexed.catalog, meaning_for(indexed.catalog, self._settings))


def export_at(path: Path, settings: Settings) -> Export:
    return Export(path, settings.home.resolve(), settings.shop)


def meaning_for(catalog: Catalog, settings: Settings) -> MeaningSource | None:
    if not settings.use_vectors:
        return None
    return MeaningSource(catalog, settings.home.resolve(), settings.embedding_model, settings.embedding_file)


def free_old_editions() -> None:
    """A cached function holds on to its arguments, and so to a whole edition with its deleted files.

    Such functions are found by their annotations, so that a new one needs no entry in any list.
    """
    ours = [module for name, module in sys.modules.copy().items() if name.startswith(_PACKAGES)]
    for function in (each for module in ours for each in vars(module).copy().values()):
        if hasattr(function, "cache_clear") and any(
            each is Catalog or each is Encoder for each in inspect.get_annotations(function).values()
        ):
            function.cache_clear()
    gc.collect()
