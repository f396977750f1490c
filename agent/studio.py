"""The graph for `langgraph dev`: the same nodes and edges, over a state that its server can store.

That server checkpoints and streams every value, and a turn holds arrays and an open index. So the turn
stays in this process, the state holds a key to it, and each node publishes an account of what it did.
"""

import inspect
import uuid
from collections import deque
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from typing_extensions import TypedDict  # Before Python 3.12, pydantic makes no schema of typing's.

from agent.clerk import Clerk
from agent.settings import Settings
from graph.context import Context
from graph.dialogue import Dialogue
from graph.state import TurnState
from graph.trace.moment import Moment
from graph.trace.steps import ACCOUNTS
from graph.wiring import build_graph
from tools.errors import UserError

STEPS_KEPT = 500


class StudioOptions(TypedDict, total=False):
    catalog: str
    """The path of a shop's export file. Without it, the demo catalog."""


class StudioInput(TypedDict):
    message: str


class Published(TypedDict, total=False):
    message: str
    key: str
    step: dict[str, Any]
    reply: dict[str, Any]
    dialogue: dict[str, Any]


class Snapshot(NamedTuple):
    state: TurnState
    context: Context


_snapshots: deque[tuple[str, Snapshot]] = deque(maxlen=STEPS_KEPT)


@cache
def _clerk(catalog: str | None) -> Clerk:
    clerk = Clerk(Path(catalog) if catalog else None, Settings())
    clerk.build_vectors()
    return clerk


def _begin(published: Published, options: StudioOptions) -> Snapshot:
    dialogue = Dialogue.model_validate(published.get("dialogue") or {"session_id": "studio"})
    context = _clerk(options.get("catalog")).context()
    return Snapshot({"message": published["message"], "dialogue": dialogue}, context)


def _resume(published: Published) -> Snapshot:
    if snapshot := dict(_snapshots.copy()).get(published["key"]):
        return snapshot
    raise UserError("This step is no longer in memory. Send the message again.")


def _call(step: Callable[..., Any], snapshot: Snapshot) -> Any:
    needs_runtime = "runtime" in inspect.signature(step).parameters
    return step(snapshot.state, Runtime(context=snapshot.context)) if needs_runtime else step(snapshot.state)


def _run(name: str, node: Callable[..., TurnState], snapshot: Snapshot) -> Published:
    before, context = snapshot
    after = before | _call(node, snapshot)
    key = uuid.uuid4().hex
    _snapshots.append((key, Snapshot(after, context)))

    account = ACCOUNTS[name](*(Moment(state, after, context.catalog, None) for state in (before, after)))
    sections = {section.title: section.text or section.rows for section in account.produced}
    published: Published = {"key": key, "step": {"summary": account.summary, **sections}}
    if "reply" in after:  # Only a finished turn is remembered.
        published["reply"] = after["reply"].model_dump(mode="json")
        published["dialogue"] = after["dialogue"].model_dump(mode="json")
    return published


def _node(name: str, real: Any, *, first: bool) -> Any:
    def node(state: Published, runtime: Runtime[StudioOptions]) -> Published:
        return _run(
            name, real.runnable.func, _begin(state, runtime.context or {}) if first else _resume(state)
        )

    return node


def _branch(real: Any) -> Callable[[Published], str]:
    return lambda state: str(_call(real.path.func, _resume(state)))


def _mirror() -> CompiledStateGraph[Published, StudioOptions, StudioInput, Published]:
    real = build_graph().builder
    mirror = StateGraph(
        Published, context_schema=StudioOptions, input_schema=StudioInput, output_schema=Published
    )
    for name, spec in real.nodes.items():
        mirror.add_node(name, _node(name, spec, first=(START, name) in real.edges))
    for source, target in real.edges:
        mirror.add_edge(source, target)
    for source, branches in real.branches.items():
        for branch in branches.values():
            mirror.add_conditional_edges(source, _branch(branch), branch.ends)
    return mirror.compile(name="shopclerk")


graph = _mirror()


# As named in release 0.1.
Said = StudioInput
Options = StudioOptions
