"""What LangGraph alone costs: as many nodes and tool calls as a real turn has, doing nothing."""

import statistics
import timeit
from itertools import pairwise
from typing import Any, TypedDict
from unittest.mock import patch

from langchain_core.tools import BaseTool, tool
from langgraph.graph import END, START, StateGraph

INVOCATIONS = 300


class _State(TypedDict):
    message: str


@tool
def _echo(message: str) -> str:
    """Returns the message."""
    return message


def time_empty_twin(agent: Any, message: str) -> dict[str, float]:
    nodes, tool_calls = _shape_of_turn(agent, message)
    builder = StateGraph(_State)
    names = [f"node_{number}" for number in range(nodes)]
    for number, name in enumerate(names):
        builder.add_node(name, _node(calls=len(range(number, tool_calls, nodes))))
    for source, target in pairwise([START, *names, END]):
        builder.add_edge(source, target)
    graph = builder.compile()
    times = timeit.repeat(lambda: graph.invoke({"message": message}), number=1, repeat=INVOCATIONS)
    return {"nodes": nodes, "tool_calls": tool_calls, "median_ms": 1000 * statistics.median(times)}


def _shape_of_turn(agent: Any, message: str) -> tuple[int, int]:
    records: list[Any] = []
    agent.clerk.observers.append(records.append)
    agent.reset("shape", {})
    with patch.object(BaseTool, "run", autospec=True, side_effect=BaseTool.run) as tool_runs:
        agent.respond("shape", message, 1, 10)
    return len(records[0].steps), tool_runs.call_count


def _node(calls: int) -> Any:
    def run(state: _State) -> _State:
        for _ in range(calls):
            _echo.invoke({"message": state["message"]})
        return state

    return run
