"""A product as every reader delivers it and the index stores it."""

from typing import Any

from pydantic import BaseModel, Field

from tools.catalog.card import Card, card_of_row


class Variant(BaseModel):
    """One thing that can be bought. `price` is what it costs now; `regular_price` is set during a sale."""

    id: str | None = None
    """The shop system's own id, where the export has one."""
    sku: str | None = None
    barcode: str | None = None
    options: dict[str, str] = Field(default_factory=dict)
    price: float | None = None
    regular_price: float | None = None
    available: bool = True
    image: str | None = None


class Product(BaseModel):
    """All text is plain text. With variants, `price` is their lowest and `available` is true if any is."""

    id: str
    title: str
    brand: str | None = None
    sku: str | None = None
    barcode: str | None = None
    """An EAN, GTIN, UPC or ISBN, as the file writes it."""
    variant_id: str | None = None
    """Without variants: the id by which the shop system's basket knows it."""
    categories: list[str] = Field(default_factory=list)
    """One path, from the widest category to the narrowest."""
    other_categories: list[list[str]] = Field(default_factory=list)
    """The further paths of a product that is listed under several."""
    bullets: list[str] = Field(default_factory=list)
    description: str = ""
    details: dict[str, str] = Field(default_factory=dict)
    flags: dict[str, bool] = Field(default_factory=dict)
    """The yes/no columns, by label. A yes is also among the details; a no is only here."""
    price: float | None = None
    currency: str | None = None
    available: bool = True
    rating: float | None = None
    rating_count: int | None = None
    url: str | None = None
    image: str | None = None
    variants: list[Variant] = Field(default_factory=list)
    raw_card: Card | None = Field(default=None, exclude=True)
    """Set by readers of the challenge's row format, whose card comes from the row before any cleaning."""

    def offers(self) -> list[Variant]:
        """The variants, or the product itself as its only one."""
        return self.variants or [
            Variant(
                id=self.variant_id,
                sku=self.sku,
                barcode=self.barcode,
                price=self.price,
                available=self.available,
            )
        ]

    def card(self) -> Card:
        return self.raw_card or card_of_row(self.as_row())

    def as_row(self) -> dict[str, Any]:
        """The product in the challenge's row format."""
        return {
            "parent_asin": self.id,
            "title": self.title,
            "features": self.bullets,
            "description": [self.description] if self.description else [],
            "price": self.price,
            "categories": self.categories,
            "details": self.details,
            "average_rating": self.rating,
            "rating_number": self.rating_count,
            "store": self.brand,
        }
