"""From a need to the kinds of product that meet it. No listing says "my ears freeze"."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tools import thresholds
from tools.arrays import Numbers, Scores, best, contains, softmax, union
from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import HEADLINE
from tools.language.lexicon import needs
from tools.language.thesaurus import hyponyms
from tools.meaning.meaning import Meaning
from tools.meaning.need_vectors import cosines_with_needs
from tools.search.kind_classifier import kind_called
from tools.search.kind_evidence.trial import named_any

_NEAREST = 20
_MOST_USED = 3
_MOST_TESTED = 3
"""Kinds. Each test costs many searches, so the less useful kinds are found by their names alone."""
_SPREAD = 0.1
"""A need whose cosine is lower by this much counts for about a third."""
_NEXT_BEST = 0.93


class Suggestion(NamedTuple):
    """What this shop has for one need."""

    weight: float
    kinds: list[Numbers]
    """The products of each kind, the most useful kind first."""
    names: str
    """Of all the kinds that meet it, sold here or not."""


def suggestions_for(catalog: Catalog, meaning: Meaning, said: Scores) -> list[Suggestion]:
    """`said` are vectors of what the shopper said."""
    cosines = cosines_with_needs(meaning.encoder, said)
    tested: dict[str, Numbers] = {}

    def products_of(name: str) -> Numbers:
        is_mentioned = catalog.vocabulary.is_kind(name) or len(catalog.fulltext.holding(name))
        if is_mentioned and name not in tested and len(tested) < _MOST_TESTED:
            tested[name] = kind_called(catalog, name, meaning).members
        return tested[name] if name in tested else _named_so(catalog, name)

    found: dict[int, list[Numbers]] = {}
    for place in sorted(best(cosines, _NEAREST), key=lambda place: -cosines[place]):
        if cosines[place] < thresholds.SAME_NEED or len(found) == _MOST_USED:
            break
        if sold := list(filter(len, map(products_of, needs()[place][1]))):
            found[place] = sold
    weights = softmax(cosines[list(found)] / _SPREAD) if found else np.empty(0)
    return [
        Suggestion(float(weight), kinds, ", ".join(needs()[place][1]))
        for weight, (place, kinds) in zip(weights, found.items(), strict=True)
    ]


@lru_cache(maxsize=4096)
def _named_so(catalog: Catalog, name: str) -> Numbers:
    names = (name, *catalog.vocabulary.synonyms(name), *hyponyms(name))
    ending_so = named_any(catalog, names)
    return ending_so if len(ending_so) else catalog.fulltext.holding_any(names, HEADLINE)


def suggested_products(suggestions: list[Suggestion]) -> Numbers:
    return union(*(products for each in suggestions for products in each.kinds))


def fitness(suggestions: list[Suggestion], numbers: Numbers) -> Scores:
    """From 0 to 1."""
    total = np.zeros(len(numbers))
    for weight, kinds, _ in suggestions:
        worth = (_NEXT_BEST**rank * contains(products, numbers) for rank, products in enumerate(kinds))
        total += weight * np.max(list(worth), axis=0)
    return total


def likeness(suggestions: list[Suggestion], meaning: Meaning, numbers: Numbers) -> Scores:
    """Cosines with the names of the suggested kinds, which finds those that this shop calls otherwise."""
    named = np.sum([each.weight * meaning.encoder.vector(each.names) for each in suggestions], axis=0)
    cosines: Scores = meaning.vectors.products[numbers] @ named / 2
    return cosines
