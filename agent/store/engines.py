"""Connecting to either database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from agent.settings import Settings
from tools.errors import UserError

WAIT_SECONDS = 10

_SQLITE_SETUP = ("PRAGMA synchronous = FULL", "PRAGMA secure_delete = ON", "PRAGMA foreign_keys = ON")
_POSTGRES_SETUP = (
    f"SET statement_timeout = '{WAIT_SECONDS}s'",
    # So that the locks of a machine that vanishes are freed in seconds and not in hours.
    "SET tcp_keepalives_idle = 5",
    "SET tcp_keepalives_interval = 2",
    "SET tcp_keepalives_count = 3",
)
_POSTGRES_DEFAULTS = {"connect_timeout": "3", "tcp_user_timeout": "5000", "application_name": "shopclerk"}


def database_url(settings: Settings) -> URL:
    if settings.database_url is None:
        return URL.create("sqlite", database=str(settings.home / "conversations.db"))
    try:
        url = make_url(settings.database_url.get_secret_value())
    except (ArgumentError, ValueError):
        # Without the cause, which may quote the password.
        raise _unusable("is not a URL") from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        # The rest of such a password would be taken for the host, and shown in errors.
        if "@" in f"{url.host}{url.database}":
            raise _unusable("has a second @ (write it as %40 in a password)")
        return url.set(drivername="postgresql+psycopg", query={**_POSTGRES_DEFAULTS, **url.query})
    if url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise _unusable("names neither PostgreSQL nor an SQLite file")


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database) if url.drivername == "sqlite" and url.database else None


def open_engine(url: URL, connections: int) -> Engine:
    """Every statement commits by itself, so no transaction is ever open during a turn."""
    try:
        engine = create_engine(
            url,
            connect_args={"timeout": WAIT_SECONDS} if sqlite_file(url) else {},
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
            pool_size=connections,
            max_overflow=0,
            pool_timeout=WAIT_SECONDS,
            pool_pre_ping=not sqlite_file(url),
        )
    except ImportError as error:
        raise UserError("PostgreSQL needs its driver: pip install 'shopclerk[postgres]'") from error

    @event.listens_for(engine, "connect")
    def set_up(connection: Any, _record: object) -> None:
        for statement in _SQLITE_SETUP if sqlite_file(url) else _POSTGRES_SETUP:
            connection.execute(statement)

    return engine


@contextmanager
def transaction(connection: Connection) -> Iterator[None]:
    """For a few writes that must stand or fall together."""
    connection.exec_driver_sql("BEGIN")
    try:
        yield
        connection.exec_driver_sql("COMMIT")
    except BaseException:
        # Disconnecting always rolls back, whereas ROLLBACK fails if the database has already done so.
        connection.invalidate()
        raise


def _unusable(fault: str) -> UserError:
    return UserError(
        f"AGENT_DATABASE_URL {fault}. Expected postgresql://user:password@host/database or sqlite:///file"
    )
