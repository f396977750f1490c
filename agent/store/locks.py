"""One lock a conversation, shared between processes.

The operating system or PostgreSQL frees a lock when its holder dies, and none uses up a pooled connection.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Protocol

from filelock import FileLock, Timeout
from sqlalchemy import BigInteger, Engine, func, literal, select
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from agent.store.errors import ConversationBusy, DatabaseDown

PATIENCE_SECONDS = 30.0
_POLL_SECONDS = 0.01
_BUSY = "An earlier message of this conversation is still being answered. Send this one again."


class Locks(Protocol):
    def hold(self, key: str) -> AbstractContextManager[None]:
        """`key` is a hexadecimal digest. Raises ConversationBusy when the wait is too long."""

    def clear_abandoned(self) -> None: ...

    def close(self) -> None: ...


class FileLocks:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def hold(self, key: str) -> AbstractContextManager[None]:
        return self._hold(self._folder / key, PATIENCE_SECONDS)

    def clear_abandoned(self) -> None:
        """A killed process's lock is freed, but its file stays."""
        for path in self._folder.glob("*"):
            with suppress(ConversationBusy), self._hold(path, 0):
                pass

    def close(self) -> None:
        """Nothing stays open between turns."""

    @contextmanager
    def _hold(self, path: Path, patience: float) -> Iterator[None]:
        try:
            held = FileLock(path).acquire(patience, _POLL_SECONDS)
        except Timeout:
            raise ConversationBusy(_BUSY) from None
        except OSError as error:
            raise DatabaseDown(f"The conversation database cannot be locked: {error}") from error
        with held:
            try:
                yield
            finally:
                # Safe while it is held: a waiter that wins an unlinked file starts over. Windows refuses.
                with suppress(OSError):
                    path.unlink()


class AdvisoryLocks:
    """All of a process's locks are held by the one connection of `engine`."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        # PostgreSQL grants a connection the same lock twice, so threads are kept apart here.
        self._taken: set[str] = set()
        self._freed = threading.Condition()

    @contextmanager
    def hold(self, key: str) -> Iterator[None]:
        deadline = time.monotonic() + PATIENCE_SECONDS
        with self._among_threads(key):
            while not self._call("pg_try_advisory_lock", key):
                if time.monotonic() > deadline:
                    raise ConversationBusy(_BUSY)
                time.sleep(_POLL_SECONDS)
            try:
                yield
            finally:
                self._unlock(key)

    def clear_abandoned(self) -> None:
        """PostgreSQL does that itself."""

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _among_threads(self, key: str) -> Iterator[None]:
        with self._freed:
            if not self._freed.wait_for(lambda: key not in self._taken, PATIENCE_SECONDS):
                raise ConversationBusy(_BUSY)
            self._taken.add(key)
        try:
            yield
        finally:
            with self._freed:
                self._taken.remove(key)
                self._freed.notify_all()

    def _unlock(self, key: str) -> None:
        """Never raises, since the turn is already saved. A connection that failed holds no lock any more."""
        while True:
            try:
                self._call("pg_advisory_unlock", key)
            except PoolTimeout:  # The connection was only busy, and may still hold the lock.
                continue
            except SQLAlchemyError:
                pass
            return

    def _call(self, function: str, key: str) -> bool:
        number = literal(int(key[:15], 16), BigInteger)
        with self._engine.connect() as connection:
            try:
                return bool(connection.scalar(select(getattr(func, function)(number))))
            except SQLAlchemyError:
                # Disconnecting frees its locks. The pool must stay: were it replaced, a lock that another
                # thread is taking on the old connection could never be freed through the new one.
                connection.invalidate()
                raise
