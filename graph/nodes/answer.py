"""Answering a question, or small talk, in place of a search."""

from langgraph.runtime import Runtime

from graph.answers import answer_to
from graph.context import Context
from graph.searching import search_of
from graph.state import TurnState


def answer(state: TurnState, runtime: Runtime[Context]) -> TurnState:
    dialogue = state["dialogue"]
    return {"answer": answer_to(state["commands"], dialogue, search_of(dialogue, runtime.context))}
