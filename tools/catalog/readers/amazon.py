"""The challenge's rows, which are those of Amazon Reviews 2023."""

from typing import Any

from pydantic_core import from_json

from tools.catalog.card import card_of_row
from tools.catalog.product import Product, Variant
from tools.catalog.readers.values import BadRow, link_of, number_of, price_of, text_of, texts_of


def product_of_row(row: dict[str, Any]) -> Product:
    id_ = text_of(row.get("parent_asin"))
    if not id_:
        raise BadRow("no parent_asin")
    variants = [_variant(item) for item in row.get("variants") or () if isinstance(item, dict)]
    prices = [variant.price for variant in variants if variant.price is not None]
    count = number_of(row.get("rating_number"))
    return Product(
        id=id_,
        title=text_of(row.get("title")) or f"Product {id_}",
        brand=text_of(row.get("store")) or None,
        sku=text_of(row.get("sku")) or None,
        categories=texts_of(row.get("categories")),
        bullets=texts_of(row.get("features")),
        description="\n".join(texts_of(row.get("description"))),
        details=_details(row.get("details")),
        price=min(prices) if prices else price_of(row.get("price")),
        currency=text_of(row.get("currency")) or "USD",
        available=not variants or any(variant.available for variant in variants),
        rating=number_of(row.get("average_rating")),
        rating_count=None if count is None else int(count),
        url=link_of(row.get("url")),
        image=link_of(row.get("image")),
        variants=variants,
        raw_card=card_of_row(row),
    )


def _details(details: Any) -> dict[str, str]:
    if isinstance(details, str) and details.startswith("{"):
        details = from_json(details)
    if not isinstance(details, dict):
        return {}
    return {key: text for key, value in details.items() if (text := text_of(value))}


def _variant(item: dict[str, Any]) -> Variant:
    return Variant(
        sku=text_of(item.get("sku")) or None,
        options=_details(item.get("options")),
        price=price_of(item.get("price")),
        regular_price=price_of(item.get("regular_price")),
        available=item.get("available") is not False,
    )
