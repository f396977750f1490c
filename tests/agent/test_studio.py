import json
import runpy
from pathlib import Path

import pytest
from langgraph.checkpoint.memory import InMemorySaver

from agent import Agent
from graph.wiring import build_graph
from tests.agent.cli.running import mug_shop

ROOT = Path(__file__).parents[2]
THREAD = {"configurable": {"thread_id": "one"}}


@pytest.fixture
def graph():
    """As `langgraph dev` has it: loaded by path, and given a checkpointer."""
    path, name = json.loads((ROOT / "langgraph.json").read_bytes())["graphs"]["shopclerk"].split(":")
    return runpy.run_path(str(ROOT / path))[name].copy({"checkpointer": InMemorySaver()})


def test_it_is_the_same_graph_and_takes_only_a_message(graph):
    assert set(graph.get_graph().edges) == set(build_graph().get_graph().edges)
    assert list(graph.get_input_jsonschema()["properties"]) == ["message"]


def test_a_thread_gets_the_agents_replies_in_a_state_of_plain_json(graph):
    agent = Agent()
    for message in ("a red dress", "make that blue", "how much is the first one?"):
        states = list(graph.stream({"message": message}, THREAD, stream_mode="values"))
        assert json.loads(json.dumps(states))[-1]["reply"] == agent.chat(message, "studio")


def test_a_turn_on_another_catalog_can_be_paused(graph, tmp_path):
    context = {"catalog": str(mug_shop(tmp_path))}
    paused = graph.invoke({"message": "green mug"}, THREAD, context=context, interrupt_after=["retrieve"])
    assert "of 2 products" in paused["step"]["summary"]
    assert graph.invoke(None, THREAD)["reply"]["products"][0]["id"] == "M1"
