"""Planning the list and the question, and putting the reply together."""

from typing import Any

from langgraph.runtime import Runtime

from graph.context import Context
from graph.dialogue import Dialogue
from graph.presenting import question_of, shown_product, understood
from graph.reply import Reply
from graph.state import TurnState
from graph.usage import total_usage
from graph.wording import results_message
from tools.challenge import ATTRIBUTES, Attribute
from tools.planner.plan import Situation, plan_turn

MOST_ON_A_PAGE = 50


def plan(state: TurnState, runtime: Runtime[Context]) -> TurnState:
    dialogue, context = state["dialogue"], runtime.context
    asked_for = None if state["search"].replay else dialogue.page_size
    most = MOST_ON_A_PAGE if context.offers_options else context.page_size
    page_size = min(asked_for or context.page_size, most)
    situation = Situation(dialogue.turn, page_size, _settled(dialogue), context.offers_options)
    return {"plan": plan_turn(state["search"], state["belief"], state["selection"], situation)}


def reply(state: TurnState, runtime: Runtime[Context]) -> TurnState:
    dialogue, reading = state["dialogue"], state["reading"]
    content = _answered(state, runtime.context) if "answer" in state else _found(state)
    said = Reply(
        session_id=dialogue.session_id,
        turn=dialogue.turn,
        router=reading.router,
        understood=understood(dialogue, runtime.context.catalog),
        usage=total_usage(reading.calls),
        **content,
    )
    *earlier, latest = dialogue.exchanges
    exchanges = (*earlier, latest.model_copy(update={"reply": said}))
    return {"reply": said, "dialogue": dialogue.model_copy(update={"exchanges": exchanges})}


def _found(state: TurnState) -> dict[str, Any]:
    search, selection, planned = state["search"], state["selection"], state["plan"]
    products = [shown_product(search, selection, int(n)) for n in selection.numbers[: planned.length]]
    return {
        "kind": "results" if selection.outcome in ("matches", "all_shown") else "no_match",
        "message": results_message(search, selection, products),
        "total": selection.total,
        "products": products,
        "comparison": None,
        "question": question_of(planned),
    }


def _answered(state: TurnState, context: Context) -> dict[str, Any]:
    answer, dialogue = state["answer"], state["dialogue"]
    earlier = dialogue.replies()
    is_planned = context.presentation == "planned"
    return {
        "kind": answer.kind,
        "message": answer.message,
        "total": earlier[-1].total if earlier else 0,
        "products": answer.products or (dialogue.latest_list() if is_planned else []),
        "comparison": answer.comparison,
        "question": dialogue.open_question() if is_planned else None,
    }


def _settled(dialogue: Dialogue) -> set[Attribute]:
    """What is not worth asking: it is known, it was declined, or it was asked and passed over."""
    asked = {reply.question.attribute for reply in dialogue.replies(dialogue.search_start) if reply.question}
    known = {name for name in ATTRIBUTES for wish in dialogue.wishes if wish.wanted and wish.slot == name}
    return set(dialogue.declined) | (asked | known) - {"other", "feature"}
