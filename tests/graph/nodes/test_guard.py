from itertools import count

import pytest

from agent import Agent
from tests.shops import shown
from tools import toolkit
from tools.evidence.matching import MATCHERS

TOOLS = {
    "retrieve": toolkit.fts5_retrieval,
    "invert": toolkit.inversion_tiers,
    "rerank_popularity": toolkit.popularity_rerank,
}
_calls = count()


def fail(*_, **__):
    raise RuntimeError(f"a shopper's secret, number {next(_calls)}")


def assert_turns_go_on(caplog, node):
    agent = Agent()
    for message in ("boots", "under $60"):
        reply = agent.chat(message, "s")
        assert reply["products"]
        assert all("Boots" in product["title"] for product in reply["products"])
    assert all(product["price"] <= 60 for product in reply["products"])
    assert shown(agent.respond("scored", "a warm hat", 1, 10))

    [(name, failures)] = agent.clerk.status()["failures"].items()
    assert (name.split()[0], failures) == (node, 3)
    [line] = caplog.messages
    assert node in line
    assert "secret" not in line


@pytest.mark.parametrize("node", TOOLS)
def test_a_tool_that_fails_is_logged_once_and_counted(node, monkeypatch, caplog):
    monkeypatch.setattr(TOOLS[node], "func", fail)
    assert_turns_go_on(caplog, node)


@pytest.mark.parametrize("part", MATCHERS)
def test_a_matcher_that_fails_is_logged_once_and_counted(part, monkeypatch, caplog):
    monkeypatch.setitem(MATCHERS, part, fail)
    assert_turns_go_on(caplog, "match")


@pytest.mark.parametrize("node", TOOLS)
def test_a_scripted_session_goes_on_too(node, monkeypatch):
    monkeypatch.setattr(TOOLS[node], "func", fail)
    agent = Agent()
    opening = "I'm looking for Jackets & Coats Rain Jackets, but I'm still exploring."
    assert shown(agent.respond("s", opening, 1, 10))
    assert agent.clerk.failures == {node: 1}
