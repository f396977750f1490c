"""The two simulated customers. A starved one withholds every second disclosure, for good."""

import random
from collections.abc import Collection, Iterator
from itertools import cycle
from typing import Protocol

from evaluator.sessions import Session
from tools.catalog.card import Card, kind_of_value
from tools.challenge.script import OPENING, OVERRIDE_TURNS, VALUE_SEPARATOR, VALUES_PER_REPLY, Frame
from tools.wishes import TOPICS

SHRUGS = (
    "no, nothing else comes to mind",
    "don't really mind",
    "not fussed about that",
    "that's all I've got",
    "no preference there",
)
NOT_ASKED = "hm, none of those"


class Customer(Protocol):
    counts_from: int
    """The first turn on which a hit counts."""

    def say(self, turn: int, asked: str | None) -> str:
        """The message of this turn, given the attribute that the agent asked for on the turn before."""


class ScriptedCustomer:
    def __init__(self, session: Session, card: Card, *, starved: bool = False) -> None:
        self._card = card
        self._scenario = session.scenario_type
        self._will_refuse = self._scenario == "boundary"
        self._told: set[str] = set()
        self._speaks = _willingness(starved)
        self.counts_from = 1
        if self._scenario == "intent_override":
            self.counts_from = random.Random(f"{session.sample_id}\0{self._scenario}").choice(OVERRIDE_TURNS)

    def say(self, turn: int, asked: str | None) -> str:
        if turn == 1:
            if self._scenario == "buying":
                self._told.add(self._card.values[0])
            return opening(self._card, self._scenario)
        if turn == self.counts_from:
            self._told.add(self._card.values[0])
            return Frame.OVERRIDE.say(self._card.values[0])
        if not asked:
            return Frame.NOT_ASKED.say()
        if self._will_refuse:
            self._will_refuse = False
            return Frame.REFUSAL.say(asked)
        attribute = asked if asked in TOPICS else "other"
        values = next_values(self._card, self._told, attribute)
        self._told.update(values)
        withheld = bool(values) and not next(self._speaks)
        return disclosure([] if withheld else values, attribute)


class FreeCustomer:
    def __init__(self, session: Session, *, starved: bool = False) -> None:
        self._opener = session.opener or ""
        self._twist = session.twist
        self._unused = list(session.facts)
        self._reticent = session.reticent
        self._speaks = _willingness(starved)
        self.counts_from = 2 if session.twist else 1

    def say(self, turn: int, asked: str | None) -> str:
        if turn == 1:
            return self._opener
        if turn == 2 and self._twist:
            return self._twist
        if not asked:
            return NOT_ASKED
        if asked == "other" and self._reticent:
            return SHRUGS[0]
        for place, (attribute, message) in enumerate(self._unused):
            if asked in (attribute, "other"):
                del self._unused[place]
                if next(self._speaks):
                    return message
                break
        return SHRUGS[turn % len(SHRUGS)]


def customer_for(session: Session, card: Card, *, starved: bool = False) -> Customer:
    if session.scripted:
        return ScriptedCustomer(session, card, starved=starved)
    return FreeCustomer(session, starved=starved)


def opening(card: Card, scenario: str) -> str:
    if scenario == "buying":
        rest = Frame.BUYING.say(card.values[0])
    elif scenario == "intent_override":
        rest = Frame.BEFORE_OVERRIDE.say(card.values[-1])
    else:
        rest = Frame.BROWSING.say()
    return OPENING + card.shelf + rest


def next_values(card: Card, told: Collection[str], attribute: str) -> list[str]:
    untold = (value for value in card.values if value not in told)
    return [value for value in untold if attribute in ("other", kind_of_value(value))][:VALUES_PER_REPLY]


def disclosure(values: list[str], attribute: str) -> str:
    return Frame.DISCLOSURE.say(VALUE_SEPARATOR.join(values)) if values else Frame.NOTHING_MORE.say(attribute)


def _willingness(starved: bool) -> Iterator[bool]:
    return cycle([True, not starved])
