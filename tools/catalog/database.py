"""Read access to an index file, from any thread."""

import sqlite3
import threading
import weakref
from contextlib import closing
from pathlib import Path, PurePath
from typing import Any


class Database:
    """One connection, opened once, so that it keeps answering after a newer index replaces the file."""

    def __init__(self, path: Path) -> None:
        self._connection = sqlite3.connect(read_only_uri(path.resolve()), uri=True, check_same_thread=False)
        self._lock = threading.Lock()
        weakref.finalize(self, self._connection.close)

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        rows = self.rows(query, *values)
        return rows[0][0] if rows else None

    def close(self) -> None:
        with self._lock:
            self._connection.close()


def is_sound(path: Path) -> bool:
    """Reads every page. A missing file is not sound."""
    try:
        with closing(Database(path)) as database:
            return bool(
                database.value("PRAGMA quick_check") == "ok" and database.value("PRAGMA user_version")
            )
    except sqlite3.DatabaseError:
        return False


def read_only_uri(path: PurePath) -> str:
    """SQLite refuses a URI with a host, so the server of a Windows share goes into the path."""
    uri = path.as_uri()
    if not uri.startswith("file:///"):
        uri = uri.replace("file://", "file:////", 1)
    return f"{uri}?mode=ro&immutable=1"
