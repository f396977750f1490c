"""Checking the commands that steer the list or ask about it. Each needs a quote from the message."""

from collections.abc import Sequence

from graph.commands import (
    Advise,
    AskAbout,
    AskRange,
    Buy,
    Command,
    Compare,
    Decline,
    GoBack,
    MoreLike,
    Reject,
    ShowCount,
    SmallTalk,
    Sort,
    StartOver,
    Want,
)
from graph.history import place_in_history
from graph.mentions import roots
from graph.reading.gemini.checks.grounds import Checked, Dropped, Grounds, overlap
from graph.reading.gemini.checks.schema_values import slot_named
from graph.reading.gemini.schema import ModelAction
from tools.language.units import label_of
from tools.language.words import words
from tools.wishes import Span

MAX_ACTIONS = 6
_LONGEST_TOPIC_WORDS = 16
_WITH_A_TOPIC: dict[str, type[AskAbout | Advise | Buy]] = {
    "ask_about": AskAbout,
    "advise": Advise,
    "buy": Buy,
}
_ON_SHOWN_PRODUCTS = ("reject", "more_like", "compare", *_WITH_A_TOPIC)


def check_actions(actions: Sequence[ModelAction], grounds: Grounds) -> Checked:
    checked = Checked()
    for action in actions[:MAX_ACTIONS]:
        try:
            span = grounds.quoted(action.quote)
            if agreed := _as_parsed(action, span, grounds):
                checked.keep(action, agreed, "the regex parser reads it so too")
            else:
                check = _on_shown_products if action.type in _ON_SHOWN_PRODUCTS else _on_the_search
                checked.keep(action, check(action, span, grounds), "its quote is in the message")
        except Dropped as reason:
            checked.drop(action, reason)
    return checked


def _as_parsed(action: ModelAction, span: Span, grounds: Grounds) -> Command | None:
    """The parser's command for the same act. It has seen the page, which the model has not."""
    for command in grounds.parsed:
        match command:
            case AskAbout() | Compare() | Advise() | Buy() if command.type == action.type:
                if command.product_ids and (overlap(command.span, span) or not command.span):
                    return command
            case Reject() | MoreLike() if command.type == action.type and overlap(command.span, span):
                return command
            case StartOver() if action.type == "start_over":
                return command
            case Sort() if action.type == "sort" and command.order == action.order:
                return command
    return None


def _on_the_search(action: ModelAction, span: Span, grounds: Grounds) -> Command:
    match action:
        case ModelAction(type="start_over"):
            return StartOver(for_someone_else=action.for_someone_else, span=span)
        case ModelAction(type="go_back"):
            return _go_back(action, span, grounds)
        case ModelAction(type="decline"):
            return Decline(attribute=slot_named(action.attribute, grounds.catalog), span=span)
        case ModelAction(type="ask_range"):
            return AskRange(slot=slot_named(action.attribute, grounds.catalog) or "category", span=span)
        case ModelAction(type="sort", order=str(order)):
            measure = words(action.attribute or "")[-1:] if order in ("least", "most") else [""]
            if measure:
                return Sort(order=order, by=label_of(measure[0]) or None, span=span)
        case ModelAction(type="show_count", count=int(count)) if count > 0:
            return _show_count(count, span, grounds)
        case ModelAction(type="small_talk"):
            return _small_talk(action, span, grounds)
    raise Dropped("it lacks a field that its type needs")


def _show_count(count: int, span: Span, grounds: Grounds) -> ShowCount:
    if count not in grounds.numbers and not grounds.is_foreign:
        raise Dropped("the message does not have that number")
    return ShowCount(count=count, span=span)


def _small_talk(action: ModelAction, span: Span, grounds: Grounds) -> SmallTalk:
    """Small talk would be no answer to "a red dress"."""
    wishes = [wish for wish in grounds.parsed if isinstance(wish, Want) and wish.firm]
    wished = {root for wish in wishes if wish.span for root in roots(grounds.text(wish.span))}
    if (said := roots(grounds.text(span))) and said <= wished:
        raise Dropped("those words ask for a product")
    return SmallTalk(topic=action.kind or "other", span=span)


def _go_back(action: ModelAction, span: Span, grounds: Grounds) -> GoBack:
    agreed = (each for each in grounds.parsed if isinstance(each, GoBack) and not action.value)
    command = next(agreed, GoBack(to=action.value or "", span=span))
    if place_in_history(command, grounds.dialogue) is None:
        raise Dropped("there is no such earlier search")
    return command


def _on_shown_products(action: ModelAction, span: Span, grounds: Grounds) -> Command:
    if action.type != "advise" and not grounds.dialogue.latest_list():
        raise Dropped("no product has been shown")
    ids = grounds.products(*action.references)
    if action.type == "reject":
        # With no ids it would turn the page, which "not the ninth" of three does not ask for.
        if action.references and not ids:
            raise Dropped("it points at no product that was shown")
        return Reject(product_ids=ids, span=span)
    if not action.references:
        ids = grounds.products("these" if action.type in ("advise", "compare") else "it")
    if action.type == "compare":
        return Compare(product_ids=ids, span=span)
    if action.type == "more_like":
        return MoreLike(product_id=ids[0] if ids else None, span=span)
    return _WITH_A_TOPIC[action.type](product_ids=ids, topic=_topic(action, span, grounds), span=span)


def _topic(action: ModelAction, span: Span, grounds: Grounds) -> str:
    """The question less its references. A reply may repeat it, so it is the shopper's own if it can be."""
    if grounds.is_foreign:
        return " ".join(words(action.value or "")[:_LONGEST_TOPIC_WORDS])
    references = [grounds.find(reference) for reference in action.references]
    asked = [
        grounds.text((token.start, token.end)).lower()
        for token in grounds.tokens_in(span)
        if not any(overlap(reference, (token.start, token.end)) for reference in references)
    ]
    return " ".join(asked)
