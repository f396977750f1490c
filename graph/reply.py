"""A reply, the same from `ask --json`, HTTP and MCP."""

from typing import Literal

from pydantic import Field

from tools.wishes import Frozen, Slot, Topic

ReplyKind = Literal["results", "no_match", "answer", "comparison", "chat"]
Router = Literal["gemini", "regex"]
Gap = Literal["not_sold", "none_fit", "sold_out", "not_understood", "unanswered"]
"""Why a shopper did not get what they asked for."""


class ShownVariant(Frozen):
    sku: str | None
    options: dict[str, str]
    id: str | None = None
    """The shop system's own id, where the export has one."""


class ShownProduct(Frozen):
    id: str
    title: str
    brand: str | None
    price: float | None
    currency: str | None
    categories: list[str]
    rating: float | None
    rating_count: int | None
    url: str | None
    image: str | None
    available: bool
    variant: ShownVariant | None
    meets_all: bool
    why: list[str]
    product_kind: str | None = None
    regular_price: float | None = None
    attributes: dict[str, str] = Field(default_factory=dict)
    """What the listing states for each measure or column that was asked about."""
    options: dict[str, list[str]] = Field(default_factory=dict)
    """The values that fit, of each option that the shopper has still to choose."""
    lacks: list[str] = Field(default_factory=list)
    not_stated: list[str] = Field(default_factory=list)
    cart_url: str | None = None
    """Puts it in the shop's basket. None while an option has still to be chosen."""


class Purchase(Frozen):
    """The variant that the shopper has decided on."""

    product_id: str
    sku: str | None
    variant_id: str | None
    cart_url: str | None


class ComparisonRow(Frozen):
    attribute: str
    values: list[str | None]
    """One for each product; null where its listing does not say."""


class Comparison(Frozen):
    product_ids: list[str]
    rows: list[ComparisonRow]


class Question(Frozen):
    attribute: Topic
    text: str
    options: list[str]
    name: str | None = None
    """The attribute's name in the shop's schema."""


class Group(Frozen):
    """One of several things that were asked for at once."""

    name: str
    total: int
    product_ids: list[str]


class Understood(Frozen):
    id: str
    slot: Slot
    value: str
    wanted: bool
    filters: bool = True
    inferred: bool = False
    """The shopper did not say it: a model took it to be meant."""
    name: str | None = None
    """The attribute's name in the shop's schema."""


class Usage(Frozen):
    prompt_tokens: int = 0
    completion_tokens: int = 0


class Reply(Frozen):
    session_id: str
    turn: int
    kind: ReplyKind
    message: str
    router: Router
    total: int
    products: list[ShownProduct]
    comparison: Comparison | None
    question: Question | None
    understood: list[Understood]
    usage: Usage
    groups: list[Group] = Field(default_factory=list)
    link: str | None = None
    """Where the shop says more, beside one of its own answers."""
    purchase: Purchase | None = None
    gap: Gap | None = None
