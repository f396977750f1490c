"""Retrieval, inversion and popularity rerank as langchain-core tools."""

from collections.abc import Callable
from inspect import signature
from typing import Any

from langchain_core.tools import BaseTool

from tools.evidence.priors import prior_evidence
from tools.policy import Policy
from tools.ranking.belief import Belief, Evidence
from tools.search.retrieval import Candidates
from tools.search.search import Search


class _Tool(BaseTool):
    """Passes its arguments as they are. `StructuredTool` would validate them, and inspect twice as much."""

    func: Callable[..., Any]

    def _run(self, **arguments: Any) -> Any:
        return self.func(**arguments)


def _tool(function: Callable[..., Any]) -> BaseTool:
    arguments = {name: {"type": "object"} for name in signature(function).parameters}
    schema = {"type": "object", "properties": arguments, "required": list(arguments)}
    return _Tool(
        name=function.__name__, description=function.__doc__ or "", args_schema=schema, func=function
    )


@_tool
def fts5_retrieval(policy: Policy, search: Search) -> Candidates:
    """Finds candidates by field-weighted BM25, and by shelf, quoted value, code and meaning."""
    return policy.retrieve(search)


@_tool
def inversion_tiers(policy: Policy, search: Search, candidates: Candidates) -> Evidence:
    """Asks which candidates could have produced the transcript."""
    return policy.invert(search, candidates.numbers)


@_tool
def popularity_rerank(
    search: Search, candidates: Candidates, weigh: Callable[[Evidence], Evidence]
) -> Belief:
    """Adds the prior to the evidence that `weigh` holds, and combines them into a belief."""
    return Belief(search.catalog, candidates.numbers, weigh(prior_evidence(search, candidates.numbers)))
