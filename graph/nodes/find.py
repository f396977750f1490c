"""The nodes of a search: candidates, the evidence about them, the belief, and the page."""

from langgraph.runtime import Runtime

from graph.commands import GoBack, Reject
from graph.context import Context
from graph.current_search import search_of
from graph.nodes.guard import surviving
from graph.state import TurnState
from tools.evidence.matching import MATCHERS
from tools.ranking.belief import Belief, Evidence
from tools.search.retrieval import popular_candidates
from tools.selection.corrections import corrected, without_the_hidden
from tools.toolkit import fts5_retrieval, inversion_tiers, popularity_rerank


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


def invert(state: TurnState, runtime: Runtime[Context]) -> TurnState:
    with surviving("invert", runtime.context) as errors:
        arguments = {
            "policy": runtime.context.policy,
            "search": state["search"],
            "candidates": state["candidates"],
        }
        return {"evidence": inversion_tiers.invoke(arguments)}
    return {"evidence": {}, "errors": errors}


def match(state: TurnState, runtime: Runtime[Context]) -> TurnState:
    search, evidence = state["search"], dict(state["evidence"])
    if "tier_exact" in evidence:  # Nothing can add to an exact replay.
        return {}
    errors: dict[str, Exception] = {}
    for part, matcher in MATCHERS.items():
        if search.is_on(part):
            with surviving(f"match ({part})", runtime.context) as failed:
                evidence |= matcher(search, state["candidates"].numbers)
            errors |= failed
    return {"evidence": evidence, "errors": errors} if errors else {"evidence": evidence}


def rerank_popularity(state: TurnState, runtime: Runtime[Context]) -> TurnState:
    search, candidates = state["search"], state["candidates"]

    def weigh(priors: Evidence) -> Evidence:
        return runtime.context.ranker.weigh(state["evidence"] | priors, search.voice)

    with surviving("rerank_popularity", runtime.context) as errors:
        return {
            "belief": popularity_rerank.invoke({"search": search, "candidates": candidates, "weigh": weigh})
        }
    return {"belief": Belief(search.catalog, candidates.numbers, weigh({})), "errors": errors}


def select(state: TurnState, runtime: Runtime[Context]) -> TurnState:
    search, belief = state["search"], state["belief"]
    selection = runtime.context.policy.select(search, without_the_hidden(search, belief))
    return {"selection": corrected(search, belief, selection)}
