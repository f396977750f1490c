"""What a shopper wants, in the terms that the tools search by."""

from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict

from tools.language.units import SUITS

Slot = Literal[
    "category", "gender", "color", "material", "style", "brand", "use_case", "budget", "size", "feature"
]
"""The slots that replies and prompts name. A wish about any other attribute is a `feature` to them."""
Topic = Literal[
    "category", "material", "color", "size", "style", "brand", "budget", "feature", "use_case", "other"
]
"""What a question may be about, in the `attribute` of a reply."""
TOPICS: tuple[Topic, ...] = get_args(Topic)
SortOrder = Literal["price_low", "price_high", "rating", "popularity"]
Order = SortOrder | Literal["least", "most"]
"""The last two are by a measure, such as the weight."""
Origin = Literal["said", "reworded", "inferred"]
"""A wish is in the shopper's words, or in a model's words for the same, or a model took it to be meant."""
Span = tuple[int, int]
"""Start and end offsets in a message."""

_RELEASED: dict[str, Slot] = {slot: slot for slot in get_args(Slot)}


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Range(Frozen):
    """`low` and `high` are inclusive limits, which filter. `around` only ranks."""

    low: float | None = None
    high: float | None = None
    around: float | None = None


class Amount(Range):
    """A range of any quantity but the price."""

    unit: str | None = None
    labels: tuple[str, ...] = ()
    """What it is an amount of: "width", "protein", "drawer"."""
    sides: tuple[float, ...] = ()
    """The further numbers of "160 by 200"."""
    ends_only: bool = False
    """It is `low` or `high`, and nothing between."""


class Constraint(Frozen):
    """Several wanted values of one slot are alternatives: black or navy.

    `slot` is the name of an attribute in the shop's schema. `category` is the kind of product, and
    `feature` is whatever only a listing's own words can bear out. `value` is a department for gender, a
    canonical size for size, the catalog's spelling for brand, and otherwise the shopper's words.
    """

    slot: str
    value: str
    firm: bool = True
    """A firm wish filters. A soft one ("ideally", "warm", or a model's guess) only ranks."""
    hedged: bool = False
    """It is soft only for an "if possible". Where some products meet it, they alone are the matches."""
    budget: Range | None = None
    amount: Amount | None = None
    personal: bool = False
    """It is true of the shopper or the present, as an allergy is, and so outlasts the search."""
    free_from: bool = False
    """The listing must declare that the thing is absent. Silence is not enough."""
    described: bool = False
    """The value is a requirement, such as "cleans itself", which a listing may bear out in other words."""
    origin: Origin = "said"

    @property
    def range(self) -> Range | None:
        return self.budget or self.amount


class Wish(Constraint):
    id: str
    wanted: bool = True
    turn: int
    """The turn it was said in, from 1."""
    span: Span | None = None


def is_an_age(wish: Constraint) -> bool:
    """Whether it is the age of the child that the product is for."""
    return wish.amount is not None and wish.amount.labels == (SUITS,)


def released_slot(slot: str) -> Slot:
    return _RELEASED.get(slot, "feature")
