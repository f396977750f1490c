"""Deciding which products may be shown."""

from langgraph.runtime import Runtime

from graph.context import Context
from graph.state import TurnState
from tools.selection.corrections import corrected, without_the_hidden


def select(state: TurnState, runtime: Runtime[Context]) -> TurnState:
    search, belief = state["search"], state["belief"]
    selection = runtime.context.policy.select(search, without_the_hidden(search, belief))
    return {"selection": corrected(search, belief, selection)}
