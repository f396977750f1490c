"""Shopify's products JSON, from the Admin API or a storefront, read as the rows of its CSV."""

from collections.abc import Iterator
from typing import Any

from tools.catalog.readers.formats import shopify
from tools.catalog.readers.table import Format, Listing, Record, Table, table_of_records
from tools.catalog.readers.values import objects_in, slug_of, text_of
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop


def recognises(table: Table) -> bool:
    return table.has("handle") and table.has("variants") and table.has("body_html", "vendor")


def read(table: Table, shop: Shop, report: ImportReport) -> Iterator[Listing]:
    rows = (Record(line, row) for line, product in table.records for row in _rows(product))
    return shopify.read(table_of_records(table.container, rows), shop, report)


def _rows(product: dict[str, Any]) -> Iterator[dict[str, Any]]:
    head = {
        "Handle": product.get("handle"),
        "Title": product.get("title"),
        "Description": product.get("body_html"),
        "Vendor": product.get("vendor"),
        "Type": product.get("product_type"),
        "Tags": product.get("tags"),
        "Status": product.get("status"),
        "Published": bool(product.get("published_at", True)),
        "Image Src": product.get("image") or product.get("images"),
    }
    for number, option in zip(shopify.OPTION_NUMBERS, objects_in(product.get("options")), strict=False):
        head[f"Option{number} name"] = option.get("name")
    yield head
    images = {text_of(image.get("id")): image for image in objects_in(product.get("images")) if "id" in image}
    for variant in objects_in(product.get("variants")):
        yield {
            "Handle": product.get("handle") or slug_of(text_of(product.get("title"))),
            "Variant ID": variant.get("id"),
            "SKU": variant.get("sku"),
            "Barcode": variant.get("barcode"),
            "Price": variant.get("price"),
            "Compare-at price": variant.get("compare_at_price"),
            "Inventory quantity": _stock(variant),
            "Variant Image": variant.get("featured_image") or images.get(text_of(variant.get("image_id"))),
            **{f"Option{number} value": variant.get(f"option{number}") for number in shopify.OPTION_NUMBERS},
        }


def _stock(variant: dict[str, Any]) -> Any:
    """A storefront says whether a variant is available; the Admin API gives the count and the rules."""
    if "available" in variant:
        return variant["available"]
    counted = variant.get("inventory_management", True) and variant.get("inventory_policy") != "continue"
    return variant.get("inventory_quantity") if counted else None


FORMAT = Format("Shopify", {}, recognises, read)
