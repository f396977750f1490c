"""The conversation store: one table, one row of versioned JSON a conversation."""

import hashlib
import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pydantic import ValidationError
from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Double,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    select,
)
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from agent.settings import Settings
from agent.store.engines import database_url, open_engine, sqlite_file
from agent.store.errors import ConversationBusy, DatabaseDown, UnreadableConversation
from agent.store.locks import AdvisoryLocks, FileLocks, Locks
from graph.dialogue import Dialogue

CONNECTIONS = 4
_SCHEMA_KEY = "0" * 64

conversations = Table(
    "shopclerk_conversations",
    MetaData(),
    Column("id_digest", String(64), primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("updated_at", Double, nullable=False, index=True),
    Column("dialogue", Text, nullable=False),
)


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
        self._lifetime = settings.conversation_ttl_hours * 3600
        self._has_table = False
        self.backend = url.get_backend_name()

    def update(self, session_id: str, change: Callable[[Dialogue | None], Dialogue]) -> Dialogue:
        """Stores and returns `change(stored)`, one change at a time. If it raises, nothing is stored."""
        key = _digest(session_id)
        with self._reaching_database(), self._locks.hold(key):
            revision, stored = self._read(key)
            dialogue = change(stored)
            self._write(key, revision, dialogue)
        return dialogue

    def load(self, session_id: str) -> Dialogue | None:
        with self._reaching_database():
            return self._read(_digest(session_id))[1]

    def delete(self, session_id: str) -> bool:
        """Waits for a turn under way. False if there was no such conversation."""
        key = _digest(session_id)
        with self._reaching_database(), self._locks.hold(key):
            return self._delete((conversations.c.id_digest == key) & ~self._expired()) > 0

    def delete_expired(self) -> int:
        with self._reaching_database():
            return self._delete(self._expired())

    def check(self) -> None:
        """Raises DatabaseDown unless conversations can be read."""
        with self._reaching_database(), self._connect() as connection:
            connection.execute(select(conversations.c.revision).limit(1))

    def close(self) -> None:
        self._locks.close()
        self._engine.dispose()

    def _read(self, key: str) -> tuple[int, Dialogue | None]:
        """Revision 0 means that there is no row. An expired row has a revision and no dialogue."""
        query = select(conversations.c.revision, self._expired(), conversations.c.dialogue)
        with self._connect() as connection:
            row = connection.execute(query.where(conversations.c.id_digest == key)).first()
        revision, expired, text = row or (0, True, "")
        return revision, None if expired else _parse(text)

    def _write(self, key: str, revision: int, dialogue: Dialogue) -> None:
        # As ASCII, since neither database takes a lone surrogate.
        text = json.dumps(dialogue.model_dump(), separators=(",", ":"))
        values = {"revision": revision + 1, "updated_at": time.time(), "dialogue": text}
        # A lock is lost when PostgreSQL restarts. The revision then keeps one turn from erasing another.
        unchanged = (conversations.c.id_digest == key) & (conversations.c.revision == revision)
        with self._connect() as connection:
            if revision == 0:
                connection.execute(conversations.insert(), {"id_digest": key, **values})
            elif connection.execute(conversations.update().where(unchanged), values).rowcount == 0:
                raise ConversationBusy("The conversation changed during this turn. Send the message again.")

    def _delete(self, condition: ColumnElement[bool]) -> int:
        with self._connect() as connection:
            return connection.execute(conversations.delete().where(condition)).rowcount

    def _expired(self) -> ColumnElement[bool]:
        return conversations.c.updated_at < time.time() - self._lifetime

    def _connect(self) -> Connection:
        if not self._has_table:
            self._create_table()
        return self._engine.connect()

    def _create_table(self) -> None:
        # Workers start together, and neither database lets two of them do this at once.
        with self._locks.hold(_SCHEMA_KEY):
            if self._file:
                self._file.touch(mode=0o600)
            with self._engine.connect() as connection:
                if self._file:
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                conversations.create(connection, checkfirst=True)
        self._has_table = True

    @contextmanager
    def _reaching_database(self) -> Iterator[None]:
        try:
            yield
        except SQLAlchemyError as error:
            # It may come back empty.
            self._has_table = False
            cause = error.orig if isinstance(error, DBAPIError) else error
            reason = str(cause).partition("\n")[0]
            raise DatabaseDown(f"The conversation database cannot be used: {reason}") from error


def _digest(session_id: str) -> str:
    """Any text as a key that suits both databases and a file name."""
    return hashlib.sha256(session_id.encode(errors="surrogatepass")).hexdigest()


def _parse(text: str) -> Dialogue:
    try:
        return Dialogue.model_validate(json.loads(text))
    except ValueError as error:
        faults = error.errors() if isinstance(error, ValidationError) else []
        versions = [fault["input"] for fault in faults if fault["loc"] == ("version",)]
        cause = f"has format version {versions[0]}, unknown to this Shopclerk" if versions else "is damaged"
        raise UnreadableConversation(f"The stored conversation {cause}. It is left as it is.") from error
