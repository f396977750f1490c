"""The shop's schema: which attributes its products have, and of what type each is."""

from typing import Literal

from pydantic import BaseModel

AttributeType = Literal["choice", "yes/no", "quantity", "text"]

PRICE, RATING, REVIEWS, ON_SALE, IN_STOCK = "budget", "rating", "reviews", "on sale", "in stock"
AGE = "age"


class Attribute(BaseModel):
    name: str
    """In lower case. It is the `slot` of a wish about it."""
    label: str
    type: AttributeType
    products: int
    """How many state it."""
    source: Literal["standard", "column", "option", "text"]
    values: list[str] = []
    """The commonest of a choice."""
    distinct: int = 0
    unit: str | None = None
    unit_from: Literal["values", "heading", "listings", "shop.toml"] | None = None


class Schema(BaseModel):
    attributes: dict[str, Attribute]
    warnings: list[str] = []

    def of_type(self, wanted: AttributeType) -> list[Attribute]:
        return [attribute for attribute in self.attributes.values() if attribute.type == wanted]
