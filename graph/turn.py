"""Taking one turn: from a dialogue and a message to the next dialogue, which ends with the reply."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

from graph.context import Context
from graph.dialogue import Dialogue
from graph.state import TurnState
from graph.usage import ModelCall
from graph.wiring import build_graph


class Step(NamedTuple):
    node: str
    seconds: float
    update: TurnState


@dataclass(frozen=True, repr=False)
class TurnRecord:
    before: Dialogue
    steps: list[Step]
    state: TurnState
    is_gemini_on: bool = False


Observer = Callable[[TurnRecord], None]


def model_calls_in(state: TurnState) -> tuple[ModelCall, ...]:
    """Those that read the message, and those that read the listings."""
    return (*state["reading"].calls, *(state["listings"].calls if "listings" in state else ()))


def take_turn(start: TurnState, context: Context, observers: Sequence[Observer] = ()) -> Dialogue:
    if not observers:
        return cast(TurnState, build_graph().invoke(start, context=context))["dialogue"]
    record = _recorded_turn(start, context)
    for observe in observers:
        observe(record)
    return record.state["dialogue"]


def _recorded_turn(start: TurnState, context: Context) -> TurnRecord:
    record = TurnRecord(start["dialogue"], [], start.copy(), is_gemini_on=context.router is not None)
    began = time.perf_counter()
    for updates in build_graph().stream(start, context=context, stream_mode="updates"):
        for node, update in updates.items():
            step = Step(node, time.perf_counter() - began, cast(TurnState, update or {}))
            record.steps.append(step)
            record.state.update(step.update)
        began = time.perf_counter()
    return record
