"""Running the app under uvicorn, in this process or in several workers."""

import ctypes
import logging
import multiprocessing
import os
import platform
import signal
import socket
import threading
from collections.abc import Callable
from functools import partial

import uvicorn
from starlette.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from agent.web.connections import RequestTimeoutProtocol, connection_limit
from tools.errors import UserError

_SHUTDOWN_SECONDS = 10
# Longer than a proxy keeps an idle connection, so that it never sends on one that is closing.
_KEEP_ALIVE_SECONDS = 75
# A busy worker is slow to answer its supervisor, which would kill it.
_WORKER_SILENCE_SECONDS = 60
_M_ARENA_MAX = -8


def bind(host: str, port: int) -> socket.socket:
    """Done before indexing, so that a port in use is reported at once. Nothing connects until `run`."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # asyncio turns off Nagle's delay only on sockets that name their protocol.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
    try:
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        raise UserError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if listener.family == socket.AF_INET6 else f"http://{host}:{port}"


def run(make_app: Callable[[], ASGIApp], listener: socket.socket, workers: int) -> None:
    """With several workers, `make_app` is pickled and called in each."""
    config = uvicorn.Config(
        make_app if workers == 1 else partial(_start_worker, make_app),
        factory=True,
        workers=workers,
        http=RequestTimeoutProtocol,
        # asyncio accepts a whole backlog at once, and does so several times before any can be closed.
        backlog=connection_limit() // 8,
        ws="none",
        log_level=logging.WARNING,
        # Paths hold session ids, which are the keys to conversations.
        access_log=False,
        # The app reads them itself, by its own setting.
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        timeout_worker_healthcheck=_WORKER_SILENCE_SECONDS,
    )
    if workers == 1:
        _share_one_heap()
        uvicorn.Server(config).run([listener])
    else:
        # The workers fill the cores already, and numpy's own threads spin while they wait.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        Multiprocess(config, [listener]).run()


def _start_worker(make_app: Callable[[], ASGIApp]) -> ASGIApp:
    _share_one_heap()
    threading.Thread(target=_stop_with_parent, name="parent-watch", daemon=True).start()
    return make_app()


def _share_one_heap() -> None:
    """glibc gives each thread its own malloc arena, and under load every arena keeps growing."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _stop_with_parent() -> None:
    """A worker that outlived a killed supervisor would keep the port from the next server."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
