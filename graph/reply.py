"""A reply, the same from `ask --json`, HTTP and MCP."""

from typing import Literal

from tools.challenge import Attribute
from tools.wishes import Frozen, Slot

ReplyKind = Literal["results", "no_match", "answer", "comparison", "chat"]
Router = Literal["gemini", "regex"]


class ShownVariant(Frozen):
    sku: str | None
    options: dict[str, str]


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


class ComparisonRow(Frozen):
    attribute: str
    values: list[str | None]
    """One for each product; null where its listing does not say."""


class Comparison(Frozen):
    product_ids: list[str]
    rows: list[ComparisonRow]


class Question(Frozen):
    attribute: Attribute
    text: str
    options: list[str]


class Understood(Frozen):
    id: str
    slot: Slot
    value: str
    wanted: bool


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
