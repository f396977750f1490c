"""`serve --refresh`: looking at the export from time to time, and publishing it when it is sound."""

import gc
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from xxhash import xxh3_64

from agent.reloader import export_at, meaning_for
from agent.settings import Settings
from tools.catalog.export import loss_between
from tools.catalog.feed import Feed, FeedError
from tools.catalog.index import StillBeingWritten
from tools.catalog.publication import Publication, Reason, Refusal
from tools.errors import CatalogError
from tools.notices import logger, warn_once

SETTLE_SECONDS = 5.0
"""An export that has not changed for this long is taken to be finished."""

_HOW_TO_ACCEPT = "If that is right, `shopclerk index` publishes it."


class LostProducts(CatalogError):
    pass


class Refresher:
    def __init__(
        self, path: Path, feed: Feed | None, settings: Settings, announce: Callable[[str], None]
    ) -> None:
        """With a `feed`, `path` is the file that it is downloaded to."""
        self._export = export_at(path, settings)
        self._feed = feed
        self._settings = settings
        self._announce = announce
        self._logged: str | None = None

    def can_fall_back(self) -> bool:
        """Whether there is a published edition to keep, should the export be refused."""
        published = self._export.published()
        try:
            return bool(published and self._export.open(published))
        except CatalogError:
            return False

    @contextmanager
    def running(self, seconds: float) -> Iterator[None]:
        stop = threading.Event()

        def keep_looking() -> None:
            while not stop.wait(seconds):
                self.look()

        # Not joined: a download or a build may be under way, and both can be cut at any point.
        threading.Thread(target=keep_looking, name="refresh", daemon=True).start()
        try:
            yield
        finally:
            stop.set()

    def look(self, *, with_vectors: bool = True) -> None:
        """Never raises: whatever is wrong with the export, the edition in use goes on answering."""
        in_use, has_changed = self._export.published(), False
        try:
            if self._feed:
                self._feed.fetch()
            if in_use and self._export.is_as_published(in_use):
                self._annotate(in_use, None, self._export.path.stat().st_mtime)
            else:
                has_changed = True
                self._publish(in_use, with_vectors)
            self._logged = None
        except Exception as error:
            self._refuse(in_use, error)
        if has_changed:
            gc.collect()  # A catalog refers to itself, so nothing else frees the one that was opened here.

    def _publish(self, in_use: Publication | None, with_vectors: bool) -> None:
        self._let_settle()
        catalog, new = self._export.index()
        if in_use and in_use.ends_in_newline and not new.ends_in_newline and new.products < in_use.products:
            raise StillBeingWritten(f"The export stops in the middle of a line. {_HOW_TO_ACCEPT}")
        if loss := loss_between(in_use, new):
            raise LostProducts(f"{loss} {_HOW_TO_ACCEPT}")
        # The attributes and the vectors are built before publishing, so that no shopper waits for them.
        _ = catalog.attributes
        if with_vectors and (meaning := meaning_for(catalog, self._settings)):
            meaning.build()
        self._export.publish(new)
        skipped = len(catalog.report.skipped)
        self._announce(f"Published a new edition: {new.products:,} products, {skipped:,} rows skipped.")

    def _let_settle(self) -> None:
        path = self._export.path
        before = path.stat()
        unchanged = self._feed.unchanged_seconds if self._feed else time.time() - before.st_mtime
        if unchanged > SETTLE_SECONDS:
            return
        content = _digest(path, before.st_size)
        time.sleep(SETTLE_SECONDS)
        if self._feed:
            # A feed that is made for each request may differ every time, so only growth counts.
            self._feed.fetch()
            is_moving = path.stat().st_size > before.st_size and _digest(path, before.st_size) == content
        else:
            is_moving = (path.stat().st_size, _digest(path, before.st_size)) != (before.st_size, content)
        if is_moving:
            raise StillBeingWritten("The export is still being written.")

    def _refuse(self, in_use: Publication | None, error: Exception) -> None:
        cause = str(error) if isinstance(error, CatalogError) else f"{type(error).__name__}: {error}"
        if self._feed and not isinstance(error, FeedError | LostProducts):
            cause = self._feed.without_secrets(cause)
        if cause != self._logged:
            self._logged = cause
            logger.warning("Keeping the edition in use. %s", cause)
        if in_use:
            self._annotate(in_use, _refusal(error), in_use.exported_at)

    def _annotate(self, in_use: Publication, refusal: Refusal | None, exported_at: float) -> None:
        try:
            if (refusal, exported_at) != (in_use.refusal, in_use.exported_at):
                self._export.annotate(in_use, refusal, exported_at)
        except CatalogError as error:
            warn_once(f"/healthz cannot be told of the latest export. {error}")


def _refusal(error: Exception) -> Refusal:
    known: dict[type[Exception], tuple[Reason, str]] = {
        FeedError: ("unreachable", "The feed cannot be fetched. The log says why."),
        StillBeingWritten: ("being_written", "The export is still being written, or was cut short."),
        LostProducts: ("lost_products", str(error)),
    }
    otherwise: tuple[Reason, str] = ("unreadable", "The export cannot be indexed. The log says why.")
    reason, message = known.get(type(error), otherwise)
    return Refusal(reason=reason, message=message)


def _digest(path: Path, length: int) -> int:
    """Of the file's first `length` bytes."""
    digest = xxh3_64()
    with path.open("rb") as file:
        while chunk := file.read(min(length - file.tell(), 1 << 20)):
            digest.update(chunk)
    return digest.intdigest()
