"""Measures as the listings of the kind state them. A dog's weight is a figure that its crate has to take."""

import math

import numpy as np

from graph.commands import Command, Want
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.grounding.sought_kinds import Kinds
from tools.arrays import Scores
from tools.attributes.amounts import figures_by_product
from tools.language.units import LOAD, SIDES, UP_TO, label_of
from tools.wishes import Amount

_TAKES = pattern("fits?|takes?|holds?|spans?|covers?|go in|goes in|(?<!looking )for (?:an?|my)")
_SUFFICES = pattern(
    "reach|reaches|stretch|whole way|gets? there|up to it|(?:long|big) enough|all (?:on|in) one"
)
_OTHER_SIDES = {"thickness": ("depth", "height"), "width": ("diameter",), "diameter": ("width",)}
_OF_A_SIDE, _OF_A_WEIGHT = ("cm", "inch", "mm", "ft"), ("kg", "lb", "g")
_ROUGHLY = 1.4
"""The ends of "about 20 kg" are less far apart than this factor."""
_NEAR = 3
"""Words."""


def as_the_kind_takes(command: Command, kinds: Kinds) -> Command:
    """Listings state what they take as a range or as a ceiling. Failing that, the same figure may do."""
    if not isinstance(command, Want) or not (amount := command.amount) or not command.span or not amount.low:
        return command
    words = kinds.message.words_at(command.span)
    is_taken = (
        amount.unit and not amount.sides and _is_to_be_taken(amount, words, kinds, is_firm=command.firm)
    )
    if is_taken and kinds.state(room := _room_for(amount, words, kinds)):
        value = f"enough for {room.low:g} {room.unit}"
        return command.model_copy(update={"value": value, "amount": room, "hedged": not command.firm})
    if command.firm or command.hedged or command.slot == "time":
        return command
    meeting = kinds.meeting(command)
    return command.model_copy(update={"hedged": bool(meeting.any() and not meeting.all())})


def as_the_kind_measures(command: Command, kinds: Kinds) -> Command:
    """A mattress's thickness is listed as its depth, and a pot's width as its diameter."""
    if not isinstance(command, Want) or not (amount := command.amount) or len(amount.labels) != 1:
        return command
    if amount.unit is None:
        return command.model_copy(update={"amount": _with_a_unit(amount, kinds)})
    sides = (*amount.labels, *_OTHER_SIDES.get(amount.labels[0], ()))
    stated = next(
        filter(kinds.state, (amount.model_copy(update={"labels": (side,)}) for side in sides)), amount
    )
    return command.model_copy(update={"amount": stated})


def _with_a_unit(amount: Amount, kinds: Kinds) -> Amount:
    """Skis "shorter than 160" are measured in centimetres, and "50 pods" are a pack of 50."""
    label, said = amount.labels[0], amount.low or amount.high or 1

    def stated(each: Amount) -> Scores:
        figures = figures_by_product(kinds.message.catalog, each)[kinds.members]
        return figures[figures > 0]

    if label in map(label_of, kinds.heads | WORDS["portion"]):
        packed = amount.model_copy(update={"unit": "pack", "labels": ()})
        return max(amount, packed, key=lambda each: len(stated(each)))
    units = _OF_A_SIDE if label in SIDES else _OF_A_WEIGHT if label == "weight" else ()
    tried = ((each, stated(each)) for each in (amount.model_copy(update={"unit": unit}) for unit in units))
    gaps = {each: abs(math.log(np.median(figures) / said)) for each, figures in tried if len(figures)}
    return min(gaps, key=gaps.__getitem__, default=amount)


def _is_to_be_taken(amount: Amount, words: range, kinds: Kinds, *, is_firm: bool) -> bool:
    message, low, high = kinds.message, amount.low or 0, amount.high
    is_its_own_size = not kinds.heads.isdisjoint(map(message.spelt, (words.stop, words.stop + 1)))
    if high is None or high > low * _ROUGHLY or is_its_own_size:  # "A 22 inch blade".
        return amount.labels == LOAD
    told = message.clause_before(words.start).split()  # "My laptop is a 17 inch one".
    is_had = (
        {"my", "our"}.intersection(told[:2])
        and WORDS["auxiliary"].intersection(told[2:])
        and "to" not in told
    )
    later = message.text(message.everything[words.stop + _NEAR :])
    is_a_story = (high > low or _TAKES.search(later)) and kinds.heads.intersection(later.split())
    return bool(not is_firm or is_had or is_a_story or _TAKES.search(message.before(words.start, _NEAR)))


def _room_for(amount: Amount, words: range, kinds: Kinds) -> Amount:
    message, low = kinds.message, amount.low or 0
    # A laptop of "15 inches" has been widened to 15.9, and "about 20 kg" at both ends.
    figure = low if amount.unit == "inch" else round((low + (amount.high or low)) / 2, 3)
    if any(message.find(_SUFFICES)):
        return Amount(low=figure, unit=amount.unit)
    beside = (*range(words.start - _NEAR, words.start), words.stop)
    nouns = (label_of(message.spelt(index)) for index in beside if message.is_a_product(index))
    return Amount(low=figure, high=figure, unit=amount.unit, labels=(UP_TO, *nouns))
