"""Keeping out of a product's text the characters that could command a terminal."""

import re

from tools.catalog.product import Product

_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
CONTROLS = re.compile(rf"\x1b\[[\d;]*m|{_CHARACTER.pattern}")
"""A colour code goes whole."""


def remove_controls(product: Product) -> None:
    """Ids stay as they are, since shops and stored conversations know products by them."""
    if not _has_controls(product):
        return
    product.title = _text(product.title) or _text(f"Product {product.id}")
    product.brand = _optional(product.brand)
    product.sku, product.barcode = _optional(product.sku), _optional(product.barcode)
    product.categories = _texts(product.categories)
    product.other_categories = [_texts(path) for path in product.other_categories]
    product.bullets = _texts(product.bullets)
    product.description = _text(product.description)
    product.details = _named_texts(product.details)
    product.flags = {_text(label): answer for label, answer in product.flags.items()}
    for variant in product.variants:
        variant.sku, variant.barcode = _optional(variant.sku), _optional(variant.barcode)
        variant.options = _named_texts(variant.options)


def _has_controls(product: Product) -> bool:
    """One search, since nearly every product has none."""
    texts = [product.title, product.brand, product.sku, product.barcode, product.description]
    texts += [*product.categories, *product.bullets, *product.details, *product.details.values()]
    texts += [*product.flags, *(name for path in product.other_categories for name in path)]
    for variant in product.variants:
        texts += [variant.sku, variant.barcode, *variant.options, *variant.options.values()]
    return bool(_CHARACTER.search("".join(filter(None, texts))))


def _text(text: str) -> str:
    return CONTROLS.sub("", text).strip()


def _optional(text: str | None) -> str | None:
    return _text(text or "") or None


def _texts(texts: list[str]) -> list[str]:
    return list(filter(None, map(_text, texts)))


def _named_texts(texts: dict[str, str]) -> dict[str, str]:
    return {_text(name): text for name, written in texts.items() if (text := _text(written))}
