import gzip
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from typer.testing import CliRunner

from agent.cli.main import app
from agent.cli.measure import fetch

ROWS = b'{"parent_asin": "A", "title": "Sock"}\n' * 50
FILES = {"catalog.jsonl.gz": gzip.compress(ROWS), "public_set.jsonl": b'{"sample_id": "a"}\n'}


class Files(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.server.files.get(self.path[1:])
        if body is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body) + self.server.bytes_withheld))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    """Used by every test here, so that none can reach for the real address."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "*")
    with HTTPServer(("127.0.0.1", 0), Files) as server:
        server.files, server.asked, server.bytes_withheld = dict(FILES), [], 0
        for constant, (name, body) in zip(("CATALOG", "SESSIONS"), FILES.items(), strict=True):
            url = f"http://127.0.0.1:{server.server_port}/{name}"
            monkeypatch.setattr(
                fetch, constant, fetch.OfficialFile(name, url, hashlib.sha256(body).hexdigest())
            )
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def run():
    return CliRunner().invoke(app, ["fetch"])


def data():
    return {path.name: path.read_bytes() for path in Path("data").iterdir()}


def test_it_downloads_and_unpacks_once(server):
    assert run().exit_code == run().exit_code == 0
    assert data() == {**FILES, "catalog.jsonl": ROWS}
    assert len(server.asked) == 2


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"files": {}}, "Not Found"),
        ({"files": {"catalog.jsonl.gz": b"<html>Sign in</html>"}}, "checksum"),
        ({"bytes_withheld": 10}, "cut short"),
    ],
)
def test_a_bad_download_leaves_nothing_behind(server, fault, cause):
    vars(server).update(fault)
    result = run()
    assert (result.exit_code, data()) == (1, {})
    assert cause in result.stderr


def test_an_endless_download_is_stopped(monkeypatch):
    monkeypatch.setattr(fetch, "MOST_BYTES", 10)
    assert "is over 10 bytes" in run().stderr
    assert data() == {}


def test_when_the_server_hangs_up_it_points_to_eval(monkeypatch):
    monkeypatch.setattr(Files, "do_GET", lambda handler: None)
    result = run()
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, data()) == (1, {})
    assert "Cannot download" in line
    assert "shopclerk eval" in line


@pytest.mark.parametrize("name", ["catalog.jsonl", "public_set.jsonl"])
def test_a_users_own_file_is_never_overwritten(name):
    Path("data").mkdir()
    Path("data", name).write_bytes(b"mine")
    assert f"{name} exists" in run().stderr
    assert data()[name] == b"mine"
