"""Letting the model read the page's listings, where a turn needs it. It never does for the challenge."""

from typing import Literal

from langgraph.runtime import Runtime

from graph.context import Context
from graph.dialogue import Dialogue
from graph.listings.review import Review
from graph.presenting import Page
from graph.reading.gemini.failures import BREAKER_OPEN, Failure
from graph.reading.gemini.prompting import READ_LISTINGS
from graph.reading.gemini.reader import answer_for
from graph.reading.gemini.schema import ListingsAnswer
from graph.reading.outcome import ListingsReading, Ruling
from graph.reply import Reply
from graph.state import TurnState
from graph.usage import ModelCall, total_usage
from prompts.loader import PromptError
from tools.notices import warn_once


def review_needed(state: TurnState, context: Context) -> Review | None:
    """None if the model may not read the listings, or if the turn is not worth a call."""
    router, policy, reading = context.router, context.policy, state["reading"]
    is_the_challenge = policy.hears_script or policy.short_lists
    if not router or not router.sees_listings or is_the_challenge or reading.router != "gemini":
        return None
    reply, page = state["reply"], None
    if "selection" in state and not reply.groups:
        page = Page(state["dialogue"].search, state["search"], state["selection"], reply.products)
    review = Review(
        reply, state["message"], state["commands"], state["before"], context.catalog, page, reading.language
    )
    return review if review.needs else None


def after_reply(state: TurnState) -> Literal["read_listings", "__end__"]:
    return "read_listings" if "review" in state else "__end__"


def read_listings(state: TurnState, runtime: Runtime[Context]) -> TurnState:
    """If it fails, the reply that code made stands."""
    router, reading, review = runtime.context.router, state["reading"], state["review"]
    assert router is not None
    assert reading.due is not None
    calls: tuple[ModelCall, ...] = ()
    try:
        calls, failure = router.caller.ask(
            [review.prompt(router.prompts_dir)], reading.due, is_follow_up=True
        )
    except PromptError as error:
        failure = Failure("bad_prompt", str(error))
    rulings: list[Ruling] = []
    if failure:
        reply, reason = review.draft, f"The reply stands as code made it: {failure.detail}."
        router.caller.ledger.record_fallback(f"listings_{failure.reason}")
        if failure.reason != BREAKER_OPEN:
            warn_once(f"Replying without Gemini's reading of the listings: {failure.detail}.")
    else:
        reply = review.revised(ListingsAnswer.model_validate_json(answer_for(READ_LISTINGS, calls)), rulings)
        reason = f"Gemini was asked to {' and '.join(review.needs)}."
    reply = reply.model_copy(update={"usage": total_usage((*reading.calls, *calls))})
    return {
        "listings": ListingsReading(reason=reason, calls=calls, rulings=tuple(rulings)),
        "reply": reply,
        "dialogue": _ending_with(reply, state["dialogue"], is_a_list=review.page is not None),
    }


def _ending_with(reply: Reply, dialogue: Dialogue, *, is_a_list: bool) -> Dialogue:
    """The revised reply takes the draft's place, and so does its list in the history."""
    dialogue = dialogue.ending_with(reply)
    if not is_a_list:
        return dialogue
    unlisted = dialogue.model_copy(update={"history": dialogue.history[:-1]})
    return unlisted.having_listed(product.id for product in reply.products)
