"""The challenge's rows, which are those of Amazon Reviews 2023. Streamed, since the catalog is large."""

from collections.abc import Iterator
from typing import Any

from tools.catalog.card import card_of_row
from tools.catalog.full_width import narrowed
from tools.catalog.product import Product, Variant
from tools.catalog.readers.column_uses import use_in_roles
from tools.catalog.readers.markup import plain
from tools.catalog.readers.prices import amount_of, currency_in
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
from tools.catalog.report import ColumnUse, ImportReport
from tools.catalog.shop import Shop
from tools.errors import CatalogError

_NO_IDS = (dict, list, bool)
_OPTIONAL_FIELDS = frozenset(
    {"sku", "barcode", "available", "currency", "url", "image", "images", "variants"}
)
_ROLES = {
    "parent_asin": "id", "store": "brand", "categories": "category", "features": "bullets",
    "average_rating": "rating", "rating_number": "rating_count", "available": "stock", "images": "image",
    **{name: name for name in ("title", "description", "details", "price", "currency", "sku", "barcode")},
    **{name: name for name in ("url", "image", "variants")},
}  # fmt: skip


def recognises(table: Table) -> bool:
    return "parent_asin" in table.headings and table.container in ("JSON Lines", "JSON", "Parquet")


def read(table: Table, shop: Shop, report: ImportReport) -> Iterator[Listing]:
    if "user_id" in table.headings:
        raise CatalogError("this file holds reviews. The products are in the data set's meta_ file.")
    report.columns = [_use(heading) for heading in table.headings]
    for line, row in table.records:
        try:
            yield Listing(line, _product(row, shop))
        except BadRow as problem:
            report.skip(line, str(problem))


def _use(field: str) -> ColumnUse:
    if field in _ROLES:
        return use_in_roles(field, {_ROLES[field]: field})
    return ColumnUse(heading=field, use="not read", shown=False)


def _product(row: dict[str, Any], shop: Shop) -> Product:
    written_id, price = row.get("parent_asin"), row.get("price")
    product_id = "" if isinstance(written_id, _NO_IDS) else text_of(written_id)
    if not product_id:
        raise BadRow("no id (parent_asin)")
    product = Product(
        id=product_id,
        # A row without a title can still be what a shopper describes.
        title=_text(row.get("title")) or f"Product {product_id}",
        brand=_text(row.get("store")) or None,
        categories=_texts(row.get("categories")),
        bullets=_texts(row.get("features")),
        description="\n".join(_texts(row.get("description"))),
        details=_named_texts(row.get("details")),
        price=None if price is None else amount_of(price, shop.decimal_mark),
        currency=shop.currency or "USD",
        rating=rating_of(row.get("average_rating")),
        rating_count=count_of(row.get("rating_number")),
        variants=[],
        raw_card=card_of_row(row),
    )
    if not _OPTIONAL_FIELDS.isdisjoint(row):
        _add_optional_fields(product, row)
    return product


def _add_optional_fields(product: Product, row: dict[str, Any]) -> None:
    product.sku = text_of(row.get("sku")) or None
    product.barcode = text_of(row.get("barcode")) or None
    product.currency = currency_in(text_of(row.get("currency")), product.currency) or product.currency
    product.url = link_of(row.get("url"))
    product.image = link_of(row.get("image")) or _main_image(row.get("images"))
    product.variants = [_variant(item) for item in objects_in(row.get("variants"))]
    prices = (variant.price for variant in product.variants if variant.price is not None)
    product.price = min(prices, default=product.price)
    product.available = flag_of(text_of(row.get("available"))) is not False
    product.available = any(offer.available for offer in product.offers())


def _variant(item: dict[str, Any]) -> Variant:
    return Variant(
        id=text_of(item.get("id")) or None,
        sku=text_of(item.get("sku")) or None,
        barcode=text_of(item.get("barcode")) or None,
        options=_named_texts(item.get("options")),
        price=amount_of(item.get("price")),
        regular_price=amount_of(item.get("regular_price")),
        available=flag_of(text_of(item.get("available"))) is not False,
        image=link_of(item.get("image")),
    )


def _text(value: Any) -> str:
    # Nearly every value is clean text, and is spared the calls.
    if type(value) is str and "<" not in value and ("&" not in value or ";" not in value):
        return value.strip()
    return plain(text_of(value))


def _texts(value: Any) -> list[str]:
    return [text for item in (value if isinstance(value, list) else [value]) if (text := _text(item))]


def _named_texts(value: Any) -> dict[str, str]:
    fields = structure_of(value)
    if not isinstance(fields, dict):
        return {"Details": text} if (text := _text(fields)) else {}
    return {narrowed(str(name)): text for name, item in fields.items() if (text := _text(item))}


def _main_image(images: Any) -> str | None:
    main = [image for image in objects_in(images) if image.get("variant") == "MAIN"]
    return link_of(main or images)


FORMAT = Format("Amazon", {}, recognises, read)
