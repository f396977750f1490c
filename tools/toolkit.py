"""Retrieval, inversion and popularity rerank as langchain-core tools."""

from collections.abc import Callable
from typing import Annotated, Any

from langchain_core.tools import BaseTool
from pydantic import BaseModel, ConfigDict, Field, InstanceOf, WithJsonSchema

from tools.evidence.priors import prior_evidence
from tools.policy import Policy
from tools.ranking.belief import Belief, Evidence
from tools.search.retrieval import Candidates
from tools.search.search import Search

# The arguments hold arrays and an open index, so they are checked by type and never copied.
_IN_PROCESS = WithJsonSchema({"type": "object"})
_Policy = Annotated[
    Policy, InstanceOf(), _IN_PROCESS, Field(description="The Policy: for people, or for the challenge.")
]
_Search = Annotated[
    Search, InstanceOf(), _IN_PROCESS, Field(description="The turn's Search: a catalog and a request.")
]
_Candidates = Annotated[
    Candidates, InstanceOf(), _IN_PROCESS, Field(description="The Candidates that retrieval found.")
]
_Weigh = Annotated[
    Callable[[Evidence], Evidence],
    _IN_PROCESS,
    Field(description="A function from the prior's evidence to all the weighted terms."),
]


class _Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", arbitrary_types_allowed=True)


class RetrievalArguments(_Arguments):
    policy: _Policy
    search: _Search


class InversionArguments(_Arguments):
    policy: _Policy
    search: _Search
    candidates: _Candidates


class RerankArguments(_Arguments):
    search: _Search
    candidates: _Candidates
    weigh: _Weigh


class _Tool(BaseTool):
    """`StructuredTool`, less its search of the schema for injected arguments on every call."""

    args_schema: type[BaseModel]
    func: Callable[..., Any]

    def _parse_input(self, tool_input: str | dict[str, Any], tool_call_id: str | None) -> dict[str, Any]:
        return vars(self.args_schema.model_validate(tool_input))

    def _filter_injected_args(self, tool_input: dict[str, Any]) -> dict[str, Any]:
        return tool_input

    def _run(self, **arguments: Any) -> Any:
        return self.func(**arguments)


def _tool(schema: type[BaseModel]) -> Callable[[Callable[..., Any]], BaseTool]:
    return lambda function: _Tool(
        name=function.__name__, description=function.__doc__ or "", args_schema=schema, func=function
    )


@_tool(RetrievalArguments)
def fts5_retrieval(policy: Policy, search: Search) -> Candidates:
    """Finds candidates by field-weighted BM25, and by shelf, quoted value, code and meaning."""
    return policy.retrieve(search)


@_tool(InversionArguments)
def inversion_tiers(policy: Policy, search: Search, candidates: Candidates) -> Evidence:
    """Asks which candidates could have produced the transcript."""
    return policy.invert(search, candidates.numbers)


@_tool(RerankArguments)
def popularity_rerank(
    search: Search, candidates: Candidates, weigh: Callable[[Evidence], Evidence]
) -> Belief:
    """Adds the prior to the evidence that `weigh` holds, and combines them into a belief."""
    return Belief(search.catalog, candidates.numbers, weigh(prior_evidence(search, candidates.numbers)))
