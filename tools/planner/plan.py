"""The plan for a turn: the length of the list and the question."""

from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from tools.arrays import Numbers, Scores, softmax
from tools.challenge import MAX_TURNS, Attribute
from tools.inversion.replay import Replay
from tools.parts import Part
from tools.planner.length import MOST_WALKED, walking_length
from tools.planner.scripted import can_be_split, expected_scores
from tools.planner.splits import TABLES, split_by
from tools.ranking.belief import Belief
from tools.search.search import Search
from tools.selection.ordering import scores_of
from tools.selection.select import Selection

# What an open question brings, in nats. Asking for a feature is the narrower second try.
_OPEN_GAIN: dict[Attribute, float] = {"other": 0.6, "feature": 0.35}
# How often a shopper has a view on each attribute when it is put to them with options.
_ANSWER_RATE: dict[Attribute, float] = {
    "category": 0.95,
    "color": 0.6,
    "budget": 0.6,
    "size": 0.5,
    "material": 0.4,
    "use_case": 0.4,
    "style": 0.35,
    "brand": 0.2,
}
_RATE_WITHOUT_OPTIONS = 0.3
_MOST_GAIN = 2.0
_SPLIT_AMONG = 60
_MOST_PLANNED = 300
_LEAST_IMPROVEMENT = 0.0005
"""A narrower question must beat the open one by this much, since playing forward is only an estimate."""


@dataclass(frozen=True)
class Situation:
    turn: int
    page_size: int
    settled: Collection[Attribute]
    """Attributes that were answered or declined."""
    offers_options: bool
    """Whether the shopper sees a question's options. The challenge's contract has no place for them."""


@dataclass(frozen=True)
class Plan:
    length: int
    attribute: Attribute | None
    reason: str
    options: list[str] = field(default_factory=list)
    worth: dict[Attribute, float] = field(default_factory=dict)
    """Of each question that was weighed: an expected score if the customer is scripted, else nats."""


def plan_turn(search: Search, belief: Belief, selection: Selection, situation: Situation) -> Plan:
    numbers = selection.numbers[:_MOST_PLANNED]
    scores = np.minimum.accumulate(scores_of(belief, numbers))
    if search.replay and selection.outcome == "matches":
        return _for_the_script(search, search.replay, numbers, softmax(scores), situation)
    if selection.outcome != "matches" and search.presentation == "full" and situation.offers_options:
        return Plan(situation.page_size, None, "Nothing is left to narrow down.")
    # Flattened, since options should also serve the shopper whom the belief has misjudged.
    question = _by_expected_gain(
        search, numbers[:_SPLIT_AMONG], softmax(scores[:_SPLIT_AMONG] / 2), situation
    )
    length = _length(search, softmax(scores), situation, more_to_learn="other" not in situation.settled)
    return Plan(length, question.attribute, question.reason, question.options, question.worth)


def _length(search: Search, chances: Scores, situation: Situation, more_to_learn: bool) -> int:
    if search.presentation == "full" or not search.is_on(Part.SHORT_LISTS):
        return situation.page_size
    # Second place costs 0.15 of a hit and waiting a turn costs 0.02, so it pays to wait for the answer.
    if more_to_learn and situation.turn < MAX_TURNS - 1:
        return 1
    return min(walking_length(chances[:MOST_WALKED], situation.turn), situation.page_size)


def _for_the_script(
    search: Search, replay: Replay, numbers: Numbers, chances: Scores, situation: Situation
) -> Plan:
    cards = replay.cards.only(replay.cards.numbers.searchsorted(numbers))
    splittable = can_be_split(cards)
    length = _length(search, chances, situation, more_to_learn=splittable or replay.counts_from is None)
    has_choice = splittable and len(numbers) > length + 1 and search.is_on(Part.QUESTION_CHOICE)
    if not has_choice or replay.counts_from is None:
        return Plan(length, "other", "The open question tells all that is left to tell.")
    waiting = np.arange(length, len(numbers))
    worth = expected_scores(cards.only(waiting), chances[length:], situation.turn, length)
    attribute = max(worth, key=lambda name: worth[name] + _LEAST_IMPROVEMENT * (name == "other"))
    return Plan(length, attribute, "Its answers lead to the highest expected score.", worth=worth)


def _by_expected_gain(search: Search, numbers: Numbers, chances: Scores, situation: Situation) -> Plan:
    gains = {name: gain for name, gain in _OPEN_GAIN.items() if name not in situation.settled}
    options: dict[Attribute, list[str]] = {}
    attention = 1.0 if situation.offers_options else _RATE_WITHOUT_OPTIONS
    could_win = attention * _MOST_GAIN > max(gains.values(), default=0)
    if could_win and search.is_on(Part.QUESTION_CHOICE) and len(numbers) > 1:
        for name in TABLES.keys() - situation.settled:
            split = split_by(name, search, numbers, chances)
            if split.options:
                options[name], gains[name] = split.options, attention * _ANSWER_RATE[name] * split.gain
    if not gains:
        last_resort: Attribute | None = "other" if search.presentation == "planned" else None
        return Plan(0, last_resort, "Every question that could help has been answered or declined.")
    attribute = max(sorted(gains), key=gains.__getitem__)
    return Plan(0, attribute, "It has the highest expected gain.", options.get(attribute, []), gains)
