import os
import time
from types import SimpleNamespace

import pytest

from agent import refresh
from agent.clerk import Clerk
from agent.refresh import Refresher
from agent.settings import Settings
from evaluator.server_process import ServerProcess
from tests.agent.cli.running import assert_refused, run
from tests.agent.web.calls import wait_until
from tests.feed_server import TOKEN, answer, site  # noqa: F401
from tools.catalog.feed import Feed

pytestmark = pytest.mark.slow


def csv(products, price=10):
    return ("id,title,price\n" + "".join(f"M{n},Mug {n},{price}\n" for n in range(products))).encode()


class Shop:
    """A refresher, and a worker that follows what it publishes."""

    def __init__(self, folder, monkeypatch, server=None):
        self.settings, self.server, self.announced = Settings(home=folder / "home"), server, []
        feed = server and Feed(server.address, self.settings.home)
        self.path = feed.file if feed else folder / "products.csv"
        self.while_it_waits = lambda: None
        clock = SimpleNamespace(time=time.time, sleep=lambda _: self.while_it_waits())
        monkeypatch.setattr(refresh, "time", clock)
        self.refresher = Refresher(self.path, feed, self.settings, self.announced.append)
        self.export(csv(10))
        self.refresher.look()
        self.clerk = Clerk(self.path, self.settings, as_published=True)

    def export(self, content):
        self.server.serve(answer(content)) if self.server else self.path.write_bytes(content)

    def after_a_look(self):
        self.refresher.look()
        status = self.clerk.status()
        return status["index"]["products"], (status["catalog"]["refused"] or {}).get("reason")


@pytest.fixture(params=["file", "feed"])
def shop(request, tmp_path, monkeypatch):
    return Shop(tmp_path, monkeypatch, request.getfixturevalue("site") if request.param == "feed" else None)


def test_a_change_is_published_once(shop):
    shop.export(csv(5, price=12))
    assert [shop.after_a_look(), shop.after_a_look()] == [(5, None)] * 2
    assert shop.clerk.chat("mugs").products[0].price == 12
    assert len(shop.announced) == 2


@pytest.mark.parametrize(
    ("content", "reason", "logged"),
    [
        (b"", "unreadable", "the file is empty"),
        (b"<html><p>Log in", "unreadable", "not valid XML"),
        (csv(10)[:-20], "being_written", "middle of a line"),
        (csv(4), "lost_products", "(10 to 4)"),
    ],
)
def test_a_bad_export_is_refused_until_it_is_mended(shop, caplog, content, reason, logged):
    shop.export(content)
    assert [shop.after_a_look(), shop.after_a_look()] == [(10, reason)] * 2
    assert caplog.text.count(logged) == 1
    assert str(shop.path.parent) not in str(shop.clerk.status())
    shop.export(csv(10))
    assert shop.after_a_look() == (10, None)


def test_an_export_that_is_still_growing_waits_for_the_next_look(shop):
    shop.export(csv(8))
    shop.while_it_waits = lambda: shop.export(csv(12))
    assert [shop.after_a_look(), shop.after_a_look()] == [(10, "being_written"), (12, None)]


def test_index_warns_of_a_loss_and_publishes_it(shop):
    shop.export(csv(4))
    assert shop.after_a_look() == (10, "lost_products")
    catalog, home = shop.server.address if shop.server else shop.path, str(shop.settings.home)
    assert "more than half its products (10 to 4)" in run("index", catalog, AGENT_HOME=home).stderr
    assert shop.after_a_look() == (4, None)
    assert run("index", catalog, AGENT_HOME=home).stderr == ""


def test_the_age_is_that_of_the_last_sound_export(tmp_path, monkeypatch):
    shop = Shop(tmp_path, monkeypatch)

    def hours_old(content, hours):
        shop.export(content)
        os.utime(shop.path, (time.time() - 3600 * hours,) * 2)
        shop.after_a_look()
        return round(shop.clerk.status()["catalog"]["age_seconds"] / 3600)

    assert [hours_old(csv(11), 9), hours_old(csv(1), 5), hours_old(csv(11), 2)] == [9, 9, 2]


def test_the_shop_file_is_refreshed_too_and_a_link_may_move(tmp_path, monkeypatch, caplog):
    shop = Shop(tmp_path, monkeypatch)
    (tmp_path / "shop.toml").write_text('nmae = "Loam"')
    assert shop.after_a_look() == (10, "unreadable")
    assert "did you mean name?" in caplog.text
    (tmp_path / "shop.toml").write_text('name = "Loam"')
    shop.path.unlink()
    assert shop.after_a_look() == (10, "unreadable")
    (tmp_path / "monday.csv").write_bytes(csv(7))
    shop.path.symlink_to("monday.csv")
    assert (shop.after_a_look(), shop.clerk.catalog.shop.name) == ((7, None), "Loam")


def test_a_feed_that_differs_on_every_request_is_still_published(tmp_path, monkeypatch, site):  # noqa: F811
    shop = Shop(tmp_path, monkeypatch, site)
    site.serve(answer(csv(8, price=9)), answer(csv(8, price=11)))
    assert shop.after_a_look() == (8, None)


def test_a_feed_that_has_long_been_finished_is_fetched_once(tmp_path, monkeypatch, site):  # noqa: F811
    shop = Shop(tmp_path, monkeypatch, site)
    site.serve(answer(csv(8), Last_Modified="Mon, 01 Jan 2024 00:00:00 GMT"), answer(status=500))
    assert shop.after_a_look() == (8, None)


def test_a_page_that_quotes_the_token_does_not_put_it_in_the_log(tmp_path, monkeypatch, site, caplog):  # noqa: F811
    shop = Shop(tmp_path, monkeypatch, site)
    shop.export(f"error,key {TOKEN} has expired\n1,2\n".encode())
    assert shop.after_a_look() == (10, "unreadable")
    assert "key … has expired" in caplog.text


def test_workers_follow_a_feed_and_the_server_restarts_while_it_is_down(site, tmp_path):  # noqa: F811
    def health():
        with server.connect() as client:
            return client.call("GET", "/healthz")[1]

    environment = {"AGENT_HOME": str(tmp_path), "SHOPCLERK_CATALOG": site.address}
    site.serve(answer(csv(10)))
    with ServerProcess(["--refresh", "1", "--workers", "2"], environment) as server:
        assert '    currency = "USD"' in server.output()
        site.serve(answer(csv(12), Last_Modified="Mon, 01 Jan 2024 00:00:00 GMT"))
        wait_until(lambda: health()["index"]["products"] == 12)
    site.serve(answer(status=503))
    with ServerProcess(["--refresh", "1"], environment) as server:
        state = health()
        assert (state["status"], state["index"]["products"]) == ("ok", 12)
        assert state["catalog"]["refused"]["reason"] == "unreachable"
        assert "Keeping the edition in use. Cannot fetch the feed" in server.output()
        assert TOKEN not in f"{server.output()} {state}"


def test_refresh_needs_a_catalog():
    assert_refused(run("serve", "--refresh", "5"), "--catalog")
