"""Replying about the shown products, or to small talk. The search stays as it is."""

from langgraph.runtime import Runtime

from graph.answers import answer_to
from graph.context import Context
from graph.state import TurnState


def answer(state: TurnState, runtime: Runtime[Context]) -> TurnState:
    return {"answer": answer_to(state["commands"], state["dialogue"], runtime.context.catalog)}
