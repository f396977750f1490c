"""Finding candidates."""

from langgraph.runtime import Runtime

from graph.context import Context
from graph.dialogue import Dialogue
from graph.nodes.guard import surviving
from graph.state import TurnState
from tools.catalog.catalog import Catalog
from tools.request import Request, Said
from tools.search.retrieval import popular_candidates
from tools.search.search import Search
from tools.toolkit import fts5_retrieval


def retrieve(state: TurnState, runtime: Runtime[Context]) -> TurnState:
    context = runtime.context
    request = _request_of(state["dialogue"], context.catalog)
    search = Search(context.catalog, request, context.presentation, context.meaning, context.switched_off)
    with surviving("retrieve", context):
        return {"search": search, "candidates": fts5_retrieval.invoke({"search": search})}
    return {"search": search, "candidates": popular_candidates(context.catalog)}


def _request_of(dialogue: Dialogue, catalog: Catalog) -> Request:
    asked = [None, *(reply.question.attribute if reply.question else None for reply in dialogue.replies())]
    return Request(
        transcript=tuple(
            Said(exchange.message, exchange.search_text(), attribute)
            for exchange, attribute in zip(dialogue.exchanges, asked, strict=True)
        ),
        search_start=dialogue.search_start,
        wishes=dialogue.wishes,
        like=catalog.number_of(dialogue.like) if dialogue.like else None,
        sort=dialogue.sort,
        profile=dialogue.profile,
        is_stalled=dialogue.page_start < dialogue.turn - 1,
    )
