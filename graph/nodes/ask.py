"""Planning the list and the question, and putting the reply together."""

from typing import Any, Literal

from langgraph.runtime import Runtime

from graph.answers import owners_answers
from graph.context import Context
from graph.dialogue import LISTS_REMEMBERED, Dialogue
from graph.nodes.listings import review_needed
from graph.presenting import Page, page_of, question_of, settled, understood
from graph.reply import Group, Question, Reply
from graph.state import TurnState
from graph.usage import total_usage
from graph.wording import groups_message, guesses_message, page_message
from tools.planner.plan import Situation

MOST_ON_A_PAGE = 50


def plan(state: TurnState, runtime: Runtime[Context]) -> TurnState:
    dialogue, context = state["dialogue"], runtime.context
    most = MOST_ON_A_PAGE if context.policy.offers_options else context.page_size
    page_size = min(dialogue.page_size or context.page_size, most)
    things = len(state.get("pages", ())) + len(dialogue.waiting) + 1
    situation = Situation(dialogue.turn, max(page_size // things, 1), settled(dialogue))
    return {"plan": context.policy.plan(state["search"], state["belief"], state["selection"], situation)}


def after_plan(state: TurnState) -> Literal["next_thing", "reply"]:
    return "next_thing" if state["dialogue"].waiting else "reply"


def next_thing(state: TurnState) -> TurnState:
    dialogue = state["dialogue"]
    following = dialogue.searching(dialogue.waiting[0]).model_copy(update={"waiting": dialogue.waiting[1:]})
    return {"pages": (*state.get("pages", ()), _page(state)), "dialogue": following}


def reply(state: TurnState, runtime: Runtime[Context]) -> TurnState:
    dialogue, reading, context = state["dialogue"], state["reading"], runtime.context
    pages = [] if "answer" in state else [*state.get("pages", ()), _page(state)]
    content = (
        _answered(state, context)
        if not pages
        else _grouped(pages)
        if pages[1:]
        else _found(state, pages[0], context)
    )
    if pages and (beside := owners_answers(state["commands"], context.catalog)):
        content["message"] = "\n".join([*(answer.message for answer in beside), content["message"]])
        content["link"] = beside[0].link
    said = Reply(
        session_id=dialogue.session_id,
        turn=dialogue.turn,
        router=reading.router,
        understood=understood([page.state for page in pages] or [dialogue]),
        usage=total_usage(reading.calls),
        **content,
    )
    remembered = _remembering(dialogue, pages).ending_with(said)
    replied: TurnState = {"reply": said, "dialogue": remembered.model_copy(update={"waiting": ()})}
    if review := review_needed(state | replied, context):
        replied["review"] = review
    return replied


def _page(state: TurnState) -> Page:
    return page_of(state["dialogue"].search, state["search"], state["selection"], state["plan"].length)


def _remembering(dialogue: Dialogue, pages: list[Page]) -> Dialogue:
    if len(pages) > 1:  # The first thing is the current one, and each can be gone back to.
        history = (*dialogue.history, *(page.state for page in reversed(pages)))[-LISTS_REMEMBERED:]
        return dialogue.searching(pages[0].state).model_copy(update={"history": history})
    return dialogue.having_listed(product.id for product in pages[0].products) if pages else dialogue


def _found(state: TurnState, page: Page, context: Context) -> dict[str, Any]:
    is_guessing = context.policy.short_lists and page.selection.outcome == "matches"
    return {
        "kind": "results" if page.selection.outcome in ("matches", "all_shown") else "no_match",
        "message": guesses_message(page) if is_guessing else page_message(page, state["before"]),
        "total": page.selection.total,
        "products": page.products,
        "comparison": None,
        "question": question_of(state["plan"], context.catalog),
        "gap": page.gap,
    }


def _grouped(pages: list[Page]) -> dict[str, Any]:
    groups = [
        Group(
            name=" or ".join(page.state.kinds),
            total=page.selection.total,
            product_ids=[p.id for p in page.products],
        )
        for page in pages
    ]
    found = [group.name for group in groups if group.total]
    question = Question(
        attribute="category", text="Which shall we start with?", options=found, name="category"
    )
    cards = [product for page in pages for product in page.products]
    # A match for one thing may also be an alternative for another.
    matches = {product.id: product for product in cards if product.meets_all}
    return {
        "kind": "results" if found else "no_match",
        "message": groups_message(pages),
        "total": sum(group.total for group in groups),
        "products": list(({product.id: product for product in cards} | matches).values()),
        "comparison": None,
        "question": question if len(found) > 1 else None,
        "groups": groups,
    }


def _answered(state: TurnState, context: Context) -> dict[str, Any]:
    answer, dialogue = state["answer"], state["dialogue"]
    earlier, is_guessing = dialogue.replies(), context.policy.short_lists
    choice = answer.question if context.policy.offers_options else None
    return {
        "kind": answer.kind,
        "message": answer.message,
        "total": answer.total if answer.total is not None else earlier[-1].total if earlier else 0,
        "products": answer.products or (dialogue.latest_list() if is_guessing else []),
        "comparison": answer.comparison,
        "link": answer.link,
        "purchase": answer.purchase,
        "gap": answer.gap,
        "question": choice or (dialogue.open_question() if is_guessing else None),
    }
