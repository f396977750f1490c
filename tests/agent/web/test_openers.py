import json

from agent import Agent
from agent.web.openers import example_openers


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
