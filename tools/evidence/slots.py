"""Evidence from the wishes that were understood."""

from collections import defaultdict

import numpy as np

from tools.arrays import Numbers, Scores, contains
from tools.ranking.belief import Evidence
from tools.search.limits import by_product
from tools.search.search import Search
from tools.wishes import Range

_WEIGHED_APART = ("budget", "gender", "color", "material", "size", "brand")
_FAR_PRICE = 1.0
"""A price this many natural-log units away is as wrong as a price can be."""


def slot_evidence(search: Search, candidates: Numbers) -> Evidence:
    columns = search.catalog.columns
    evidence: Evidence = defaultdict(lambda: np.zeros(len(candidates)))
    for verdict in search.verdicts:
        unbroken = by_product(columns, ~verdict.broken)[candidates]
        if verdict.wanted:
            name = (
                verdict.slot
                if verdict.slot in _WEIGHED_APART
                else "measure"
                if verdict.wishes[0].amount
                else "feature"
            )
            evidence[f"{name}_met"] += by_product(columns, verdict.met)[candidates]
            evidence[f"{name}_broken"] += ~unbroken
        else:
            evidence["avoided"] += ~unbroken
    if search.kind:
        evidence["category"] += search.kind.chance_of(candidates)
    if len(search.coded):
        evidence["code"] += contains(search.coded, candidates)
    for wish in search.wishes:
        if wish.budget:
            evidence |= _price_evidence(search, wish.budget, columns.price[candidates])
    return dict(evidence)


def _price_evidence(search: Search, budget: Range, prices: Scores) -> Evidence:
    if budget.around:
        return {"price_far": _distance(prices, budget.around)}
    if budget.high and search.has_one_in_mind:
        return {"price_far_below": _distance(prices, budget.high)}
    return {}


def _distance(prices: Scores, named: float) -> Scores:
    distance: Scores = np.fmin(np.abs(np.log((prices + 0.01) / (abs(named) + 0.01))), _FAR_PRICE)
    return distance
