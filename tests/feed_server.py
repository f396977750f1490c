"""A shop's web server on loopback, which answers each path as the test says."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

TOKEN = "s3cret-t0ken"


def answer(body=b"", status=200, **headers):
    def send(request):
        request.send_response(status)
        for name, value in {"Content_Length": len(body), **headers}.items():
            if value is not None:
                request.send_header(name.replace("_", "-"), value)
        request.end_headers()
        request.wfile.write(body)

    return send


class FeedServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Request)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.address = f"{self.origin}/feed?key={TOKEN}"
        self.answers, self.requests, self.ended = {}, [], threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def serve(self, *answers, at="/feed"):
        """One for each request, and then the last one again."""
        self.answers[at] = list(answers)

    def __exit__(self, *_):
        self.ended.set()
        self.shutdown()
        self.server_close()


class _Request(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        answers = self.server.answers[self.path.partition("?")[0]]
        with suppress(ConnectionError):
            (answers.pop(0) if len(answers) > 1 else answers[0])(self)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with FeedServer() as server:
        yield server
