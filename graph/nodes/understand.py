"""Reading the shopper's message: by Gemini when it is on and well, and otherwise by the regex parser."""

from typing import Literal

from langgraph.runtime import Runtime

from graph.context import Context
from graph.reading.fallback import Utterance, read_with_regex
from graph.state import TurnState
from tools.parts import Part


def classify_intent(state: TurnState, runtime: Runtime[Context]) -> TurnState:
    """The regex parser finds the intent and the slots in one pass, so with it the reading ends here."""
    context = runtime.context
    meaning = None if Part.MEANING in context.switched_off else context.meaning
    utterance = Utterance(
        state["message"],
        state["dialogue"],
        context.catalog,
        meaning,
        context.policy.hears_script,
        context.policy.short_lists,
    )
    if context.router is None:
        return {"reading": read_with_regex(utterance, because="AGENT_USE_LLM is 0")}
    return {"reading": context.router.reader.classify_intent(utterance), "utterance": utterance}


def after_intent(state: TurnState) -> Literal["extract_slots", "update_dialogue"]:
    return "update_dialogue" if state["reading"].router == "regex" else "extract_slots"


def extract_slots(state: TurnState, runtime: Runtime[Context]) -> TurnState:
    router = runtime.context.router
    assert router is not None, "only the router leaves slots to extract"
    return {"reading": router.reader.extract_slots(state["reading"], state["utterance"])}
