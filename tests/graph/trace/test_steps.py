import pytest

from graph.trace.page import render_page
from graph.trace.steps import ACCOUNTS
from graph.wiring import build_graph
from tests.agent.cli.running import row, write_catalog
from tests.gemini_server import KEY, GeminiServer, want
from tests.graph.trace.traced import traces_of


def node(trace, name):
    [found] = [each for each in trace.nodes if each.node == name]
    return found


def produced(trace, name):
    return {section.title: section.text or section.rows for section in node(trace, name).produced}


@pytest.fixture
def socks(tmp_path):
    def sock(product_id, material, reviews):
        fields = {"features": [material], "categories": ["Men", "Socks"], "rating_number": reviews}
        return row(product_id, f"{material} Socks", 5, **fields)

    return write_catalog(tmp_path, sock("A", "wool", 900), sock("B", "wool", 1), sock("C", "cotton", 50))


@pytest.fixture
def server(monkeypatch):
    with GeminiServer() as running:
        for name, value in (running.environment | {"AGENT_LLM_DEADLINE_SECONDS": "30"}).items():
            monkeypatch.setenv(name, value)
        running.understands("a red dress", "buying", want("color", "red"))
        yield running


def test_every_node_has_an_account():
    assert ACCOUNTS.keys() == build_graph().builder.nodes.keys()


def test_each_turn_has_its_own_path_commands_and_wishes():
    first, second, third = traces_of("a red dress", "make that blue", "how much is the first one?")
    assert "AGENT_USE_LLM is 0" in node(first, "classify_intent").summary
    assert ("want", "slot: color, value: red", "red") in produced(first, "classify_intent")["Commands read"]
    assert node(second, "update_dialogue").summary == "Wishes: 1 added, 1 dropped, 2 standing."
    assert [each.node for each in third.nodes] == ["classify_intent", "update_dialogue", "answer", "reply"]
    assert {each.target for each in first.nodes} == {None}


def test_the_question_asked_is_the_one_that_was_worth_most():
    [trace] = traces_of("a gift for my dad")
    best, _ = produced(trace, "plan")["Questions weighed"][0]
    assert f"ask for {best}." in node(trace, "plan").summary


def test_tiers_and_the_targets_rank_from_node_to_node(socks):
    [trace] = traces_of(
        "I'm looking for Men Socks. A key requirement is: wool.", catalog=socks, target="B", scripted=True
    )
    assert (
        "exactly this): 2. Tier 2 (owns a quoted value): 0. Tier 3 (the rest): 1."
        in node(trace, "invert").summary
    )
    assert [each.target for each in trace.nodes] == [
        None, None, "rank 1–3", "rank 1–2", "rank 1–2", "rank 2", "rank 2", "shown as #2", "shown as #2",
    ]  # fmt: skip
    products, evidence, _ = produced(trace, "rerank_popularity").values()
    assert products[1][:3] == ("B", "2", "Target: B wool Socks")
    terms = {name: cells[1] for name, *cells in evidence}
    assert (terms["tier_exact"], terms["popularity"][0]) == ("+50.0", "-")


def test_a_target_that_a_limit_rules_out_is_left_out(socks):
    [trace] = traces_of("socks, not cotton", catalog=socks, target="C")
    assert node(trace, "select").target == "left out"


def test_prompts_and_raw_answers_are_those_on_the_wire(server):
    [trace] = traces_of("a red dress")
    for request in server.requests:
        *_, prompt, answer = produced(trace, request.node).values()
        assert prompt == request.prompt
        assert answer.startswith("{")
    assert len(server.requests) == 2


def test_a_fallback_says_why_and_never_shows_the_key(server):
    server.fail("invalid_json")
    [trace] = traces_of("a red dress")
    assert "regex parser" in node(trace, "classify_intent").summary
    assert any("failed: " in title for title in produced(trace, "classify_intent"))
    assert KEY not in render_page([trace])
    assert "classify_intent" in trace.failed_nodes


def test_a_turn_whose_tools_failed_still_has_a_trace(monkeypatch):
    monkeypatch.setattr("graph.nodes.candidates.fts5_retrieval", None)
    [trace] = traces_of("a red dress")
    assert produced(trace, "retrieve")["Found by route"].startswith("popular")
