"""From a need to the kinds of product that meet it. No listing says "my ears freeze"."""

from typing import NamedTuple

import numpy as np

from tools import thresholds
from tools.arrays import Numbers, Scores, best, softmax, union
from tools.catalog.catalog import Catalog
from tools.language.lexicon import needs
from tools.meaning.meaning import Meaning
from tools.search.kind_classifier import Kind, kind_called

_NEAREST = 6
_MOST_USED = 3
_SPREAD = 0.1
"""A need whose cosine is lower by this much counts for about a third."""
_NEXT_BEST = 0.93


class Suggestion(NamedTuple):
    """The kinds that this shop has for one need, the most useful first."""

    weight: float
    kinds: list[Kind]


def suggestions_for(catalog: Catalog, meaning: Meaning, said: Scores) -> list[Suggestion]:
    """`said` are vectors of what the shopper said."""
    cosines = meaning.vectors.similarity(meaning.vectors.needs, said).max(axis=(1, 2))
    found: dict[int, list[Kind]] = {}
    for place in sorted(best(cosines, _NEAREST), key=lambda place: -cosines[place]):
        if cosines[place] < thresholds.SAME_NEED or len(found) == _MOST_USED:
            break
        names = (
            name
            for name in needs()[place][1]
            if catalog.vocabulary.is_kind(name) or len(catalog.fulltext.holding(name))
        )
        if sold := [kind for name in names if len((kind := kind_called(catalog, name, meaning)).members)]:
            found[place] = sold
    weights = softmax(cosines[list(found)] / _SPREAD) if found else np.empty(0)
    return [Suggestion(float(weight), kinds) for weight, kinds in zip(weights, found.values(), strict=True)]


def suggested_products(suggestions: list[Suggestion]) -> Numbers:
    return union(*(kind.members for each in suggestions for kind in each.kinds))


def fitness(suggestions: list[Suggestion], numbers: Numbers) -> Scores:
    """From 0 to 1."""
    total = np.zeros(len(numbers))
    for weight, kinds in suggestions:
        total += weight * np.max(
            [_NEXT_BEST**rank * kind.chance_of(numbers) for rank, kind in enumerate(kinds)], axis=0
        )
    return total
