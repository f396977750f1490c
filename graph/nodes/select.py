"""Deciding which products may be shown."""

from langgraph.runtime import Runtime

from graph.context import Context
from graph.state import TurnState


def select(state: TurnState, runtime: Runtime[Context]) -> TurnState:
    return {"selection": runtime.context.policy.select(state["search"], state["belief"])}
