"""The link that puts one variant in the shop's basket."""

from urllib.parse import quote

from tools.catalog.product import Product, Variant
from tools.catalog.shop import Shop
from tools.owner.links import fields_in


def cart_url(shop: Shop, product: Product, variant: Variant) -> str | None:
    """None without a template, or where the export lacks a value that it needs. Stock is not checked."""
    template = shop.cart_url_template
    if template is None or missing_fields(template, product, variant):
        return None
    values = _values(product, variant)
    return template.format_map({name: quote(value or "", safe="") for name, value in values.items()})


def missing_fields(template: str, product: Product, variant: Variant) -> list[str]:
    values = _values(product, variant)
    return [name for name in fields_in(template) if not values[name]]


def _values(product: Product, variant: Variant) -> dict[str, str | None]:
    # Among several variants, the product's own SKU would put the wrong one in the basket.
    sku = variant.sku or (product.sku if len(product.variants) < 2 else None)
    return {"id": product.id, "sku": sku, "variant_id": variant.id}
