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
    reviews_in,
    structure_of,
    text_of,
    texts_of,
)

_UNPUBLISHED = frozenset(
    {"draft", "archived", "unlisted", "unpublished", "inactive", "disabled", "hidden", "private", "pending",
     "deleted", "trash", "offline", "notvisible", "notvisibleindividually"}
)  # fmt: skip
# What is left of a list's line breaks when it is copied from a page.
_WIDE_GAP = re.compile(r"\s{3,}")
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


def _main_and_other_paths(paths: list[list[str]]) -> tuple[list[str], list[list[str]]]:
    """The deepest of a product's category paths, and the others that are not just the start of one."""
    distinct = dict.fromkeys(tuple(path) for path in paths if path)
    starts = {path[:depth] for path in distinct for depth in range(1, len(path))}
    main = max(distinct, key=len, default=())
    return list(main), [list(path) for path in distinct if path != main and path not in starts]


def listing_of(
    sheet: Sheet,
    offers: Offers,
    rows: list[Record],
    *,
    product_id: str,
    variants: list[Variant],
    paths: list[list[str]],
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
    categories, other_categories = _main_and_other_paths(paths)
    also_in = ", ".join(dict.fromkeys(path[-1] for path in other_categories if path[-1] not in categories))
    varying = {name for variant in variants for name in variant.options}
    rating, rating_count = _rating(sheet, head)
    images = (link_of(structure_of(cell)) for row in rows for cell in sheet.cells(row, "image").values())
    product = Product(
        id=product_id,
        title=title,
        brand=sheet.text(head, "brand") or None,
        sku=on_offer[0].sku if len(on_offer) == 1 else _own_sku(sheet, head, variants),
        barcode=on_offer[0].barcode if len(on_offer) == 1 else _own_barcode(offers, head, variants),
        categories=categories,
        other_categories=other_categories,
        bullets=bullets,
        description=description,
        details=details | ({"Also in": also_in} if also_in else {}),
        flags={label: yes for label, yes in sheet.flags(head).items() if label not in varying},
        price=min((offer.price for offer in on_offer if offer.price is not None), default=None),
        currency=offers.currency(rows[-1]) or offers.currency(head),
        available=any(offer.available for offer in on_offer),
        rating=rating,
        rating_count=rating_count,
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


def _own_barcode(offers: Offers, head: Record, variants: list[Variant]) -> str | None:
    barcode = offers.barcode(head)
    return barcode if all(variant.barcode != barcode for variant in variants) else None


def _rating(sheet: Sheet, row: Record) -> tuple[float | None, int | None]:
    rating, count = rating_of(sheet.value(row, "rating")), count_of(sheet.value(row, "rating_count"))
    if count is None:
        count = reviews_in(sheet.code(row, "rating_count")) or reviews_in(sheet.code(row, "rating"))
    # Exports write 0 for a product that nobody has rated.
    return (rating if rating or count else None), count


def _prose(sheet: Sheet, row: Record) -> tuple[str, list[str]]:
    bullets: list[str] = []
    for text in _texts(sheet, row, "bullets"):
        prose = prose_of(text if "<" in text else _WIDE_GAP.sub("\n", text))
        bullets += [
            part.strip() for line in prose.text.splitlines() for part in line.split("|")
        ] + prose.bullets
    descriptions = [prose_of(text) for text in _texts(sheet, row, "description")]
    bullets += [bullet for prose in descriptions for bullet in prose.bullets]
    paragraphs = dict.fromkeys(prose.text for prose in descriptions if prose.text)
    return "\n".join(paragraphs), list(dict.fromkeys(filter(None, bullets)))


def _texts(sheet: Sheet, row: Record, role: str) -> list[str]:
    return [text for cell in sheet.cells(row, role).values() for text in texts_of(structure_of(cell))]
