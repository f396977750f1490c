"""How long a list should be when no answer can tell the candidates apart any further."""

from functools import cache

import numpy as np

from tools.arrays import Scores
from tools.challenge.scoring import MAX_LIST, MAX_TURNS, hit_value


def best_list_length(probabilities: Scores, turn: int) -> int:
    """How many of the likeliest to show now, so that the expected score over the turns left is highest."""
    if turn >= MAX_TURNS:
        return MAX_LIST
    count = min(len(probabilities), MAX_LIST * (MAX_TURNS + 1 - turn))
    if count <= 1:
        return 1
    # Row n stands for having passed over the first n; column k for showing k + 1 more.
    ahead = np.arange(count)[:, None] + np.arange(MAX_LIST)
    chances = np.append(probabilities[:count], np.zeros(MAX_LIST))[ahead]
    worth_later = np.zeros(count + MAX_LIST)
    for later_turn in range(MAX_TURNS, turn - 1, -1):
        worth = (chances * _hit_values(later_turn)).cumsum(axis=1) + worth_later[ahead + 1]
        worth_later[:count] = worth.max(axis=1)
    return int(worth[0].argmax()) + 1


@cache
def _hit_values(turn: int) -> Scores:
    return np.array([hit_value(rank, turn) for rank in range(1, MAX_LIST + 1)])
