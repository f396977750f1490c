"""The graph that every turn runs through."""

from collections.abc import Callable
from functools import cache

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from graph.context import Context
from graph.nodes.ask import after_plan, next_thing, plan, reply
from graph.nodes.find import invert, match, rerank_popularity, retrieve, select
from graph.nodes.listings import after_reply, read_listings
from graph.nodes.remember import after_update, answer, update_dialogue
from graph.nodes.understand import after_intent, classify_intent, extract_slots
from graph.state import TurnState


@cache
def build_graph() -> CompiledStateGraph[TurnState, Context, TurnState, TurnState]:
    """No checkpointer: it would triple a turn's cost and would also save the turns that fail."""
    graph = StateGraph(TurnState, context_schema=Context)
    searching: list[Callable[..., TurnState]] = [
        retrieve,
        invert,
        match,
        rerank_popularity,
        select,
        plan,
    ]
    for node in (classify_intent, extract_slots, update_dialogue, answer, next_thing, reply, read_listings):
        graph.add_node(node)
    graph.add_sequence(searching)

    graph.add_edge(START, "classify_intent")
    graph.add_conditional_edges("classify_intent", after_intent)
    graph.add_edge("extract_slots", "update_dialogue")
    graph.add_conditional_edges("update_dialogue", after_update)
    graph.add_conditional_edges("plan", after_plan)
    graph.add_edge("next_thing", "retrieve")
    graph.add_edge("answer", "reply")
    graph.add_conditional_edges("reply", after_reply)
    graph.add_edge("read_listings", END)
    return graph.compile(name="shopclerk")
