"""Read access to an index file, from any thread."""

import sqlite3
import threading
import weakref
from pathlib import Path
from typing import Any


class Database:
    """One connection, opened once, so that it keeps answering after a newer index replaces the file."""

    def __init__(self, path: Path) -> None:
        self._connection = sqlite3.connect(
            f"{path.resolve().as_uri()}?mode=ro&immutable=1", uri=True, check_same_thread=False
        )
        self._lock = threading.Lock()
        weakref.finalize(self, self._connection.close)

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        rows = self.rows(query, *values)
        return rows[0][0] if rows else None
