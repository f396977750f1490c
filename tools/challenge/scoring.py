"""The challenge's fixed terms: how long a session runs and what a hit is worth."""

MAX_TURNS = 10
MAX_LIST = 10


def hit_value(rank: int, turn: int) -> float:
    return 0.5 + 0.3 / rank + 0.02 * (MAX_TURNS + 1 - turn)
