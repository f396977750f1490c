"""Clients that stall, against a real server with few files to spare and little patience."""

import socket
import subprocess
import sys
from contextlib import ExitStack, suppress

import pytest

from evaluator.server_process import ServerConnection

pytestmark = pytest.mark.slow

pytest.importorskip("resource")

FILES = 128
SERVER = f"""
import asyncio, resource
from fastapi import Body, FastAPI
from agent.web import connections, server

resource.setrlimit(resource.RLIMIT_NOFILE, ({FILES // 2}, {FILES}))
app = FastAPI()

@app.post("/patience")
async def set_patience(seconds: float = Body()):
    connections.REQUEST_SECONDS = seconds

@app.post("/slow")
async def slow(seconds: float = Body()):
    await asyncio.sleep(seconds)
    return seconds

with server.bind("127.0.0.1", 0) as listener:
    listener.listen()
    print(listener.getsockname()[1], flush=True)
    server.run(lambda: app, listener, 1)
"""
HEAD = b"POST /slow HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\nContent-Length: 3\r\n\r\n"
STALLED = {"silent": b"", "half a head": HEAD[:30], "half a body": HEAD + b"0"}


class Server:
    def __init__(self, port, log):
        self.address, self.log = ("127.0.0.1", port), log

    def post(self, path, body):
        with ServerConnection(*self.address, timeout=30) as client:
            return client.call("POST", path, body)

    def send(self, sent):
        connection = socket.create_connection(self.address, timeout=30)
        connection.sendall(sent)
        return connection


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    log = tmp_path_factory.mktemp("connections") / "log"
    command = [sys.executable, "-c", SERVER]
    with log.open("w") as file, subprocess.Popen(command, stdout=subprocess.PIPE, stderr=file) as process:
        try:
            yield Server(int(process.stdout.readline()), log)
        finally:
            process.kill()


def rest_of(connection):
    """Raises TimeoutError unless the server hangs up."""
    received = b""
    with connection, suppress(ConnectionError):
        while chunk := connection.recv(4096):
            received += chunk
    return received


@pytest.mark.parametrize("sent", STALLED.values(), ids=STALLED)
def test_a_stalled_request_is_ended(server, sent):
    server.post("/patience", 0.3)
    assert rest_of(server.send(sent)) == b""
    assert "Traceback" not in server.log.read_text()


def test_a_trickle_does_not_buy_time_nor_does_an_earlier_request(server):
    server.post("/patience", 0.3)
    with server.send(HEAD + b"0.0") as connection:
        assert connection.recv(4096).startswith(b"HTTP/1.1 200")
        connection.settimeout(0.05)
        with pytest.raises(ConnectionError):
            for byte in HEAD[:-2] + b"X-Padding: " + b"x" * 500:
                connection.sendall(bytes([byte]))
                with suppress(TimeoutError):
                    connection.recv(4096)


def test_a_slow_answer_is_not_cut_off(server):
    server.post("/patience", 0.3)
    assert server.post("/slow", 0.6) == (200, 0.6)


def test_more_stalled_clients_than_files_stop_no_shopper_and_log_one_line(server):
    server.post("/patience", 600)
    with ExitStack() as stack:
        under_way = stack.enter_context(server.send(HEAD + b"0.9"))
        for _ in range(FILES // 4):
            for sent in [*STALLED.values()] * 2:
                stack.enter_context(server.send(sent))
            assert server.post("/slow", 0) == (200, 0)
        assert under_way.recv(4096).startswith(b"HTTP/1.1 200")
    [line] = server.log.read_text().splitlines()
    assert f"Over {FILES // 2} connections" in line
