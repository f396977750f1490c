"""Checking the commands that steer the list. Each needs a quote that is in the message."""

from collections.abc import Sequence

from graph.commands import (
    AskAbout,
    Command,
    Compare,
    Decline,
    MoreLike,
    Reject,
    ShowCount,
    SmallTalk,
    Sort,
    StartOver,
    Want,
)
from graph.mentions import roots
from graph.reading.gemini.checks.evidence import Evidence, overlap
from graph.reading.gemini.schema import Action
from tools.language.numbers import numbers_in
from tools.wishes import Span

MAX_ACTIONS = 6
_ON_SHOWN_PRODUCTS = ("reject", "more_like", "ask_about", "compare")


def check_actions(actions: Sequence[Action], evidence: Evidence) -> tuple[Command, ...]:
    commands = []
    for action in actions[:MAX_ACTIONS]:
        check = _on_shown_products if action.type in _ON_SHOWN_PRODUCTS else _on_the_search
        if (span := evidence.find(action.quote)) and (command := check(action, span, evidence)):
            commands.append(command)
    return tuple(commands)


def _on_the_search(action: Action, span: Span, evidence: Evidence) -> Command | None:
    match action:
        case Action(type="start_over") if evidence.turns_away(span, "start_over") or _switches(evidence):
            return StartOver(span=span)
        case Action(type="decline"):
            return Decline(attribute=action.attribute, span=span)
        case Action(type="sort") if action.order:
            return Sort(order=action.order, span=span)
        case Action(type="show_count", count=int(count)) if count > 0:
            said = any(number.value == count for number in numbers_in(evidence.text(span)))
            return ShowCount(count=count, span=span) if said else None
        case Action(type="small_talk") if not _only_wishes(span, evidence):
            return SmallTalk(topic=action.kind or "other", span=span)
    return None


def _on_shown_products(action: Action, span: Span, evidence: Evidence) -> Command | None:
    ids = evidence.products(action.references)
    if ids is None or not evidence.dialogue.latest_list():
        return None
    if action.type == "reject":
        # With no ids it would turn the page, which "not the ninth" of three does not ask for.
        supported = evidence.turns_away(span, "reject") and (ids or not action.references)
        return Reject(product_ids=ids, span=span) if supported else None
    if action.type == "compare":
        return Compare(product_ids=ids, span=span)
    if not action.references:
        ids = evidence.in_focus("it")
    if action.type == "more_like":
        return MoreLike(product_id=ids[0] if ids else None, span=span)
    return AskAbout(product_ids=ids, topic=_topic(action, span, evidence), span=span)


def _topic(action: Action, span: Span, evidence: Evidence) -> str:
    """The question less its references. A reply may repeat it, so no word of it is the model's."""
    references = [evidence.find(reference) for reference in action.references]
    asked = [
        evidence.text((token.start, token.end)).lower()
        for token in evidence.tokens_in(span)
        if not any(overlap(reference, (token.start, token.end)) for reference in references)
    ]
    return " ".join(asked)


def _switches(evidence: Evidence) -> bool:
    """Whether the message names a kind of product that no standing wish does."""
    sought = {root for wish in evidence.dialogue.wishes for root in roots(wish.value)}
    named = (wish for wish in evidence.parsed if isinstance(wish, Want) and wish.slot == "category")
    return any(not roots(wish.value) & sought for wish in named)


def _only_wishes(span: Span, evidence: Evidence) -> bool:
    """Such as "a red dress", to which small talk would be no answer."""
    wishes = [wish for wish in evidence.parsed if isinstance(wish, Want) and wish.span]
    wished = {root for wish in wishes if wish.span for root in roots(evidence.text(wish.span))}
    said = roots(evidence.text(span))
    return bool(said) and said <= wished
