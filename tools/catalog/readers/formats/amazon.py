"""The challenge's rows, which are those of Amazon Reviews 2023. Streamed: the scored start-up runs this."""

from collections.abc import Iterator
from typing import Any

from tools.catalog.card import card_of_row
from tools.catalog.product import Product, Variant
from tools.catalog.readers.markup import plain
from tools.catalog.readers.prices import amount_of
from tools.catalog.readers.table import Format, Listing, Table
from tools.catalog.readers.values import (
    BadRow,
    count_of,
    flag_of,
    link_of,
    objects_in,
    rating_of,
    structure_of,
    text_of,
)
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop


def recognises(table: Table) -> bool:
    return "parent_asin" in table.headings and table.container in ("JSON Lines", "JSON", "Parquet")


def read(table: Table, shop: Shop, report: ImportReport) -> Iterator[Listing]:
    for line, row in table.records:
        try:
            yield Listing(line, _product(row, shop))
        except BadRow as problem:
            report.skip(line, str(problem))


def _product(row: dict[str, Any], shop: Shop) -> Product:
    product_id = row.get("parent_asin")
    product_id = "" if isinstance(product_id, dict | list | bool) else text_of(product_id)
    if not product_id:
        raise BadRow("no id (parent_asin)")
    variants = [_variant(item) for item in objects_in(row.get("variants"))]
    prices = [variant.price for variant in variants if variant.price is not None]
    return Product(
        id=product_id,
        # A row without a title can still be what a shopper describes.
        title=_text(row.get("title")) or f"Product {product_id}",
        brand=_text(row.get("store")) or None,
        sku=text_of(row.get("sku")) or None,
        categories=_texts(row.get("categories")),
        bullets=_texts(row.get("features")),
        description="\n".join(_texts(row.get("description"))),
        details=_named_texts(row.get("details")),
        price=min(prices) if prices else amount_of(row.get("price"), shop.decimal_mark),
        currency=text_of(row.get("currency")).upper() or shop.currency or "USD",
        available=not variants or any(variant.available for variant in variants),
        rating=rating_of(row.get("average_rating")),
        rating_count=count_of(row.get("rating_number")),
        url=link_of(row.get("url")),
        image=link_of(row.get("image")) or _main_image(row.get("images")),
        variants=variants,
        raw_card=card_of_row(row),
    )


def _variant(item: dict[str, Any]) -> Variant:
    return Variant(
        sku=text_of(item.get("sku")) or None,
        options=_named_texts(item.get("options")),
        price=amount_of(item.get("price")),
        regular_price=amount_of(item.get("regular_price")),
        available=flag_of(text_of(item.get("available"))) is not False,
        image=link_of(item.get("image")),
    )


def _text(value: Any) -> str:
    # Nearly every value is clean text, and is spared the calls.
    if type(value) is str and "<" not in value and "&" not in value:
        return value.strip()
    return plain(text_of(value))


def _texts(value: Any) -> list[str]:
    return list(filter(None, map(_text, value if isinstance(value, list) else [value])))


def _named_texts(value: Any) -> dict[str, str]:
    fields = structure_of(value)
    if not isinstance(fields, dict):
        return {"Details": text} if (text := _text(fields)) else {}
    return {str(name): text for name, item in fields.items() if (text := _text(item))}


def _main_image(images: Any) -> str | None:
    main = [image for image in objects_in(images) if image.get("variant") == "MAIN"]
    return link_of(main or images)


FORMAT = Format("Amazon", {}, recognises, read)
