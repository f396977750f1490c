"""Putting a product together from its rows: the part that all tabular formats share."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from tools.catalog.product import Product, Variant
from tools.catalog.readers.markup import plain, prose_of
from tools.catalog.readers.offers import Offers
from tools.catalog.readers.sheet import Sheet
from tools.catalog.readers.table import Listing, Record, key_of
from tools.catalog.readers.values import (
    BadRow,
    count_of,
    flag_of,
    link_of,
    rating_of,
    structure_of,
    text_of,
    texts_of,
)

_UNPUBLISHED = frozenset(
    {"draft", "archived", "unlisted", "unpublished", "inactive", "disabled", "hidden", "private", "pending",
     "deleted", "trash", "offline", "notvisible", "notvisibleindividually"}
)  # fmt: skip
_NO_CATEGORY = frozenset({"uncategorized", "uncategorised", "defaultcategory"})


def grouped(rows: Iterable[Record], key: Callable[[Record], str]) -> dict[str, list[Record]]:
    groups: dict[str, list[Record]] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return groups


def is_published(sheet: Sheet, row: Record) -> bool:
    """Any of the columns that speak of it can withdraw a product."""
    texts = map(text_of, sheet.cells(row, "published").values())
    return not any(flag_of(text) is False or key_of(text) in _UNPUBLISHED for text in texts)


def distinct_variants(sheet: Sheet, variants: Iterable[tuple[Record, Variant]]) -> list[Variant]:
    kept: dict[object, Variant] = {}
    for row, variant in variants:
        if kept.setdefault((variant.sku, *variant.options.items()), variant) is not variant:
            sheet.report.skip(row.line, "duplicate: an earlier row has the same id, SKU and options")
    return list(kept.values())


def category_path(value: Any) -> list[str]:
    """From `Home > Kitchen`, `Home | Kitchen` or a list. A bare number is some taxonomy's id, not a name."""
    value = structure_of(value)
    items = value if isinstance(value, list) else [value]
    names = texts_of([item.get("name") if isinstance(item, dict) else item for item in items])
    parts = (part.strip() for name in names for part in re.split(r"[>|»›]| / ", plain(name)))
    return [part for part in parts if part and not part.isdigit() and key_of(part) not in _NO_CATEGORY]


def main_path(paths: list[list[str]]) -> tuple[list[str], dict[str, str]]:
    """The deepest of a product's category paths, and a detail that keeps the others searchable."""
    main = max(paths, key=len, default=[])
    others = dict.fromkeys(path[-1] for path in paths if path and path[-1] not in main)
    return main, {"Also in": ", ".join(others)} if others else {}


def listing_of(
    sheet: Sheet,
    offers: Offers,
    rows: list[Record],
    *,
    product_id: str,
    variants: list[Variant],
    categories: list[str],
    details: dict[str, str],
) -> Listing:
    """The first row describes the product. Without `variants`, it is also the one offer."""
    head = rows[0]
    title = sheet.text(head, "title")
    if not title:
        raise BadRow("no title")
    if not product_id:
        raise BadRow("no id")
    if not is_published(sheet, head):
        raise BadRow("not published")
    on_offer = variants or [offers.variant(head, {})]
    description, bullets = _prose(sheet, head)
    images = (link_of(structure_of(cell)) for row in rows for cell in sheet.cells(row, "image").values())
    product = Product(
        id=product_id,
        title=title,
        brand=sheet.text(head, "brand") or None,
        sku=on_offer[0].sku if len(on_offer) == 1 else _own_sku(sheet, head, variants),
        categories=categories,
        bullets=bullets,
        description=description,
        details=details,
        price=min((offer.price for offer in on_offer if offer.price is not None), default=None),
        currency=offers.currency(rows[-1]) or offers.currency(head),
        available=any(offer.available for offer in on_offer),
        rating=rating_of(sheet.value(head, "rating")),
        rating_count=count_of(sheet.value(head, "rating_count")),
        url=link_of(sheet.value(head, "url")),
        image=next(filter(None, images), None)
        or next((offer.image for offer in on_offer if offer.image), None),
        # Only a variant can carry the price before a sale.
        variants=on_offer if variants or on_offer[0].regular_price else [],
    )
    return Listing(head.line, product, sheet.code(head, "slug"))


def _own_sku(sheet: Sheet, head: Record, variants: list[Variant]) -> str | None:
    sku = sheet.code(head, "sku")
    return sku if sku and all(variant.sku != sku for variant in variants) else None


def _prose(sheet: Sheet, row: Record) -> tuple[str, list[str]]:
    bullets: list[str] = []
    for text in _texts(sheet, row, "bullets"):
        prose = prose_of(text)
        bullets += [
            part.strip() for line in prose.text.splitlines() for part in line.split("|")
        ] + prose.bullets
    descriptions = [prose_of(text) for text in _texts(sheet, row, "description")]
    bullets += [bullet for prose in descriptions for bullet in prose.bullets]
    paragraphs = dict.fromkeys(prose.text for prose in descriptions if prose.text)
    return "\n".join(paragraphs), list(dict.fromkeys(filter(None, bullets)))


def _texts(sheet: Sheet, row: Record, role: str) -> list[str]:
    return [text for cell in sheet.cells(row, role).values() for text in texts_of(structure_of(cell))]
