"""The facts that are compared across the whole catalog, as one array each."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import Any

import numpy as np
from xxhash import xxh3_64_intdigest

from tools.arrays import Mask, Numbers, Scores
from tools.catalog.card import CARD_SIZE, VALUE_KINDS, kind_of_value
from tools.catalog.product import Product
from tools.language.words import phrase

NO_VALUE = 0
"""The key of an empty place on a card, and the number of a missing name."""

_MOST_REVIEWS = 10**12
_PRODUCT = np.dtype(
    [
        ("rating", "f4"),
        ("reviews", "i8"),
        ("length", "i4"),
        ("has_variants", "?"),
        ("shelf", "i4"),
        ("brand", "i4"),
        ("kind", "i4"),
        ("card_keys", "i8", CARD_SIZE),
        ("card_phrases", "i8", CARD_SIZE),
        ("card_kinds", "i1", CARD_SIZE),
    ]
)
_OFFER = np.dtype(
    [
        ("offer_product", "i4"),
        ("offer_price", "f8"),
        ("offer_available", "?"),
    ]
)


@dataclass(frozen=True, repr=False)
class Columns:
    """Names are places in `Catalog.names`, and unknown amounts are NaN."""

    price: Scores
    rating: Scores
    reviews: Numbers
    length: Numbers
    """Characters of searchable text."""
    has_variants: Mask
    id_order: Numbers
    """Each id's place in alphabetical order, which breaks ties."""
    shelf: Numbers
    brand: Numbers
    kind: Numbers

    card_keys: Numbers
    """The `key` of each card value exactly as it is said."""
    card_phrases: Numbers
    """The `key` of each card value without case and punctuation."""
    card_kinds: Numbers
    sorted_phrases: Numbers
    phrase_owners: Numbers

    first_offer: Numbers
    """Offers are variants, or the product itself. Those of one product are adjacent."""
    offer_product: Numbers
    offer_price: Scores
    offer_available: Mask


def key(text: str) -> int:
    """Stands for a text in an array."""
    return xxh3_64_intdigest(text.encode(errors="replace")) >> 1 if text else NO_VALUE


@lru_cache(maxsize=8192)
def _card_entry(value: str) -> tuple[int, int, int]:
    return key(value), key(phrase(value)), VALUE_KINDS.index(kind_of_value(value))


class ColumnCollector:
    def __init__(self) -> None:
        self._numbers: dict[str, defaultdict[str, int]] = {
            name: defaultdict(count(1).__next__, {"": NO_VALUE}) for name in ("shelf", "brand", "kind")
        }
        self._ids: list[str] = []
        self._product_rows: list[tuple[Any, ...]] = []
        self._offer_rows: list[tuple[Any, ...]] = []
        self._products: list[Any] = []
        self._offers: list[Any] = []

    def add(self, product: Product, kind: str | None, length: int) -> int:
        """Returns the number of the product's shelf."""
        card = product.card()
        shelf = self._numbers["shelf"][card.shelf]
        entries = [_card_entry(value) for value in card.values]
        entries += [(NO_VALUE, NO_VALUE, 0)] * (CARD_SIZE - len(entries))
        self._product_rows.append(
            (
                product.rating,
                min(max(product.rating_count or 0, 0), _MOST_REVIEWS),
                length,
                bool(product.variants),
                shelf,
                self._numbers["brand"][product.brand or ""],
                self._numbers["kind"][kind or ""],
                *zip(*entries, strict=True),
            )
        )
        if not product.variants:
            self._offer_rows.append((len(self._ids), product.price, product.available))
        for variant in product.variants:
            price = product.price if variant.price is None else variant.price
            self._offer_rows.append((len(self._ids), price, variant.available))
        self._ids.append(product.id)
        return shelf

    def pack(self) -> None:
        """Moves what was added into arrays, which take a tenth of the memory."""
        self._products.append(np.array(self._product_rows, _PRODUCT))
        self._offers.append(np.array(self._offer_rows, _OFFER))
        self._product_rows, self._offer_rows = [], []

    def names(self) -> dict[str, list[str]]:
        return {name: list(numbers) for name, numbers in self._numbers.items()}

    def columns(self) -> Columns:
        products, offers = np.concatenate(self._products), np.concatenate(self._offers)
        first_offer = offers["offer_product"].searchsorted(np.arange(len(products)))
        phrases = products["card_phrases"].ravel()
        phrase_order = phrases.argsort(kind="stable")
        return Columns(
            **{name: table[name] for table in (products, offers) for name in table.dtype.names or ()},
            price=np.fmin.reduceat(offers["offer_price"], first_offer),
            id_order=np.argsort(sorted(range(len(self._ids)), key=self._ids.__getitem__)),
            sorted_phrases=phrases[phrase_order],
            phrase_owners=(phrase_order // CARD_SIZE).astype(np.int32),
            first_offer=first_offer,
        )
