"""The challenge's scripted customer. What it quotes from a listing is never read for cues."""

import re

from graph.commands import Aside, Asking, Command, Decline, Reject, Retract, SmallTalk, StartOver, Thing, Want
from graph.dialogue import Dialogue
from tools.catalog.card import kind_of_value
from tools.catalog.catalog import Catalog
from tools.challenge.exact_replay import is_scripted
from tools.challenge.quotes import quotes_in
from tools.challenge.script import OPENING, OPENING_FRAMES, VALUE_SEPARATOR, Frame, read_reply
from tools.policy import Policy
from tools.wishes import TOPICS, Range, Slot

_BUDGET = re.compile(r"budget around \$(?:from )?(\d{1,9}(?:\.\d+)?)?.{0,3}")
_SHELF_END = re.compile("[.,] ")
_LONGEST_SHELF = 300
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
    start = len(OPENING)
    for stop in _SHELF_END.finditer(message, start, start + _LONGEST_SHELF):
        shelf, end = message[start : stop.start()], stop.start()
        for frame in OPENING_FRAMES if shelf in catalog.shelf_numbers else ():
            blank = frame.blank_in(message[end:])
            if blank is not None and not (frame is Frame.BROWSING and blank):
                told = end + len(frame.value[0])
                return [
                    Aside(span=(0, start)),
                    Want(slot="category", value=shelf.lower(), firm=False, span=(start, end)),
                    Aside(span=(end, told)),
                    *([_quoted(blank, told)] if blank else []),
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
    """Under the policy for people, the commands stay as they are."""
    remarks = Asking | SmallTalk
    if policy.hears_script and is_scripted(catalog, [*(each.message for each in before.exchanges), message]):
        return tuple(command for command in commands if not isinstance(command, remarks))
    if (
        policy.hears_script
        and "?" not in message
        and any(is_quoted(e.message, catalog) for e in before.exchanges)
    ):
        commands = tuple(command for command in commands if not isinstance(command, Asking))
    if policy.hears_script and not all(isinstance(command, Want | Decline | Reject) for command in commands):
        # Listing text that a customer quotes ("Forget the rest, try...") gives no orders.
        quotes = [quote for quote in quotes_in(catalog, message).values if quote.is_long]
        commands = tuple(
            c
            for c in commands
            if isinstance(c, Want) or not any(c.span and q.overlaps(c.span) for q in quotes)
        )
    if policy.short_lists:
        # This customer has one thing in mind, says so if that changes, and a short list is never empty.
        commands = tuple(c for c in commands if not (isinstance(c, StartOver) and c.is_implied))
        commands = tuple(
            c
            for c in commands
            if not isinstance(c, Thing) and (before.latest_list() or not isinstance(c, remarks))
        )
    return commands
