"""What the `answer` node hands to the reply."""

from typing import Literal

from pydantic import Field

from graph.reply import Comparison, Gap, Purchase, Question, ShownProduct
from tools.wishes import Frozen


class Answer(Frozen):
    kind: Literal["answer", "comparison", "chat"] = "answer"
    message: str
    products: list[ShownProduct] = Field(default_factory=list)
    """Those talked about."""
    comparison: Comparison | None = None
    total: int | None = None
    """How many products fit, if the answer counted them."""
    link: str | None = None
    purchase: Purchase | None = None
    gap: Gap | None = None
    question: Question | None = None
    """The choice that a purchase is waiting for."""
