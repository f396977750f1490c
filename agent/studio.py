"""The graph for `langgraph dev`: the same nodes and edges, over a state that its server can store.

That server checkpoints and streams every value, and a turn holds arrays and an open index. So the turn
travels in one untracked value, and each node publishes its account of what it did.
"""

import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypedDict, cast

from langgraph.channels import UntrackedValue
from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime

from agent.clerk import Clerk
from agent.settings import Settings
from graph.dialogue import Dialogue
from graph.state import TurnState
from graph.trace.moment import Moment
from graph.trace.steps import ACCOUNTS
from graph.wiring import build_graph


class Options(TypedDict, total=False):
    catalog: str
    """The path of a shop's export file. Without it, the demo catalog."""


class Said(TypedDict):
    message: str


class Published(Said, total=False):
    step: dict[str, Any]
    reply: dict[str, Any]
    dialogue: dict[str, Any]


class StudioState(Published, total=False):
    turn: Annotated[Any, UntrackedValue]


class Turn:
    def __init__(self, published: Published, options: Options | None) -> None:
        self.context = _clerk((options or {}).get("catalog")).context("full")
        dialogue = Dialogue.model_validate(published.get("dialogue") or {"session_id": "studio"})
        self.state: TurnState = {"message": published["message"], "dialogue": dialogue}

    def run(self, name: str, node: Callable[..., TurnState]) -> dict[str, Any]:
        before, catalog = self.state, self.context.catalog
        needs = (
            {"runtime": Runtime(context=self.context)}
            if "runtime" in inspect.signature(node).parameters
            else {}
        )
        after = self.state = before | node(before, **needs)
        account = ACCOUNTS[name](Moment(before, after, catalog, None), Moment(after, after, catalog, None))
        sections = {section.title: section.text or section.rows for section in account.produced}
        update = {"turn": self, "step": {"summary": account.summary, **sections}}
        if "reply" in after:  # Only a finished turn is remembered.
            update |= {
                "reply": after["reply"].model_dump(mode="json"),
                "dialogue": after["dialogue"].model_dump(mode="json"),
            }
        return update


@cache
def _clerk(catalog: str | None) -> Clerk:
    clerk = Clerk(Path(catalog) if catalog else None, Settings())
    clerk.build_vectors()
    return clerk


def _node(name: str, real: Any, *, first: bool) -> Any:
    def node(state: StudioState, runtime: Runtime[Options]) -> dict[str, Any]:
        turn = Turn(state, runtime.context) if first else cast(Turn, state["turn"])
        return turn.run(name, real.runnable.func)

    return node


def _branch(real: Any) -> Callable[[StudioState], str]:
    return lambda state: str(real.path.invoke(state["turn"].state))


def _mirror() -> CompiledStateGraph[StudioState, Options, Said, Published]:
    real = build_graph().builder
    mirror = StateGraph(StudioState, context_schema=Options, input_schema=Said, output_schema=Published)
    for name, spec in real.nodes.items():
        mirror.add_node(name, _node(name, spec, first=(START, name) in real.edges))
    for source, target in real.edges:
        mirror.add_edge(source, target)
    for source, branches in real.branches.items():
        for branch in branches.values():
            mirror.add_conditional_edges(source, _branch(branch), branch.ends)
    return mirror.compile(name="shopclerk")


graph = _mirror()
