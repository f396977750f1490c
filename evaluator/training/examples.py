"""Training examples: the evidence that the agent gathers on each turn, and where the target is in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from evaluator.sessions import Session
from tools.arrays import Scores, best
from tools.ranking.belief import Evidence
from tools.ranking.ranker import FIXED_WEIGHTS, HAND_SET_WEIGHTS, LinearRanker
from tools.search.search import Voice

RIVALS = 150
"""The rest are so unlikely that they teach nothing. Hand-set weights pick these, so no label leaks in."""


@dataclass(frozen=True)
class Example:
    evidence: Evidence
    target: int
    """Its place in each array."""

    def matrix(self, names: Sequence[str]) -> Scores:
        """A row for each candidate. Only differences between rows matter, so the columns are centred."""
        return matrix_of(self.evidence, names)


def matrix_of(evidence: Evidence, names: Sequence[str]) -> Scores:
    absent = np.zeros(len(next(iter(evidence.values()))))
    matrix = np.stack([evidence.get(name, absent) for name in names], axis=1).astype(np.float32)
    centred: Scores = matrix - matrix.mean(axis=0)
    return centred


def evidence_names(examples: Sequence[Example]) -> list[str]:
    return sorted({name for example in examples for name in example.evidence} - FIXED_WEIGHTS.keys())


class _Recorder:
    """A ranker that keeps what it was given."""

    def __init__(self) -> None:
        self._ranker = LinearRanker.load(HAND_SET_WEIGHTS)
        self.latest: tuple[Evidence, Voice] | None = None

    def weigh(self, evidence: Evidence, voice: Voice) -> Evidence:
        self.latest = evidence, voice
        return self._ranker.weigh(evidence, voice)


def examples_of(agent: Any, session: Session) -> Iterator[Example]:
    """Tells the agent every fact in turn. The target is looked up afterwards: the agent never sees it."""
    recorder, records = _Recorder(), list[Any]()
    agent.clerk.ranker, agent.clerk.observers = recorder, [records.append]
    target = agent.clerk.catalog.number_of(session.target)
    agent.reset("training", session.user_profile)
    messages = filter(None, [session.opener, session.twist, *(fact for _, fact in session.facts)])
    for turn, message in enumerate(messages, start=1):
        recorder.latest = None
        agent.respond("training", message, turn, 1)
        is_about_the_target = turn > 1 or not session.twist
        if is_about_the_target and (example := _example(recorder, records[-1].state.get("belief"), target)):
            yield example
    agent.clerk.observers = []


def _example(recorder: _Recorder, belief: Any, target: int) -> Example | None:
    if recorder.latest is None or recorder.latest[1] not in ("meaning", "words"):
        return None
    rivals = best(belief.scores, RIVALS)
    places = np.flatnonzero(belief.numbers[rivals] == target)
    if not len(places):
        return None
    evidence = {name: values[rivals].astype(np.float32) for name, values in recorder.latest[0].items()}
    return Example(evidence, int(places[0]))
