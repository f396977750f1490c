"""The challenge's scripted customer. What it quotes from a listing is never read for cues."""

import re
from types import UnionType

from graph.answers.passage_ranker import best_passage
from graph.answers.topics import read_topic
from graph.commands import (
    Aside,
    AskAbout,
    Asking,
    Command,
    Decline,
    Reject,
    Retract,
    SmallTalk,
    StartOver,
    Thing,
    Want,
)
from graph.dialogue import Dialogue
from tools.catalog.card import kind_of_value
from tools.catalog.catalog import Catalog
from tools.challenge.exact_replay import is_scripted, openings_in
from tools.challenge.quotes import quotes_in
from tools.challenge.script import OPENING, VALUE_SEPARATOR, Frame, read_reply
from tools.policy import Policy
from tools.wishes import TOPICS, Range, Slot

_BUDGET = re.compile(r"budget around \$(?:from )?(\d{1,9}(?:\.\d+)?)?.{0,3}")
_COLOR_LABEL = "color: "
_SLOTS: dict[str, Slot] = {
    "material": "material", "color": "color", "size": "size", "style": "style", "use_case": "use_case",
}  # fmt: skip
_ATTRIBUTES = {str(attribute): attribute for attribute in TOPICS}


def read_scripted(message: str, dialogue: Dialogue, catalog: Catalog) -> list[Command] | None:
    """None for a message that is not one of the script's sentences."""
    if message.startswith(OPENING):
        return None if dialogue.exchanges else _opening(message, catalog)
    if (reply := read_reply(message)) is None:
        return None
    frame, blank = reply
    whole, lead = (0, len(message)), (0, len(frame.value[0]))
    if frame is Frame.NOT_ASKED:
        return None if blank else [Reject(span=whole)]
    if frame in (Frame.REFUSAL, Frame.NOTHING_MORE):
        return [Decline(attribute=_ATTRIBUTES.get(blank), span=whole)]
    if frame is Frame.OVERRIDE:
        return [Retract(span=lead), _quoted(blank, lead[1])]
    # A value may hold the separator too. Inversion reads the raw message, so a wrong cut only costs a label.
    first, _, second = blank.rpartition(VALUE_SEPARATOR)
    values = [(first, lead[1]), (second, lead[1] + len(blank) - len(second))]
    return [Aside(span=lead), *(_quoted(value, start) for value, start in values if value)]


def _opening(message: str, catalog: Catalog) -> list[Command] | None:
    """People also begin with "I'm looking for", but they do not go on with a shelf's name to the letter."""
    for opening in openings_in(catalog, message):
        if opening.frame is Frame.BROWSING and opening.value:
            continue
        start, end = len(OPENING), opening.shelf_end
        value_start = end + len(opening.frame.value[0])
        return [
            Aside(span=(0, start)),
            Want(slot="category", value=message[start:end].lower(), firm=False, span=(start, end)),
            Aside(span=(end, value_start)),
            *([_quoted(opening.value, value_start)] if opening.value else []),
        ]
    return None


def _quoted(value: str, start: int) -> Command:
    span = (start, start + len(value))
    if price := _BUDGET.fullmatch(value):
        if not price[1]:
            return Aside(span=span)
        budget = Range(around=float(price[1]))
        return Want(slot="budget", value=f"around ${price[1]}", budget=budget, firm=False, span=span)
    slot = _SLOTS.get(kind_of_value(value), "feature")
    return Want(slot=slot, value=value.lower().removeprefix(_COLOR_LABEL), firm=False, span=span)


def is_quoted(message: str, catalog: Catalog) -> bool:
    """Whether it holds a listing's or a shelf's own words at length, so that no model is needed."""
    quotes = quotes_in(catalog, message)
    return any(quote.is_long for quote in quotes.values) or any(
        len(shelf.places) > 1 for shelf in quotes.shelves
    )


def as_the_challenge_hears(
    commands: tuple[Command, ...], message: str, before: Dialogue, catalog: Catalog, policy: Policy
) -> tuple[Command, ...]:
    """Drops the commands that the challenge's customer cannot mean. A person's stay as they are."""
    if policy.hears_script:
        earlier = [exchange.message for exchange in before.exchanges]
        if is_scripted(catalog, [*earlier, message]):
            return _without(commands, Asking | SmallTalk)
        if "?" not in message and any(is_quoted(each, catalog) for each in earlier):
            commands = _without(commands, Asking)
        commands = _without_quoted_orders(commands, message, catalog)
    if policy.short_lists:
        # This customer has one thing in mind, and says so if that changes.
        commands = _without(commands, Thing)
        commands = tuple(each for each in commands if not (isinstance(each, StartOver) and each.is_implied))
        if before.open_question():
            commands = tuple(each for each in commands if not _only_answers(each, message, catalog))
        if not before.latest_list():  # Every reply needs a guess, and an answer would have none to repeat.
            commands = _without(commands, Asking | SmallTalk)
    return commands


def _only_answers(command: Command, message: str, catalog: Catalog) -> bool:
    """As "that's all, thanks" does, and "has it a hood?" when the guess's listing is silent on it."""
    if isinstance(command, SmallTalk):
        return command.topic == "goodbye" and "bye" not in message.lower()
    if not isinstance(command, AskAbout) or len(command.product_ids) != 1:
        return False
    guess, no_names = catalog.product(command.product_ids[0]), frozenset[str]()
    is_open = read_topic(command.topic, no_names).is_open
    return is_open and guess is not None and not best_passage(command.topic, guess, None, no_names)


def _without(commands: tuple[Command, ...], unwanted: type | UnionType) -> tuple[Command, ...]:
    return tuple(command for command in commands if not isinstance(command, unwanted))


def _without_quoted_orders(
    commands: tuple[Command, ...], message: str, catalog: Catalog
) -> tuple[Command, ...]:
    """Listing text that a customer quotes ("Forget the rest, try...") is not addressed to the agent."""
    if all(isinstance(command, Want | Decline | Reject) for command in commands):
        return commands
    quotes = [quote for quote in quotes_in(catalog, message).values if quote.is_long]
    return tuple(
        command
        for command in commands
        if isinstance(command, Want)
        or not any(command.span and quote.overlaps(command.span) for quote in quotes)
    )
