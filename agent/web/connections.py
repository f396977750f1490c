"""Keeping clients that send nothing, or half a request, from using up the server's connections.

uvicorn times only the pause between requests.
"""

import asyncio
import sys
from typing import Any, ClassVar

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from tools.notices import warn_once

REQUEST_SECONDS = 20.0
MOST_CONNECTIONS = 4096
# select(), which Windows uses with several workers, watches no more sockets than this.
_WINDOWS_SOCKETS = 512


def connection_limit() -> int:
    """Half of the files that the process may open, after raising that as far as it needs and is allowed."""
    if sys.platform == "win32":
        return _WINDOWS_SOCKETS // 2
    import resource

    needed = 2 * MOST_CONNECTIONS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
    if soft != resource.RLIM_INFINITY and soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return files // 2


class RequestTimeoutProtocol(H11Protocol):
    """A request must arrive whole in time. When connections run out, the longest wait is ended."""

    _waiting: ClassVar[dict["RequestTimeoutProtocol", None]] = {}
    """Those with no whole request to answer, oldest first."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._limit = connection_limit()
        self._timer: asyncio.TimerHandle | None = None
        self._is_receiving = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait(REQUEST_SECONDS, is_receiving=True)
        if len(self.connections) > self._limit:
            warn_once(f"Over {self._limit:,} connections are open, so the longest silent ones are closed.")
            next(iter(self._waiting))._hang_up()

    def data_received(self, data: bytes) -> None:
        if self in self._waiting and not self._is_receiving:
            self._wait(REQUEST_SECONDS, is_receiving=True)
        super().data_received(data)

    def handle_events(self) -> None:
        super().handle_events()
        is_whole = self.conn.their_state in (h11.DONE, h11.MUST_CLOSE)
        if is_whole and self.conn.our_state in (h11.SEND_RESPONSE, h11.SEND_BODY):
            self._stop_waiting()

    def on_response_complete(self) -> None:
        # This also ends a client that never reads its answer, which a polite close would wait for.
        self._wait(self.timeout_keep_alive + 1, is_receiving=False)
        super().on_response_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._wait(self.timeout_keep_alive, is_receiving=True)

    def resume_writing(self) -> None:
        super().resume_writing()
        if not self.cycle.response_complete:
            self._stop_waiting()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def _wait(self, seconds: float, *, is_receiving: bool) -> None:
        self._stop_waiting()
        if self in self.connections:
            self._waiting[self] = None
            self._is_receiving = is_receiving
            self._timer = self.loop.call_later(seconds, self._hang_up)

    def _stop_waiting(self) -> None:
        self._waiting.pop(self, None)
        if self._timer:
            self._timer.cancel()

    def _hang_up(self) -> None:
        self._stop_waiting()
        self.connections.discard(self)  # At once, so that the next to arrive counts its place as free.
        self.transport.abort()
