"""The typed commands that the regex parser, Gemini and the page's buttons all emit."""

from typing import Annotated, Literal

from pydantic import Field

from tools.challenge import Attribute
from tools.wishes import Budget, Frozen, Slot, SortOrder, Span

Intent = Literal["buying", "browsing", "override", "decline", "navigate", "question", "chat"]
"""`navigate` steers the list (page, sort, more like); `question` asks about or compares shown products."""


class Spoken(Frozen):
    span: Span | None = None
    """The words that said this. They are not searched, unless they name a wanted value other than a price."""


class Want(Spoken):
    type: Literal["want"] = "want"
    slot: Slot
    value: str
    firm: bool = True
    budget: Budget | None = None
    replaces: bool = False
    """It takes the place of the slot's earlier values ("make that blue") and does not join them."""


class Avoid(Spoken):
    type: Literal["avoid"] = "avoid"
    slot: Slot
    value: str
    firm: bool = True


class Retract(Spoken):
    """Takes back one wish, the words of `value` wherever they were said, or a whole slot.

    With none of the three it marks a change of mind that names nothing, and retracts nothing.
    """

    type: Literal["retract"] = "retract"
    wish_id: str | None = None
    slot: Slot | None = None
    value: str | None = None


class StartOver(Spoken):
    type: Literal["start_over"] = "start_over"


class Decline(Spoken):
    """No preference. Without an attribute, it answers the question just asked."""

    type: Literal["decline"] = "decline"
    attribute: Attribute | None = None


class Reject(Spoken):
    """Not these products. Without ids it means the latest list, which turns the page."""

    type: Literal["reject"] = "reject"
    product_ids: tuple[str, ...] = ()


class MoreLike(Spoken):
    type: Literal["more_like"] = "more_like"
    product_id: str | None = None


class Sort(Spoken):
    type: Literal["sort"] = "sort"
    order: SortOrder


class ShowCount(Spoken):
    type: Literal["show_count"] = "show_count"
    count: int = Field(ge=1)


class AskAbout(Spoken):
    """`topic` is the shopper's words for what they want to know; empty when they only point at the product.

    No id means that the reference fitted nothing on the list.
    """

    type: Literal["ask_about"] = "ask_about"
    product_ids: tuple[str, ...] = ()
    topic: str = ""


class Compare(Spoken):
    type: Literal["compare"] = "compare"
    product_ids: tuple[str, ...] = ()


class SmallTalk(Spoken):
    type: Literal["small_talk"] = "small_talk"
    topic: Literal["greeting", "thanks", "goodbye", "help", "service", "other"]


class Aside(Spoken):
    """Words that say nothing about the product, such as the reason for a change of mind."""

    type: Literal["aside"] = "aside"


Command = Annotated[
    Want
    | Avoid
    | Retract
    | StartOver
    | Decline
    | Reject
    | MoreLike
    | Sort
    | ShowCount
    | AskAbout
    | Compare
    | SmallTalk
    | Aside,
    Field(discriminator="type"),
]
