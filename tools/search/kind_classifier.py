"""The one test of whether a product is the kind of thing asked for. `make train` fits its weights."""

from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import BaseModel

from tools import thresholds
from tools.arrays import NO_PRODUCTS, Numbers, Scores, contains, sigmoid, union
from tools.catalog.catalog import Catalog
from tools.meaning.meaning import Meaning
from tools.search.collections import collection_called
from tools.search.kind_evidence import KindEvidence, kind_evidence, worth_testing
from tools.search.wordings import wordings_of

KIND_TEST = Path(__file__).with_name("kind-test.json")


class KindWeights(BaseModel):
    """Two logistic regressions. A product must pass both, so neither can make up for the other."""

    head: dict[str, float]
    modifiers: dict[str, float]

    def chances(self, evidence: KindEvidence) -> Scores:
        head, modifiers = self.each_chance(evidence)
        chances: Scores = head * modifiers
        return chances

    def each_chance(self, evidence: KindEvidence) -> list[Scores]:
        """That each product is the head noun's thing, and that the modifiers hold."""
        return [
            sigmoid(np.array([weights[name] for name in signs]) @ np.array(list(signs.values()), float))
            for weights, signs in zip((self.head, self.modifiers), evidence, strict=True)
        ]


class KindTest(BaseModel):
    version: Literal[2] = 2
    origin: str
    meaning: KindWeights
    words: KindWeights
    """For when there are no vectors."""


@dataclass(frozen=True, repr=False)
class Kind:
    name: str
    numbers: Numbers
    """The products that were worth testing, in ascending order."""
    chances: Scores
    names: tuple[str, ...]
    """Its head nouns, the shopper's own first."""
    of_the_head_noun: Numbers = field(default_factory=lambda: NO_PRODUCTS)
    """Whatever their modifiers: for a rocking chair, the chairs."""
    is_a_collection: bool = False

    @cached_property
    def members(self) -> Numbers:
        return self.numbers[self.chances >= thresholds.IS_THE_KIND]

    @cached_property
    def near(self) -> Numbers:
        return self.numbers[self.chances >= thresholds.NEAR_THE_KIND]

    def chance_of(self, numbers: Numbers) -> Scores:
        if not len(self.numbers):
            return np.zeros(len(numbers))
        chances = self.chances.take(self.numbers.searchsorted(numbers), mode="clip")
        return np.where(contains(self.numbers, numbers), chances, 0.0)


@cache
def shipped_test() -> KindTest:
    return KindTest.model_validate_json(KIND_TEST.read_bytes())


@lru_cache(maxsize=256)
def kind_called(catalog: Catalog, name: str, meaning: Meaning | None = None) -> Kind:
    if len(filed := collection_called(catalog, name)):
        return Kind(name, filed, np.ones(len(filed)), tuple(name.split()[-1:]), is_a_collection=True)
    wordings = wordings_of(catalog, name)
    numbers = worth_testing(catalog, meaning, name, wordings) if wordings else NO_PRODUCTS
    heads = tuple(dict.fromkeys(wording.head for wording in wordings))
    if not len(numbers):
        return Kind(name, numbers, np.empty(0), heads)
    weights = shipped_test().meaning if meaning else shipped_test().words
    each = list(map(weights.each_chance, kind_evidence(catalog, meaning, name, wordings, numbers)))
    chances = np.max([head * modifiers for head, modifiers in each], axis=0)
    return Kind(name, numbers, chances, heads, numbers[each[0][0] >= thresholds.IS_THE_KIND])


def any_of(kinds: list[Kind]) -> Kind:
    """For "a hoodie or a sweatshirt"."""
    if len(kinds) == 1:
        return kinds[0]
    numbers = union(*(kind.numbers for kind in kinds))
    chances = np.max([kind.chance_of(numbers) for kind in kinds], axis=0)
    heads = tuple(head for kind in kinds for head in kind.names)
    return Kind(
        " or ".join(kind.name for kind in kinds),
        numbers,
        chances,
        heads,
        union(*(kind.of_the_head_noun for kind in kinds)),
    )
