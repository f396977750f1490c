"""A second opinion on a kind's products, from a cross-encoder that reads the name beside each listing."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from tools import thresholds
from tools.arrays import NO_PRODUCTS, Numbers, Scores, sigmoid
from tools.catalog.catalog import Catalog
from tools.catalog.naming import name_of
from tools.catalog.product import Product
from tools.meaning.adapter import TunedModel, tuned_model
from tools.meaning.encoder import Encoder
from tools.meaning.meaning import Meaning
from tools.search.kind_classifier import Kind, kind_called

CROSS_ENCODER = Path(__file__).with_name("cross-encoder.npz")

_MOST_READ = 16
"""Products. Each costs a run of the model."""
_SUREST_READ = 3
_WORTH_READING = 0.25
_NAME_TOKENS = 24
_SHELF_TOKENS = 7
_FEWEST_TOKENS = 20
"""A listing that has fewer, with a name this bare, is filled up from its text."""
_BARE_NAME_TOKENS = 8


def listing_tokens(product: Product, encoder: Encoder) -> list[int]:
    name, brand = name_of(product), product.brand or ""
    *tokens, end = encoder.tokens(name if brand.lower() in name.lower() else f"{brand} {name}")[1:]
    read, is_bare = tokens[:_NAME_TOKENS], len(tokens) <= _BARE_NAME_TOKENS
    for shelf in product.categories[-1:]:
        read += encoder.tokens(f"| {shelf}")[1:-1][:_SHELF_TOKENS]
    if is_bare and (text := next(iter(product.bullets), product.description)):
        read += encoder.tokens(f"| {text[:200]}")[1:-1][: _FEWEST_TOKENS - len(read)]
    return [*read, end]


def worth_reading(chances: Scores) -> Numbers:
    """The places of the most doubtful, and of a few sure ones to hold them against."""
    ranked = np.argsort(-chances, kind="stable")[: (chances >= _WORTH_READING).sum()]
    surest, rest = np.split(ranked, [_SUREST_READ])
    by_doubt = rest[np.argsort(np.abs(chances[rest] - thresholds.IS_THE_KIND), kind="stable")]
    places: Numbers = np.r_[surest, by_doubt][:_MOST_READ]
    return places


def opinions(model: TunedModel, name: list[int], listings: list[list[int]], chances: Scores) -> Scores:
    """For each listing: the log-odds of the first test, the cross-encoder's, and how far that is behind."""
    scores = model.scores("text", np.stack([model.by_token(name, each).mean(axis=0) for each in listings]))
    read, first = scores[:, 1] - scores[:, 0], chances.clip(max=0.999)
    return np.column_stack([np.log(first / (1 - first)), read, read - read.max()])


@lru_cache(maxsize=256)
def rechecked_kind(catalog: Catalog, name: str, meaning: Meaning | None) -> Kind:
    kind = kind_called(catalog, name, meaning)
    places = NO_PRODUCTS if kind.is_a_collection else worth_reading(kind.chances)
    if not (meaning and len(places) and (model := tuned_model(meaning.encoder, CROSS_ENCODER))):
        return kind
    listings = [listing_tokens(catalog.at(int(each)), meaning.encoder) for each in kind.numbers[places]]
    both = opinions(model, meaning.encoder.tokens(name), listings, kind.chances[places])
    chances = kind.chances.copy()
    chances[places] = sigmoid(model.scores("blend", both))
    return replace(kind, chances=chances)
