import gzip
import json
import logging

import httpx
import pytest

from tests.agent.cli.running import assert_refused, run
from tests.feed_server import TOKEN, FeedServer, answer, site  # noqa: F401
from tools.catalog import feed as limits
from tools.catalog.feed import Feed, FeedError, stays_on_site

pytestmark = pytest.mark.slow

CSV = b"id,title,price\nM1,Green Mug,9\nM2,Blue Mug,14\n"


@pytest.fixture(name="server")
def serving_a_feed(site):  # noqa: F811
    site.serve(answer(CSV))
    return site


@pytest.fixture
def feed(server, tmp_path):
    feed = Feed(server.address, tmp_path)
    feed.fetch()
    return feed


def trickle(opening):
    def send(request):
        request.wfile.write(opening)
        while not request.server.ended.wait(0.01):
            request.wfile.write(b"x")

    return send


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (answer(TOKEN.encode(), 403), "403 Forbidden"),
        (answer(status=304), "304 Not Modified"),
        (answer(CSV, 206), "206 Partial Content"),
        (answer(CSV, Content_Length=900), "broke off"),
        (lambda request: request.wfile.write(request.path.encode() + b"\r\n\r\n"), "not valid HTTP"),
        (answer(Content_Length=10**12), "larger than the limit"),
        (answer(CSV * 999, Content_Length=None), "larger than the limit"),
        (answer(status=302, Location=f"/feed?key={TOKEN}"), "more than the limit of 5 times"),
    ],
)
def test_a_failure_is_named_without_the_token_and_leaves_the_last_download(
    server, feed, monkeypatch, caplog, reply, cause
):
    caplog.set_level(logging.INFO)
    monkeypatch.setattr(limits, "MAX_FEED_BYTES", 1000)
    server.serve(reply)
    with pytest.raises(FeedError, match=cause) as caught:
        feed.fetch()
    assert server.origin in str(caught.value)
    assert TOKEN not in f"{caught.value} {feed!r} {feed.file} {caplog.text}"
    assert [file.read_bytes() for file in feed.file.parent.iterdir() if file.suffix != ".lock"] == [CSV]


@pytest.mark.parametrize(
    ("reply", "limit", "cause"),
    [
        (trickle(b"HTTP/1.1 200 OK\r\nX-Slow: "), "MAX_FETCH_SECONDS", "took longer"),
        (trickle(b"HTTP/1.1 200 OK\r\n\r\n"), "MAX_FETCH_SECONDS", "took longer"),
        (lambda request: request.server.ended.wait(), "MAX_SILENCE_SECONDS", "was silent"),
    ],
)
def test_a_slow_server_is_given_up(server, feed, monkeypatch, reply, limit, cause):
    monkeypatch.setattr(limits, limit, 0.15)
    server.serve(reply)
    with pytest.raises(FeedError, match=cause):
        feed.fetch()


def test_a_redirect_is_followed_on_the_same_site_alone(server, feed):
    server.serve(answer(status=301, Location="/moved"))
    server.serve(answer(b"title\nMoved Mug\n"), at="/moved")
    feed.fetch()
    assert b"Moved" in feed.file.read_bytes()
    with FeedServer() as other:
        server.serve(answer(status=302, Location=other.address), at="/moved")
        with pytest.raises(FeedError, match=f"another site, {other.origin}. If"):
            feed.fetch()
    assert other.requests == []


@pytest.mark.parametrize(
    ("source", "target", "allowed"),
    [
        ("http://shop.example/a", "https://shop.example/b", True),
        ("https://shop.example/a", "https://SHOP.example:443/b", True),
        ("https://shop.example/a", "http://shop.example/a", False),
        ("http://shop.example/a", "https://shop.example:8443/a", False),
        ("http://shop.example/a", "https://www.shop.example/a", False),
        ("https://shop.example/a", "https://shop.example@other.example/a", False),
    ],
)
def test_what_counts_as_the_same_site(source, target, allowed):
    assert stays_on_site(httpx.URL(source), httpx.URL(target)) == allowed


def test_an_unchanged_feed_is_not_sent_again(server, feed):
    server.serve(answer(CSV, ETag='"v1"'), answer(status=304))
    feed.fetch()
    feed.fetch()
    assert (server.requests[-1].headers["If-None-Match"], feed.file.read_bytes()) == ('"v1"', CSV)


def test_a_password_in_the_address_is_sent_and_not_shown(server, tmp_path):
    feed = Feed(server.address.replace("//", "//owner:hunter22@"), tmp_path)
    feed.fetch()
    assert server.requests[-1].headers["Authorization"].startswith("Basic ")
    assert feed.without_secrets(f"{feed} HUNTER22 {TOKEN}") == f"{server.origin} … …"


def test_commands_take_an_address(server, tmp_path):
    server.serve(answer(gzip.compress(CSV), Content_Encoding="gzip"))
    report = json.loads(run("index", "--json", SHOPCLERK_CATALOG=server.address).stdout)
    assert (report["products"], "--shop FILE" in report["advice"][-1]) == (2, True)
    saved = tmp_path / "saved.json"
    assert "Green Mug" in run("ask", "a mug under 10", "--catalog", server.address, "--save", saved).stdout
    assert TOKEN not in saved.read_text()


@pytest.mark.parametrize("address", [f"htps://x/{TOKEN}", f"http://x:{TOKEN}/", f"http:///{TOKEN}"])
def test_a_bad_address_is_one_line_without_its_token(address):
    result = run("ask", "mugs", "--catalog", address)
    assert_refused(result, "The catalog's address")
    assert TOKEN not in result.stderr
