"""The challenge's fixed terms: what may be asked, how long a session runs and what a hit is worth."""

from typing import Literal, get_args

Attribute = Literal[
    "category", "material", "color", "size", "style", "brand", "budget", "feature", "use_case", "other"
]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
MAX_TURNS = 10
MAX_LIST = 10


def hit_value(rank: int, turn: int) -> float:
    return 0.5 + 0.3 / rank + 0.02 * (MAX_TURNS + 1 - turn)
