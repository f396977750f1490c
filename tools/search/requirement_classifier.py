"""The test of whether a listing bears out a described requirement. `make train` fits its weights."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from pydantic import BaseModel

from tools.arrays import Numbers, Scores, best, sigmoid, union
from tools.catalog.catalog import Catalog
from tools.meaning.meaning import Meaning
from tools.search.kind_classifier import kind_called
from tools.search.kind_evidence.trial import Signs
from tools.search.requirement_evidence import requirement_evidence

REQUIREMENT_TEST = Path(__file__).with_name("requirement-test.json")

_MOST_TESTED = 2000
"""Products, the popular ones first. The rest count as not stating it."""


class RequirementTest(BaseModel):
    """A logistic regression for when there are vectors, and one for when there are none."""

    version: Literal[1] = 1
    origin: str
    meaning: dict[str, float]
    words: dict[str, float]


class Tested(NamedTuple):
    numbers: Numbers
    """In ascending order."""
    chances: Scores

    def from_chance(self, least: float) -> Numbers:
        return self.numbers[self.chances >= least]


@cache
def shipped_test() -> RequirementTest:
    return RequirementTest.model_validate_json(REQUIREMENT_TEST.read_bytes())


@lru_cache(maxsize=256)
def tested_for(catalog: Catalog, meaning: Meaning | None, kinds: tuple[str, ...], requirement: str) -> Tested:
    """The products of these kinds, each with the chance that it meets the requirement."""
    members = union(*(kind_called(catalog, kind, meaning).members for kind in kinds))
    numbers = union(members[best(catalog.prior[members], _MOST_TESTED)])
    if not len(numbers):
        return Tested(numbers, np.empty(0))
    weights = shipped_test().meaning if meaning else shipped_test().words
    evidence = requirement_evidence(catalog, meaning, " or ".join(kinds), requirement, numbers)
    return Tested(numbers, chances_from(evidence, weights))


def chances_from(evidence: Signs, weights: dict[str, float]) -> Scores:
    return sigmoid(np.sum([weights[name] * values for name, values in evidence.items()], axis=0))
