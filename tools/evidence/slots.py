"""Evidence from the wishes that were understood."""

from collections import defaultdict

import numpy as np

from tools.arrays import Numbers, Scores, contains
from tools.ranking.belief import Evidence
from tools.search.limits import by_product
from tools.search.search import Search
from tools.wishes import Budget

_FAR_PRICE = 1.0
"""A price this many natural-log units away is as wrong as a price can be."""


def slot_evidence(search: Search, candidates: Numbers) -> Evidence:
    columns = search.catalog.columns
    evidence: Evidence = defaultdict(lambda: np.zeros(len(candidates)))
    for verdict in search.verdicts:
        unbroken = by_product(columns, ~verdict.broken)[candidates]
        if verdict.wanted:
            evidence[f"{verdict.slot}_met"] += by_product(columns, verdict.met)[candidates]
            evidence[f"{verdict.slot}_broken"] += ~unbroken
        else:
            evidence["avoided"] += ~unbroken
    if search.kind:
        evidence["category"] += contains(search.kind.members, candidates)
    if len(search.coded):
        evidence["code"] += contains(search.coded, candidates)
    for wish in search.wishes:
        if wish.budget:
            evidence |= _price_evidence(search, wish.budget, columns.price[candidates])
    return dict(evidence)


def _price_evidence(search: Search, budget: Budget, prices: Scores) -> Evidence:
    if budget.around:
        return {"price_far": _distance(prices, budget.around)}
    # Someone with one product in mind names a limit near its price. Someone choosing is glad of a bargain.
    if budget.high and search.presentation == "planned":
        return {"price_far_below": _distance(prices, budget.high)}
    return {}


def _distance(prices: Scores, named: float) -> Scores:
    distance: Scores = np.fmin(np.abs(np.log((prices + 0.01) / (abs(named) + 0.01))), _FAR_PRICE)
    return distance
