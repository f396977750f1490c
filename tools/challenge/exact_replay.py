"""Tier 1: the products for which the scripted customer would have said exactly this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tools.arrays import Mask, Numbers
from tools.catalog.card import VALUE_KINDS
from tools.catalog.catalog import Catalog
from tools.catalog.columns import NO_VALUE, key
from tools.challenge.script import (
    OPENING,
    OPENING_FRAMES,
    VALUE_SEPARATOR,
    VALUES_PER_REPLY,
    Frame,
    read_reply,
)
from tools.request import Said

_PLACES_IN_A_REPLY = np.arange(1, VALUES_PER_REPLY + 1)[:, None]


class Opening(NamedTuple):
    shelf: int
    frame: Frame
    value: str
    shelf_end: int
    """Where the shelf's name ends in the message."""


@dataclass(frozen=True, repr=False)
class Cards:
    """Some products' cards, and which values the customer has yet to tell about each."""

    numbers: Numbers
    keys: Numbers
    kinds: Numbers
    untold: Mask

    def only(self, kept: Mask | Numbers) -> "Cards":
        return Cards(self.numbers[kept], self.keys[kept], self.kinds[kept], self.untold[kept])

    def after_telling(self, told: Numbers) -> "Cards":
        """`told` has a row of keys for each product."""
        untold = self.untold
        for keys in told.T:
            untold = untold & (self.keys != keys[:, None])
        return Cards(self.numbers, self.keys, self.kinds, untold)

    def answers(self, attribute: str) -> Numbers:
        """The keys of the values that each product's customer would tell when asked."""
        ready = self.untold
        if attribute != "other":
            ready = ready & (self.kinds == (VALUE_KINDS.index(attribute) if attribute in VALUE_KINDS else -1))
        is_nth = (ready.cumsum(axis=1) * ready)[:, None] == _PLACES_IN_A_REPLY
        keys: Numbers = (self.keys[:, None] * is_nth).sum(axis=2)
        return keys


@dataclass(frozen=True, repr=False)
class ScriptReplay:
    shelf: int
    cards: Cards
    counts_from: int | None
    """The first exchange in which a hit counted. None while an override is still to come."""


def is_scripted(catalog: Catalog, messages: Sequence[str]) -> bool:
    """Whether every sentence is the script's, whatever the values."""
    return all(map(read_reply, messages[1:])) and any(True for _ in openings_in(catalog, messages[0]))


def replay(catalog: Catalog, transcript: Sequence[Said]) -> ScriptReplay | None:
    replies = [read_reply(said.message) for said in transcript[1:]]
    if not all(replies):
        return None
    for opening in openings_in(catalog, transcript[0].message):
        cards = _after_opening(catalog, opening)
        counts_from = None if opening.frame is Frame.BEFORE_OVERRIDE else 0
        for exchange, (frame, blank) in enumerate(filter(None, replies), start=1):
            cards = _after_reply(cards, frame, blank, transcript[exchange].asked or "other")
            counts_from = exchange if frame is Frame.OVERRIDE else counts_from
        if len(cards.numbers):
            return ScriptReplay(opening.shelf, cards, counts_from)
    return None


def openings_in(catalog: Catalog, message: str) -> Iterator[Opening]:
    """Every way to read the message, since a shelf's name may itself hold a full stop or a comma."""
    if not message.startswith(OPENING):
        return
    text = message.removeprefix(OPENING)
    for end in (place for place, mark in enumerate(text) if mark in ".,"):
        if shelf := catalog.shelf_numbers.get(text[:end]):
            for frame in OPENING_FRAMES:
                if (value := frame.blank_in(text[end:])) is not None:
                    yield Opening(shelf, frame, value, len(OPENING) + end)


def _after_opening(catalog: Catalog, opening: Opening) -> Cards:
    numbers = catalog.on_shelf(opening.shelf)
    keys = catalog.columns.card_keys[numbers]
    cards = Cards(numbers, keys, catalog.columns.card_kinds[numbers], keys != NO_VALUE)
    if opening.frame is Frame.BUYING:
        return _with_first_value(cards, opening.value)
    if opening.frame is Frame.BEFORE_OVERRIDE:
        last = keys[np.arange(len(keys)), cards.untold.sum(axis=1) - 1]
        return cards.only(last == key(opening.value))
    return cards


def _after_reply(cards: Cards, frame: Frame, blank: str, asked: str) -> Cards:
    if frame is Frame.OVERRIDE:
        return _with_first_value(cards, blank)
    if frame is Frame.NOTHING_MORE:
        return cards.only(cards.answers(blank)[:, 0] == NO_VALUE)
    if frame is Frame.DISCLOSURE:
        answers = cards.answers(asked)
        would_say = np.zeros(len(answers), bool)
        for first, second in _as_two_values(blank):
            would_say |= (answers[:, 0] == key(first)) & (answers[:, 1] == key(second))
        return cards.after_telling(answers).only(would_say)
    return cards


def _with_first_value(cards: Cards, value: str) -> Cards:
    return cards.after_telling(cards.keys[:, :1]).only(cards.keys[:, 0] == key(value))


def _as_two_values(said: str) -> Iterator[tuple[str, str]]:
    """Every pair that would be rendered as `said`. Values may hold the separator themselves."""
    parts = said.split(VALUE_SEPARATOR)
    for cut in range(1, len(parts) + 1):
        yield VALUE_SEPARATOR.join(parts[:cut]), VALUE_SEPARATOR.join(parts[cut:])
