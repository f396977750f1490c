"""A `shopclerk serve` process on loopback, seen from outside as a shop would see it."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, Self

from tools.errors import UserError

SHOPCLERK = str(Path(sys.executable).with_name("shopclerk"))
_START_SECONDS = 300
_ANSWER_SECONDS = 60


class ServerProcess:
    """Returns once the server answers. Port 0 takes any free one."""

    def __init__(self, arguments: Sequence[str], environment: Mapping[str, str], port: int = 0) -> None:
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name) / "log"
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [SHOPCLERK, "serve", "--port", str(port), *arguments],
                env={**os.environ, **environment},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            self.port = self._announced_port()
            self.url = f"http://127.0.0.1:{self.port}"
            with self.connect() as client:
                client.call("GET", "/healthz")
        except BaseException:
            self.__exit__()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait()
        self._folder.cleanup()

    def connect(self) -> "ServerConnection":
        return ServerConnection("127.0.0.1", self.port, timeout=_ANSWER_SECONDS)

    def output(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")

    def resident_megabytes(self) -> int:
        """Of the server and its workers."""
        table = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
        rows = ([int(cell) for cell in line.split()] for line in table.splitlines())
        return sum(size for *family, size in rows if self.process.pid in family) // 1024

    def _announced_port(self) -> int:
        deadline = time.monotonic() + _START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            if found := re.search(r"http://127\.0\.0\.1:(\d+) ", self.output()):
                return int(found[1])
            time.sleep(0.05)
        raise UserError(f"The server did not start: {self.output()}")


class ServerConnection(HTTPConnection):
    """As light as can be, since it shares the machine with the server that it measures."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def call(self, method: str, path: str, body: object = None) -> tuple[int, Any]:
        payload = None if body is None else json.dumps(body).encode()
        self.request(method, path, payload, {"Content-Type": "application/json"})
        response = self.getresponse()
        return response.status, json.loads(response.read() or "null")

    def chat(self, message: str, session_id: str | None = None) -> tuple[int, Any]:
        return self.call("POST", "/api/chat", {"message": message, "session_id": session_id})


# As named in release 0.1.
Client = ServerConnection
