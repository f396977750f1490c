from dataclasses import replace

import pytest

from graph.reading.outcome import ListingsReading, Ruling
from graph.trace import trace_of
from graph.trace.lookup import explained
from graph.trace.steps import ACCOUNTS
from graph.trace.trace_page import render_page
from graph.turn import Step
from graph.usage import ModelCall
from graph.wiring import build_graph
from tests.agent.cli.running import row, write_catalog
from tests.gemini_server import KEY, GeminiServer, want
from tests.graph.trace.traced import node, produced, records_of, traces_of

pytestmark = pytest.mark.slow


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
    monkeypatch.setattr("graph.nodes.find.fts5_retrieval", None)
    [trace] = traces_of("a red dress")
    assert produced(trace, "retrieve")["Found by route"].startswith("popular")
    [failure] = node(trace, "retrieve").failures
    assert failure.title.startswith("retrieve failed with AttributeError")
    assert "find.py" in failure.text
    assert trace.failed_nodes == ["retrieve"]


def test_a_target_that_was_never_a_candidate_is_not_called_left_out(tmp_path):
    mugs = (row(f"M{number}", f"Green Mug {number}", 5) for number in range(120))
    [trace] = traces_of("a green mug", catalog=write_catalog(tmp_path, *mugs, row("P", "Pen", 2)), target="P")
    assert {each.target for each in trace.nodes} == {None, "never a candidate"}
    assert next(explained(trace, "P")).text.startswith(
        "Never a candidate, and it is not taken to be the kind"
    )


def test_each_of_several_things_is_traced_with_its_own_candidates():
    [record], catalog = records_of("I need a dress and some boots")
    dress, boot = (group.product_ids[0] for group in record.state["reply"].groups)
    trace = trace_of(record, catalog, boot)
    first, second = (each.target for each in trace.nodes if each.node == "select")
    assert (first in ("left out", "never a candidate"), second) == (True, "rank 1")
    assert next(explained(trace, dress)).text == "For “dress”: On the page as #1: a match."


def test_the_listings_node_shows_its_rulings_and_what_it_took_off_the_page(socks):
    [record], catalog = records_of("socks", catalog=socks)
    *kept, dropped = record.state["reply"].products
    call = ModelCall(node="read_listings", model="m", prompt_digest="d", prompt="Judge these.", answer="{}")
    ruling = Ruling(said="C is itchy", verdict="kept", reason="The quote is in its listing.")
    update = {
        "listings": ListingsReading(reason="It judged the page.", calls=(call,), rulings=(ruling,)),
        "reply": record.state["reply"].model_copy(update={"products": kept}),
    }
    steps = [*record.steps, Step("read_listings", 0.1, update)]
    trace = trace_of(replace(record, steps=steps, state=record.state | update), catalog, dropped.id)
    rulings, shown, prompt, answer = produced(trace, "read_listings").values()
    assert rulings == (("C is itchy", "kept", "The quote is in its listing."),)
    assert (len(shown), prompt, answer) == (2, "Judge these.", "{}")
    assert [each.target for each in trace.nodes[-2:]] == ["shown as #3", "not shown"]
    assert next(explained(trace, dropped.id)).text.startswith("Taken off the page by read_listings.")


def test_the_models_statements_stand_above_its_prompt(server):
    server.understands(
        "a red dress", "buying", want("color", "red"), want("material", "silk", "of pure silk")
    )
    [trace] = traces_of("a red dress")
    shown = produced(trace, "extract_slots")
    assert [title.split()[0] for title in shown] == ["What", "Commands", "Prompt", "Raw"]
    verdicts = {said: verdict for said, verdict, reason in shown["What the model said"] if reason}
    assert [verdict for said, verdict in verdicts.items() if "red" in said] == ["kept"]
    assert [verdict for said, verdict in verdicts.items() if "silk" in said] == ["dropped"]
    assert trace.failed_nodes == []


def test_a_fallback_shows_the_call_that_failed_though_its_node_never_ran(server):
    server.fail("invalid_json", when=lambda request: request.node == "extract_slots")
    [trace] = traces_of("a red dress")
    titles = list(produced(trace, "classify_intent"))
    assert titles[-2].startswith("Prompt extract_slots")
    assert "failed: invalid" in titles[-1]


def test_a_fallback_without_a_call_is_a_failure_too(server, monkeypatch):
    monkeypatch.delenv("GEMINI_API_KEY")
    [trace] = traces_of("a red dress")
    [failure] = node(trace, "classify_intent").failures
    assert "GEMINI_API_KEY is not set" in failure.text
