"""Gathering evidence about the candidates, and combining it into a belief."""

from langgraph.runtime import Runtime

from graph.context import Context
from graph.nodes.guard import surviving
from graph.state import TurnState
from tools.evidence.matching import MATCHERS
from tools.ranking.belief import Belief, Evidence
from tools.toolkit import inversion_tiers, popularity_rerank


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
