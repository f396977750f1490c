"""The conversation store."""

import hashlib
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import NamedTuple

from cachetools import TTLCache
from sqlalchemy import ColumnElement, Connection, select
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from agent.settings import Settings
from agent.store.engines import database_url, open_engine, sqlite_file, transaction
from agent.store.errors import ConversationBusy, DatabaseDown, UnreadableConversation
from agent.store.locks import AdvisoryLocks, FileLocks, Locks
from agent.store.rows import conversations, exchange_text, exchanges, head_text, joined, parse_row, tables
from graph.dialogue import Dialogue, Exchange

CONNECTIONS = 4
EXCHANGES_CACHED = 2000
CACHED_SECONDS = 600
WRITE_TRUSTED_SECONDS = 30.0
"""For this long after a write, a health check makes none of its own."""
_PROBE_BYTES = 64 * 1024
"""More than a turn writes, so that a disk with no room for a turn has none for the probe."""
_SCHEMA_KEY = "0" * 64


class _Row(NamedTuple):
    revision: int = 0
    """0 means that there is no row. An expired row has a revision and no dialogue."""
    dialogue: Dialogue | None = None
    lineage: str | None = None
    updated_at: float = 0.0


class StoredConversation(NamedTuple):
    key: str
    """The digest of its session id, from which the id cannot be recovered."""
    updated_at: float
    dialogue: Dialogue | None
    """None if it cannot be read."""


class SqlConversations:
    """Connects on first use, so that a server can start while its database is down."""

    def __init__(self, settings: Settings) -> None:
        url = database_url(settings)
        self._file = sqlite_file(url)
        self._engine = open_engine(url, CONNECTIONS)
        self._locks: Locks = (
            FileLocks(self._file.with_name(f"{self._file.name}-locks"))
            if self._file
            else AdvisoryLocks(open_engine(url, connections=1))
        )
        # SQLite has one writer at a time, and makes the others poll.
        self._writer: AbstractContextManager[object] = threading.Lock() if self._file else nullcontext()
        self._by_lineage: TTLCache[str, tuple[Exchange, ...]] = TTLCache(
            max(EXCHANGES_CACHED, settings.max_turns), CACHED_SECONDS, getsizeof=lambda kept: len(kept) or 1
        )
        self._cache_lock = threading.Lock()
        self._lifetime = settings.conversation_ttl_hours * 3600
        self._has_tables = False
        self._writable_until = 0.0
        self.backend = url.get_backend_name()

    def update(self, session_id: str, change: Callable[[Dialogue | None], Dialogue]) -> Dialogue:
        """Stores and returns `change(stored)`, one change at a time. If it raises, nothing is stored."""
        key = _digest(session_id)
        with self._reaching_database(), self._locks.hold(key):
            stored = self._read(key)
            dialogue = change(stored.dialogue)
            self._write(key, stored, dialogue)
        return dialogue

    def load(self, session_id: str) -> Dialogue | None:
        with self._reaching_database():
            return self._read(_digest(session_id)).dialogue

    def unexpired(self, key_start: str = "") -> Iterator[StoredConversation]:
        """Those whose key starts so, oldest first. They are read one at a time, to keep memory low."""
        if self._file and not self._file.exists():
            return
        wanted = ~self._expired() & conversations.c.id_digest.startswith(key_start, autoescape=True)
        query = select(conversations.c.id_digest, conversations.c.updated_at).where(wanted)
        with self._reaching_database():
            with self._connect() as connection:
                found = connection.execute(query.order_by(conversations.c.updated_at)).all()
            for key, updated_at in found:
                try:
                    stored = self._read(key)
                except UnreadableConversation:
                    yield StoredConversation(key, updated_at, None)
                else:
                    if stored.dialogue:
                        yield StoredConversation(key, stored.updated_at, stored.dialogue)

    def delete(self, session_id: str) -> bool:
        """Waits for a turn under way. False if there was no such conversation."""
        key = _digest(session_id)
        with self._reaching_database(), self._locks.hold(key):
            return self._delete((conversations.c.id_digest == key) & ~self._expired()) > 0

    def delete_expired(self) -> int:
        """Also clears away what killed processes left behind."""
        with self._cache_lock:
            self._by_lineage.expire()
        with self._reaching_database():
            self._locks.clear_abandoned()
            return self._delete(self._expired())

    def check(self) -> None:
        """Raises DatabaseDown unless conversations can be read and written."""
        with self._reaching_database():
            with self._connect() as connection:
                connection.execute(select(conversations.c.revision).limit(1))
            if time.monotonic() >= self._writable_until:
                self._probe()

    def close(self) -> None:
        self._locks.close()
        self._engine.dispose()

    def _read(self, key: str) -> _Row:
        columns = conversations.c
        query = select(columns.revision, columns.updated_at, self._expired(), columns.dialogue)
        query = query.where(columns.id_digest == key)
        with self._connect() as connection:
            row = connection.execute(query).first()
        revision, updated_at, expired, text = row or (0, 0.0, True, "")
        if expired:
            return _Row(revision)
        head = parse_row(text)
        if isinstance(head, Dialogue):
            return _Row(revision, head, None, updated_at)
        with self._cache_lock:
            known = self._by_lineage.get(head.lineage, ())[: head.turns]
        further = self._exchange_texts(key, head.lineage, range(len(known) + 1, head.turns + 1))
        if len(known) + len(further) < head.turns:
            with self._connect() as connection:
                has_changed = connection.execute(query).first() != row
            if has_changed:  # A reader takes no lock, so it was deleted or replaced meanwhile.
                return self._read(key)
        return _Row(revision, joined(head, known, further), head.lineage, updated_at)

    def _exchange_texts(self, key: str, lineage: str, turns: range) -> list[str]:
        if not turns:
            return []
        wanted = (exchanges.c.id_digest == key) & (exchanges.c.lineage == lineage)
        query = select(exchanges.c.exchange).where(wanted & exchanges.c.turn.between(turns[0], turns[-1]))
        with self._connect() as connection:
            return list(connection.scalars(query.order_by(exchanges.c.turn)))

    def _write(self, key: str, stored: _Row, dialogue: Dialogue) -> None:
        earlier = stored.dialogue.exchanges if stored.dialogue else ()
        if stored.lineage and dialogue.exchanges[: len(earlier)] == earlier:
            lineage, written = stored.lineage, len(earlier)
        else:
            lineage, written = secrets.token_hex(16), 0
        new_rows = [
            {"id_digest": key, "turn": turn, "lineage": lineage, "exchange": exchange_text(exchange)}
            for turn, exchange in enumerate(dialogue.exchanges[written:], written + 1)
        ]
        text = head_text(dialogue, lineage)
        values = {"revision": stored.revision + 1, "updated_at": time.time(), "dialogue": text}
        # A lock is lost when PostgreSQL restarts. The revision then keeps one turn from erasing another.
        unchanged = (conversations.c.id_digest == key) & (conversations.c.revision == stored.revision)
        with self._writer, self._connect() as connection, transaction(connection):
            if stored.revision == 0:
                connection.execute(conversations.insert(), {"id_digest": key, **values})
            elif connection.execute(conversations.update().where(unchanged), values).rowcount == 0:
                raise ConversationBusy("The conversation changed during this turn. Send the message again.")
            elif lineage != stored.lineage:
                connection.execute(exchanges.delete().where(exchanges.c.id_digest == key))
            if new_rows:
                connection.execute(exchanges.insert(), new_rows)
        if self._writable_until:  # After a failure only the probe counts, since a small turn may still fit.
            self._writable_until = time.monotonic() + WRITE_TRUSTED_SECONDS
        if dialogue.turn <= self._by_lineage.maxsize:
            with self._cache_lock:
                self._by_lineage[lineage] = dialogue.exchanges

    def _probe(self) -> None:
        """Locks and writes as a turn does. The row is already expired, in case a crash leaves it behind."""
        key, filler = secrets.token_hex(32), secrets.token_hex(_PROBE_BYTES // 2)
        row = {"id_digest": key, "revision": 1, "updated_at": 0, "dialogue": filler}
        with self._locks.hold(key):
            with self._writer, self._connect() as connection:
                connection.execute(conversations.insert(), row)
            self._delete(conversations.c.id_digest == key)
        self._writable_until = time.monotonic() + WRITE_TRUSTED_SECONDS

    def _delete(self, condition: ColumnElement[bool]) -> int:
        with self._writer, self._connect() as connection:
            return connection.execute(conversations.delete().where(condition)).rowcount

    def _expired(self) -> ColumnElement[bool]:
        return conversations.c.updated_at < time.time() - self._lifetime

    def _connect(self) -> Connection:
        if not self._has_tables:
            self._create_tables()
        return self._engine.connect()

    def _create_tables(self) -> None:
        # Workers start together, and neither database lets two of them do this at once.
        with self._locks.hold(_SCHEMA_KEY):
            if self._file:
                self._file.touch(mode=0o600)
            with self._engine.connect() as connection:
                if self._file:
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                tables.create_all(connection)
        self._has_tables = True

    @contextmanager
    def _reaching_database(self) -> Iterator[None]:
        try:
            yield
        except DatabaseDown:
            self._writable_until = 0.0
            raise
        except SQLAlchemyError as error:
            self._writable_until = 0.0
            self._has_tables = False  # It may come back empty.
            cause = error.orig if isinstance(error, DBAPIError) else error
            reason = str(cause).partition("\n")[0]
            raise DatabaseDown(f"The conversation database cannot be used: {reason}") from error


def _digest(session_id: str) -> str:
    """Any text as a key that suits both databases and a file name."""
    return hashlib.sha256(session_id.encode(errors="surrogatepass")).hexdigest()
