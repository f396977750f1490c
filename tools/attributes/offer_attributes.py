"""The attributes that follow prices, stock and ratings. They are written again when only those change."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from tools.attributes.attribute_file import NO, YES, packed
from tools.attributes.shop_schema import IN_STOCK, ON_SALE, PRICE, RATING, Schema
from tools.catalog.columns import key
from tools.catalog.product import Product, Variant


def write_offer_attributes(products: Iterable[Product], path: Path) -> None:
    """`path` holds the other attributes of the same products."""
    choices: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    first_listed: dict[int, int] = {}
    originals: list[int] = []
    priced = rated = offer = 0
    with closing(sqlite3.connect(path)) as database, database:
        texts = database.execute("SELECT fingerprint, is_marked_down FROM texts ORDER BY product").fetchall()
        for number, (product, (text, is_marked_down)) in enumerate(zip(products, texts, strict=True)):
            offers = product.offers()
            for variant in offers:
                choices[ON_SALE, YES if is_marked_down or _is_reduced(variant) else NO].append(offer)
                choices[IN_STOCK, YES if variant.available else NO].append(offer)
                offer += 1
            figures = (product.rating, product.rating_count, [(o.price, o.available) for o in offers])
            originals.append(first_listed.setdefault(key(repr((text, figures))), number))
            priced += product.price is not None
            rated += product.rating is not None

        schema = Schema.model_validate_json(database.execute("SELECT content FROM schema").fetchone()[0])
        schema.attributes[PRICE].products, schema.attributes[RATING].products = priced, rated
        for slot in (ON_SALE, IN_STOCK):
            held = [
                (slot, value, packed(choices[slot, value])) for value in (YES, NO) if choices[slot, value]
            ]
            database.execute("DELETE FROM choices WHERE slot = ?", [slot])
            database.executemany("INSERT INTO choices VALUES (?, ?, ?)", held)
            schema.attributes[slot].products, schema.attributes[slot].distinct = len(texts), len(held)
        database.execute(
            "UPDATE schema SET content = ?, originals = ?", [schema.model_dump_json(), packed(originals)]
        )


def _is_reduced(variant: Variant) -> bool:
    return variant.price is not None and (variant.regular_price or 0) > variant.price
