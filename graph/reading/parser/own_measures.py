"""A measure of the shopper's own, which the product has to take: a dog's weight, a doorway's width."""

from graph.commands import Command, Want
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.message import Message
from graph.reading.parser.sought_kinds import Kinds
from tools.attributes.amounts import figures_by_product
from tools.language.units import LOAD, UP_TO, label_of
from tools.wishes import Amount

_TAKES = pattern("fits?|takes?|holds?|spans?|covers?|go in|goes in|(?<!looking )for (?:an?|my)")
_SUFFICES = pattern(
    "reach|reaches|stretch|whole way|gets? there|up to it|(?:long|big) enough|all (?:on|in) one"
)
_OTHER_SIDES = {"thickness": ("depth", "height"), "width": ("diameter",), "diameter": ("width",)}
_ROUGHLY = 1.4
"""The ends of "about 20 kg" are less far apart than this factor."""


def as_the_kind_takes(message: Message, command: Command, kinds: Kinds) -> Command:
    """Listings state what they take as a range or as a ceiling. Failing that, the same figure may do."""
    if not isinstance(command, Want) or not (amount := command.amount) or not command.span or not amount.low:
        return command
    words = message.words_at(command.span)
    if amount.unit and not amount.sides and _is_to_be_taken(message, command, words, kinds):
        figure = (
            amount.low if amount.unit == "inch" else round((amount.low + (amount.high or amount.low)) / 2, 3)
        )
        beside = (index for index in range(words.start - 3, words.stop + 1) if index not in words)
        labels = (UP_TO, *(label_of(message.spelt(index)) for index in beside if message.is_a_product(index)))
        taken, said = (
            Amount(low=figure, high=figure, unit=amount.unit, labels=labels),
            f"{figure:g} {amount.unit}",
        )
        if any(message.find(_SUFFICES)):
            taken = Amount(low=figure, unit=amount.unit)
        if _is_stated(taken, kinds):
            return command.model_copy(
                update={"value": f"enough for {said}", "amount": taken, "hedged": not command.firm}
            )
    if command.firm or command.hedged or command.slot == "time":
        return command
    meeting = kinds.meeting(command)
    return command.model_copy(update={"hedged": bool(meeting.any() and not meeting.all())})


def as_the_kind_measures(command: Command, kinds: Kinds) -> Command:
    """A mattress's thickness is listed as its depth, and a pot's width as its diameter."""
    if not isinstance(command, Want) or not (amount := command.amount) or len(amount.labels) != 1:
        return command
    for side in (*amount.labels, *_OTHER_SIDES.get(amount.labels[0], ())):
        if _is_stated(renamed := amount.model_copy(update={"labels": (side,)}), kinds):
            return command.model_copy(update={"amount": renamed})
    return command


def _is_stated(amount: Amount, kinds: Kinds) -> bool:
    return bool((figures_by_product(kinds.message.catalog, amount)[kinds.members] > 0).any())


def _is_to_be_taken(message: Message, want: Want, words: range, kinds: Kinds) -> bool:
    assert want.amount
    low, high = want.amount.low or 0, want.amount.high
    following = {message.spelt(words.stop), message.spelt(words.stop + 1)}
    if high is None or high > low * _ROUGHLY or any(name.split()[-1] in following for name in kinds.names):
        return want.amount.labels == LOAD  # "A 22 inch blade" gives the thing's own size.
    told = message.clause_before(words.start).split()
    is_had = (
        not {"my", "our"}.isdisjoint(told[:2])
        and not WORDS["auxiliary"].isdisjoint(told[2:])
        and "to" not in told
    )
    later = message.text(range(words.stop, len(message.words))).split()[3:]
    is_a_story = (high > low or _TAKES.search(" ".join(later))) and any(
        name.split()[-1] in later for name in kinds.names
    )
    return bool(not want.firm or is_had or is_a_story or _TAKES.search(message.before(words.start, 3)))
