"""The plan for a turn: the length of the list and the question."""

from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from tools.arrays import contains, softmax
from tools.parts import Part
from tools.planner.splits import split_by, splitting_slots
from tools.ranking.belief import Belief
from tools.search.search import Search
from tools.selection.ordering import scores_of
from tools.selection.select import Selection

# What an open question brings, in nats. Asking for a feature is the narrower second try.
OPEN_GAIN = {"other": 0.6, "feature": 0.35}
# How often a shopper has a view on each attribute when it is put to them with options.
_ANSWER_RATE = {"category": 0.95, "color": 0.6, "budget": 0.6, "size": 0.5, "gender": 0.6, "brand": 0.2}
_USUAL_ANSWER_RATE = 0.35
_MOST_GAIN = 2.0
_SPLIT_AMONG = 60


@dataclass(frozen=True)
class Situation:
    turn: int
    page_size: int
    settled: Collection[str]
    """The slots that were answered or declined."""


@dataclass(frozen=True)
class Plan:
    length: int
    attribute: str | None
    """The slot to ask about, or `other` for the open question."""
    reason: str
    options: list[str] = field(default_factory=list)
    worth: dict[str, float] = field(default_factory=dict)
    """Of each question that was weighed."""
    measure: str = "expected gain (nats)"


def plan_question(
    search: Search, belief: Belief, selection: Selection, situation: Situation, attention: float
) -> Plan:
    """The question with the highest expected gain. `attention` is how far the shopper heeds its options."""
    matches = selection.numbers[contains(selection.fitting, selection.numbers)]
    numbers = (matches if len(matches) else selection.numbers)[:_SPLIT_AMONG]
    gains = {name: gain for name, gain in OPEN_GAIN.items() if name not in situation.settled}
    options: dict[str, list[str]] = {}
    could_win = attention * _MOST_GAIN > max(gains.values(), default=0)
    if could_win and search.is_on(Part.QUESTION_CHOICE) and len(numbers) > 1:
        # Flattened, since options should also serve the shopper whom the belief has misjudged.
        chances = softmax(np.minimum.accumulate(scores_of(belief, numbers)) / 2)
        for name in splitting_slots(search.catalog):
            split = None if name in situation.settled else split_by(name, search, numbers, chances)
            if split and split.options:
                options[name] = split.options
                gains[name] = attention * _ANSWER_RATE.get(name, _USUAL_ANSWER_RATE) * split.gain
    if not gains:
        return Plan(
            situation.page_size, None, "Every question that could help has been answered or declined."
        )
    slot = max(sorted(gains), key=gains.__getitem__)
    return Plan(situation.page_size, slot, "It has the highest expected gain.", options.get(slot, []), gains)
