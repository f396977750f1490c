import json
import weakref

from fastapi import FastAPI
from fastapi.testclient import TestClient

from agent import Agent
from agent.clerk import Clerk
from agent.reloader import Reloader
from agent.settings import Settings
from agent.web.openers import example_openers
from agent.web.page import page_routes
from tests.shops import row, write_catalog


def test_each_opener_finds_products_that_fit():
    agent = Agent()
    openers = example_openers(agent.clerk.catalog)
    assert len(set(openers)) == 4
    for opener in openers:
        reply = agent.chat(opener)
        assert (reply["kind"], reply["products"][0]["meets_all"]) == ("results", True), opener


def test_openers_promise_nothing_that_a_bare_catalog_lacks(tmp_path):
    titles = ["Electric Kettle"] * 4 + ["Desk Lamp"] * 3 + ["Office Chair"] * 2 + ["Travel Mug"]
    rows = (json.dumps({"parent_asin": f"P{number}", "title": title}) for number, title in enumerate(titles))
    (path := tmp_path / "bare.jsonl").write_text("\n".join(rows))
    openers = example_openers(Agent(path).clerk.catalog)
    assert openers == [f"Show me {kind}" for kind in ("kettle", "lamp", "chair", "mug")]


def test_the_pages_openers_do_not_keep_an_old_edition_in_memory(tmp_path):
    mugs = [row(f"M{n}", f"Stoneware Mug {n}", "Mugs", 10 + n) for n in range(3)]
    clerk, app = Clerk(write_catalog(tmp_path, mugs[:2]), Settings()), FastAPI()
    app.include_router(page_routes(clerk, debug=False))
    assert TestClient(app).get("/").status_code == 200
    old = weakref.ref(clerk.catalog)
    Reloader(write_catalog(tmp_path, mugs), Settings(), None).publish()
    assert clerk.catalog.size == 3
    assert old() is None
