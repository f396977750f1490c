"""Choosing a question when every candidate's answers are known, by playing the session forward."""

from functools import cache

import numpy as np

from tools.arrays import Scores
from tools.catalog.card import VALUE_KINDS
from tools.challenge.exact_replay import Cards
from tools.challenge.scoring import MAX_LIST, MAX_TURNS, hit_value
from tools.wishes import TOPICS, Topic

_MOST_PLAYED = 100
_ANSWERS_AHEAD = 3
"""One chosen question and two open ones tell any whole card."""
_LEAST_SHARE = 0.25
"""A question that fewer candidates than this have an answer to is not worth playing out."""


def expected_scores(cards: Cards, probabilities: Scores, turn: int, shown: int) -> dict[str, float]:
    """What the rest of the session is worth after each question. `cards` are unshown, likeliest first."""
    probabilities = probabilities[:_MOST_PLAYED]
    cards = cards.only(np.arange(len(probabilities)))
    answerable = np.zeros((len(probabilities), len(VALUE_KINDS)), bool)
    answerable[np.nonzero(cards.untold)[0], cards.kinds[cards.untold]] = True
    shares = dict(zip(VALUE_KINDS, probabilities @ answerable, strict=True))
    worthwhile = [name for name in TOPICS if shares.get(name, 0) > _LEAST_SHARE * probabilities.sum()]
    questions: list[Topic] = ["other", *worthwhile]
    return {name: _play(cards, probabilities.tolist(), name, turn, shown) for name in questions}


def can_be_split(cards: Cards) -> bool:
    left_to_tell = (cards.keys * cards.untold).sum(axis=1)
    return bool((left_to_tell != left_to_tell[0]).any())


def _play(cards: Cards, chances: list[float], question: str, turn: int, shown: int) -> float:
    """Each later turn shows the `shown` likeliest among those that would have given the same answers."""
    worth, waiting = 0.0, list(range(len(chances)))
    history = np.zeros(len(chances), np.int64)
    for ahead in range(1, _ANSWERS_AHEAD + 1):
        answers = cards.answers(question)
        cards, question = cards.after_telling(answers), "other"
        # A hash of all the answers so far. Candidates with the same one cannot be told apart.
        history = history * 31 + answers[:, 0] * 7 + answers[:, 1]
        groups, is_last = history.tolist(), ahead == _ANSWERS_AHEAD
        values = _values_in_a_tie(turn + ahead, shown)
        seen: dict[int, int] = {}
        later = []
        for candidate in waiting:
            place = seen[groups[candidate]] = seen.get(groups[candidate], -1) + 1
            if place < shown or is_last:
                worth += chances[candidate] * values[place]
            else:
                later.append(candidate)
        if not later:
            break
        waiting = later
    return worth


@cache
def _values_in_a_tie(turn: int, shown: int) -> list[float]:
    """What each place in a tie is worth when `shown` are shown a turn, and a full list on the last."""
    lengths = {later: shown if later < MAX_TURNS else MAX_LIST for later in range(turn, MAX_TURNS + 1)}
    values = [hit_value(rank + 1, later) for later, length in lengths.items() for rank in range(length)]
    return values + [0.0] * _MOST_PLAYED
