from contextlib import contextmanager

import pytest
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.runnables.config import var_child_runnable_config

from agent import Agent
from tests.shops import play, recorded, shown, talk

SEARCH = [
    "classify_intent",
    "update_dialogue",
    "retrieve",
    "invert",
    "match",
    "rerank_popularity",
    "select",
    "plan",
    "reply",
]
TOOLS = [
    ("retrieve", "fts5_retrieval"),
    ("invert", "inversion_tiers"),
    ("rerank_popularity", "popularity_rerank"),
]
SCRIPTED = (
    "I'm looking for Jackets & Coats Rain Jackets, but I'm still exploring.",
    "I don't have a preference for other; please use your judgment.",
    "Those options are not quite right yet. Ask me about one specific attribute.",
)


class Runs(BaseCallbackHandler):
    """What LangChain's own callbacks report, which a shortcut round the graph would not."""

    def __init__(self):
        self.chains, self.tools = [], []

    def on_chain_start(self, serialized, inputs, *, name, **_):
        self.chains.append(name)

    def on_tool_start(self, serialized, input_str, *, metadata, **_):
        self.tools.append((metadata["langgraph_node"], serialized["name"]))


@contextmanager
def watching():
    runs = Runs()
    token = var_child_runnable_config.set({"callbacks": [runs]})
    try:
        yield runs
    finally:
        var_child_runnable_config.reset(token)


@pytest.mark.parametrize("door", [play, talk])
@pytest.mark.parametrize("conversation", [SCRIPTED, ("boots", "under $60", "show me more")])
def test_every_search_runs_the_compiled_graph_and_its_nodes_call_the_three_tools(door, conversation):
    agent = Agent()
    with watching() as runs:
        door(agent, *conversation)
    assert [name for name in runs.chains if name in ("shopclerk", *SEARCH)] == ["shopclerk", *SEARCH] * 3
    assert runs.tools == TOOLS * 3


@pytest.mark.parametrize("message", ["thanks", "how much is the first one?", "compare 1 and 2"])
def test_a_remark_is_answered_without_a_search(message):
    agent = Agent()
    agent.chat("boots", "s")
    with watching() as runs:
        agent.chat(message, "s")
    assert "answer" in runs.chains
    assert not runs.tools


def test_recording_a_turn_does_not_change_it():
    agent = Agent()
    plain = talk(agent, "boots", "under $60")
    records = recorded(agent)
    assert list(map(shown, talk(agent, "boots", "under $60"))) == list(map(shown, plain))
    assert [[step.node for step in record.steps] for record in records] == [SEARCH, SEARCH]
    assert [(record.before.turn, record.state["dialogue"].turn) for record in records] == [(0, 1), (1, 2)]
