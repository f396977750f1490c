"""Limits on the tokens spent in a run and in a day. A call in flight when one is reached still ends."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime
from pathlib import Path

from graph.reading.gemini.failures import Failure
from graph.usage import Ledger
from tools.notices import warn_once

VERSION = 1
LOCK_WAIT_SECONDS = 0.5


class DailyTokens:
    """The count for each UTC day, in a file that outlives the process and is shared with others."""

    def __init__(self, path: Path, today: Callable[[], date] = lambda: datetime.now(UTC).date()) -> None:
        self.path = path
        self._today = today

    def spent(self) -> int:
        with self._connect() as db:
            row = db.execute("SELECT tokens FROM days WHERE day = ?", (str(self._today()),)).fetchone()
        return int(row[0]) if row else 0

    def add(self, tokens: int) -> None:
        with self._connect() as db:
            db.execute(
                "INSERT INTO days VALUES (?, ?) "
                "ON CONFLICT (day) DO UPDATE SET tokens = tokens + excluded.tokens",
                (str(self._today()), tokens),
            )

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.path, timeout=LOCK_WAIT_SECONDS, isolation_level=None)) as db:
            # Waiting for the disk while holding the lock would keep other shoppers waiting too.
            db.execute("PRAGMA synchronous = OFF")
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise sqlite3.DatabaseError("a newer Shopclerk wrote it")
            if version == 0:
                db.execute("CREATE TABLE IF NOT EXISTS days (day TEXT PRIMARY KEY, tokens INTEGER NOT NULL)")
                db.execute(f"PRAGMA user_version = {VERSION}")
            yield db


class TokenCaps:
    def __init__(self, ledger: Ledger, days: DailyTokens, *, run: int | None, daily: int | None) -> None:
        self._ledger = ledger
        self._days = days
        self._run = run
        self._daily = daily

    def reached(self) -> Failure | None:
        """A day's count that cannot be read is taken as reached: the cap is there to protect money."""
        if self._run is not None and self._ledger.tokens() >= self._run:
            return Failure("run_cap", f"AGENT_LLM_RUN_TOKEN_CAP ({self._run}) is reached")
        try:
            if self._daily is not None and self._days.spent() >= self._daily:
                return Failure("daily_cap", f"AGENT_LLM_DAILY_TOKEN_CAP ({self._daily}) is reached")
        except (sqlite3.Error, OSError) as error:
            return Failure(
                "daily_cap", f"the day's token count in {self._days.path} cannot be read ({error})"
            )
        return None

    def spend(self, tokens: int) -> None:
        if self._daily is None or not tokens:
            return
        try:
            self._days.add(tokens)
        except (sqlite3.Error, OSError) as error:
            warn_once(
                f"Tokens are missing from the day's count: {self._days.path} cannot be written ({error})."
            )
