"""Vectors kept by model and text digest, so that no text is encoded twice and a build can resume."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from tools.arrays import Numbers, Scores
from tools.catalog.columns import key
from tools.notices import warn_once

STORE_VERSION = 1
_SAVED_EVERY = 256


class VectorStore:
    def __init__(self, path: Path) -> None:
        self._path = path

    def missing(self, texts: Sequence[str]) -> list[str]:
        with closing(self._connect()) as database:
            stored = {digest for (digest,) in database.execute("SELECT digest FROM vectors")}
        return [text for text in texts if key(text) not in stored]

    def fill(
        self,
        texts: Sequence[str],
        encode: Callable[[Sequence[str]], Scores],
        progress: Callable[[int, int], None] | None,
    ) -> None:
        missing = self.missing(texts)
        with closing(self._connect()) as database:
            for start in range(0, len(missing), _SAVED_EVERY):
                batch = missing[start : start + _SAVED_EVERY]
                rows = zip(map(key, batch), map(bytes, as_bytes(encode(batch))), strict=True)
                with database:
                    database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
                if progress:
                    progress(start + len(batch), len(missing))

    def read(self, texts: Sequence[str]) -> Numbers:
        """One row of signed bytes for each text. Only a row's direction is kept, not its length."""
        content = bytearray()
        with closing(self._connect()) as database:
            for text in texts:
                content += database.execute(
                    "SELECT vector FROM vectors WHERE digest = ?", [key(text)]
                ).fetchone()[0]
        return np.frombuffer(content, np.int8).reshape(len(texts), -1)

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            return self._open()
        except sqlite3.OperationalError:  # Locked or read-only, which is not damage.
            raise
        except sqlite3.DatabaseError as error:
            warn_once(f"The vectors in {self._path} are damaged ({error}) and have to be built again.")
            self._path.unlink()
            return self._open()

    def _open(self) -> sqlite3.Connection:
        database = sqlite3.connect(self._path, timeout=60)
        try:
            if not database.execute("PRAGMA user_version").fetchone()[0]:
                database.execute(
                    "CREATE TABLE IF NOT EXISTS vectors(digest INTEGER PRIMARY KEY, vector BLOB)"
                )
                database.execute(f"PRAGMA user_version = {STORE_VERSION}")
        except sqlite3.DatabaseError:
            database.close()  # A damaged file is about to be deleted, and Windows keeps an open one.
            raise
        return database


def as_bytes(vectors: Scores) -> Numbers:
    scaled: Numbers = np.rint(vectors * 127 / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
    return scaled
