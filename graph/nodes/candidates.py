"""Finding candidates."""

from langgraph.runtime import Runtime

from graph.commands import GoBack, Reject
from graph.context import Context
from graph.nodes.guard import surviving
from graph.searching import search_of
from graph.state import TurnState
from tools.search.retrieval import popular_candidates
from tools.toolkit import fts5_retrieval


def retrieve(state: TurnState, runtime: Runtime[Context]) -> TurnState:
    context, commands = runtime.context, state["commands"]
    wants_more = any(isinstance(command, Reject) for command in commands)
    search = search_of(
        state["dialogue"], context, wants_more=wants_more, again=any(isinstance(c, GoBack) for c in commands)
    )
    with surviving("retrieve", context) as errors:
        return {
            "search": search,
            "candidates": fts5_retrieval.invoke({"policy": context.policy, "search": search}),
        }
    return {"search": search, "candidates": popular_candidates(context.catalog), "errors": errors}
