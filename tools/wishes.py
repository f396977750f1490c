"""What a shopper wants, in the terms that the tools search by."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

Slot = Literal[
    "category", "gender", "color", "material", "style", "brand", "use_case", "budget", "size", "feature"
]
SortOrder = Literal["price_low", "price_high", "rating", "popularity"]
Span = tuple[int, int]
"""Start and end offsets in a message."""


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Budget(Frozen):
    """`low` and `high` are inclusive limits, which filter. `around` only ranks."""

    low: float | None = None
    high: float | None = None
    around: float | None = None


class Wish(Frozen):
    """Several wanted values of one slot are alternatives: black or navy.

    `value` is a department for gender, a canonical size for size, the catalog's spelling for brand,
    and otherwise the shopper's words in lower case, with spelling corrected.
    """

    id: str
    slot: Slot
    value: str
    wanted: bool = True
    firm: bool = True
    """A firm wish may rule products out. A soft one ("ideally", or a model's guess) only ranks."""
    budget: Budget | None = None
    turn: int
    """The turn it was said in, from 1."""
    span: Span | None = None
