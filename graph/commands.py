"""The typed commands that the regex parser, Gemini and the page's buttons all emit."""

from typing import Annotated, Literal

from pydantic import Field

from tools.wishes import Constraint, Frozen, Order, Span

Intent = Literal["buying", "browsing", "override", "decline", "navigate", "question", "chat"]
"""`navigate` steers the list (page, sort, more like); `question` asks about or compares shown products."""


class Spoken(Frozen):
    span: Span | None = None
    """The words that said this. They are not searched, unless they name a wanted value other than a price."""


class Want(Spoken, Constraint):
    type: Literal["want"] = "want"
    replaces: bool = False
    """It takes the place of the slot's earlier values ("make that blue") and does not join them."""


class Avoid(Spoken, Constraint):
    type: Literal["avoid"] = "avoid"


class Retract(Spoken):
    """Takes back one wish, the words of `value` wherever they were said, or a whole slot.

    With none of the three it marks a change of mind that names nothing, and retracts nothing.
    """

    type: Literal["retract"] = "retract"
    wish_id: str | None = None
    slot: str | None = None
    value: str | None = None


class StartOver(Spoken):
    """Begins the search for another thing. What is true of the shopper or the recipient stays."""

    type: Literal["start_over"] = "start_over"
    for_someone_else: bool = False
    """Then only an allergy stays."""
    is_implied: bool = False
    """Only the naming of another thing shows it. No words announce a change."""


class Thing(Spoken):
    """One of several things wanted at once. The commands up to the next `Thing` are about it alone."""

    type: Literal["thing"] = "thing"


class GoBack(Spoken):
    """Returns to the earlier search that `to` names, or else to the list before."""

    type: Literal["go_back"] = "go_back"
    to: str = ""
    undoes: bool = False


class Decline(Spoken):
    """No preference. Without an attribute, it answers the question just asked."""

    type: Literal["decline"] = "decline"
    attribute: str | None = None


class Reject(Spoken):
    """Not these products. Without ids it means the latest list, which turns the page."""

    type: Literal["reject"] = "reject"
    product_ids: tuple[str, ...] = ()


class MoreLike(Spoken):
    type: Literal["more_like"] = "more_like"
    product_id: str | None = None


class Sort(Spoken):
    type: Literal["sort"] = "sort"
    order: Order
    by: str | None = None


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


class Advise(Spoken):
    """Asks for a pick among these products. `topic` is the question."""

    type: Literal["advise"] = "advise"
    product_ids: tuple[str, ...] = ()
    topic: str = ""


class AskRange(Spoken):
    """Asks which values of a slot there are among the products that fit the search."""

    type: Literal["ask_range"] = "ask_range"
    slot: str


class Buy(Spoken):
    """`topic` may name a variant."""

    type: Literal["buy"] = "buy"
    product_ids: tuple[str, ...] = ()
    topic: str = ""


class AskShop(Spoken):
    """Asks what one of the owner's own answers tells, by its place in shop.toml."""

    type: Literal["ask_shop"] = "ask_shop"
    answer: int


class SmallTalk(Spoken):
    type: Literal["small_talk"] = "small_talk"
    topic: Literal["greeting", "thanks", "goodbye", "help", "service", "other", "complaint", "unclear", "nod"]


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
    | Advise
    | AskRange
    | Buy
    | AskShop
    | Thing
    | GoBack
    | SmallTalk
    | Aside,
    Field(discriminator="type"),
]
Asking = AskAbout | Compare | Advise | AskRange | Buy
"""These get an answer in place of a list."""
