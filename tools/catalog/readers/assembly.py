"""Putting a product together from its rows: the part that all tabular formats share."""

import itertools
import re
from collections.abc import Callable, Iterable
from itertools import chain, compress, count
from math import prod

from tools.catalog.product import Product, Variant
from tools.catalog.readers.categories import main_and_other_paths
from tools.catalog.readers.details import label_of
from tools.catalog.readers.markup import prose_of
from tools.catalog.readers.offers import Offers
from tools.catalog.readers.sheet import NOT_PUBLISHED, Sheet
from tools.catalog.readers.table import HeadingsByRole, Listing, Record, key_of
from tools.catalog.readers.values import (
    BadRow,
    count_of,
    flag_of,
    link_of,
    rating_of,
    reviews_in,
    slug_of,
    structure_of,
    text_of,
    texts_of,
)

_UNPUBLISHED = frozenset(
    {"draft", "archived", "unlisted", "unpublished", "inactive", "disabled", "hidden", "private", "pending",
     "deleted", "trash", "offline", "notvisible", "notvisibleindividually", "invisible"}
)  # fmt: skip
# What is left of a list's line breaks when it is copied from a page.
_WIDE_GAP = re.compile(r"\s{3,}")
MAX_COMBINATIONS = 500
OPTION_NUMBERS = range(1, 7)


def grouped(rows: Iterable[Record], key: Callable[[Record], str]) -> dict[str, list[Record]]:
    groups: dict[str, list[Record]] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return groups


def runs(sheet: Sheet, is_head: Callable[[Record], bool]) -> list[list[Record]]:
    """For exports in which nothing but its place ties a row to the product above it."""
    families: list[list[Record]] = []
    for row in sheet.rows:
        if is_head(row):
            families.append([row])
        elif families:
            families[-1].append(row)
        else:
            sheet.report.skip(row.line, "no product's row stands above it")
    return families


def is_published(sheet: Sheet, row: Record) -> bool:
    """Any of the columns that speak of it can withdraw a product."""
    if any(flag_of(text_of(cell)) for cell in sheet.cells(row, "hidden").values()):
        return False
    return not any(
        withdraws(heading, text_of(cell)) for heading, cell in sheet.cells(row, "published").items()
    )


def withdraws(heading: str, text: str) -> bool:
    # Elsewhere, "None" is a blank that a data tool wrote, and "unavailable" speaks of stock.
    nowhere = "visib" in heading.casefold() and key_of(text) in ("none", "nowhere", "unavailable")
    return nowhere or flag_of(text) is False or key_of(text) in _UNPUBLISHED


def published_rows(sheet: Sheet, rows: list[Record]) -> list[Record]:
    """Those of a product's rows that are on offer. Without any, the product is not."""
    verdicts = [is_published(sheet, row) for row in rows]
    if rows and not any(verdicts):
        raise BadRow(NOT_PUBLISHED)
    for row, published in zip(rows, verdicts, strict=True):
        if not published:
            sheet.report.skip(row.line, NOT_PUBLISHED)
    return list(compress(rows, verdicts))


def distinct_variants(sheet: Sheet, variants: Iterable[tuple[Record, Variant]]) -> list[Variant]:
    kept: dict[object, Variant] = {}
    for row, variant in variants:
        if kept.setdefault((variant.sku, *variant.options.items()), variant) is not variant:
            sheet.report.skip(row.line, "duplicate: an earlier row has the same id, SKU and options")
    return list(kept.values())


def combinations(choices: dict[str, list[str]], limit: int = MAX_COMBINATIONS) -> list[dict[str, str]]:
    """Every way to pick one value of each option; none if there are no options, or too many ways."""
    choices = {name: values for name, values in choices.items() if values}
    if not choices or prod(map(len, choices.values())) > limit:
        return []
    return [dict(zip(choices, values, strict=True)) for values in itertools.product(*choices.values())]


def choice_details(choices: dict[str, list[str]]) -> dict[str, str]:
    """Options with too many combinations to be variants can still be searched and seen."""
    return {name: ", ".join(values) for name, values in choices.items() if values}


def numbered_options(sheet: Sheet, row: Record, head: Record) -> dict[str, str]:
    """From the columns of `option_columns`. The row that heads a product may be the only one with names."""
    options = {}
    for number in OPTION_NUMBERS:
        if value := sheet.text(row, f"option{number}_value"):
            name = sheet.text(row, f"option{number}_name") or sheet.text(head, f"option{number}_name")
            options[label_of(name or f"Option {number}")] = value
    return options


def option_columns(names: tuple[str, ...], values: tuple[str, ...]) -> HeadingsByRole:
    """The roles for options in numbered pairs of columns. In the headings, `{}` stands for the number."""
    return {
        f"option{number}_{part}": tuple(heading.format(number) for heading in headings)
        for number in OPTION_NUMBERS
        for part, headings in (("name", names), ("value", values))
    }


def id_of(sheet: Sheet, row: Record) -> str:
    return sheet.identifier(row, "id") or sheet.code(row, "sku") or slug_of(sheet.text(row, "title"))


def unused_id(taken: set[str], *candidates: str) -> str:
    """For exports that have no ids, and in which two products may share an SKU or a title."""
    stated = list(filter(None, candidates)) or [""]
    numbered = (f"{stated[-1]}~{number}" for number in count(2))
    chosen = next(name for name in chain(stated, numbered) if name not in taken)
    taken.update(filter(None, [chosen]))
    return chosen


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
        raise BadRow(NOT_PUBLISHED)
    on_offer = variants or [offers.variant(head, {})]
    description, bullets = _prose(sheet, head)
    categories, other_categories = main_and_other_paths(paths)
    also_in = ", ".join(dict.fromkeys(path[-1] for path in other_categories if path[-1] not in categories))
    varying = {name for variant in variants for name in variant.options}
    rating, rating_count = _rating(sheet, head)
    images = (link_of(structure_of(cell)) for row in rows for cell in sheet.cells(row, "image").values())
    product = Product(
        id=product_id,
        title=title,
        brand=sheet.text(head, "brand") or details.get("Brand") or None,
        sku=on_offer[0].sku if len(on_offer) == 1 else _own_sku(sheet, head, variants),
        barcode=on_offer[0].barcode if len(on_offer) == 1 else _own_barcode(offers, head, variants),
        variant_id=None if variants else on_offer[0].id,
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
    rating, reviews = rating_of(sheet.value(row, "rating")), count_of(sheet.value(row, "rating_count"))
    if reviews is None:
        reviews = reviews_in(sheet.code(row, "rating_count")) or reviews_in(sheet.code(row, "rating"))
    # Exports write 0 for a product that nobody has rated.
    return (rating if rating or reviews else None), reviews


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
