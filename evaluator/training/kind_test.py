"""Fitting the test of whether a product is the kind asked for, on the labels of cases."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from evaluator.cases.files import CaseFile, CaseTurn
from evaluator.chatting import Shopclerk
from evaluator.tables import Cell, FigureTable
from tools import thresholds
from tools.arrays import Mask, Scores
from tools.search.kind_evidence import kind_evidence, worth_testing
from tools.search.kinds import KIND_TEST, KindTest
from tools.search.wordings import wordings_of

PRIOR = Path(__file__).with_name("kind-test-prior.json")

_PULL = 0.4
_PLAINLY_WRONG = -3
_ROUNDS = 3
_VOICES = {"meaning": "with", "words": "without"}


@dataclass(frozen=True)
class Query:
    shop: str
    voice: str
    matrix: Scores
    """By wording, product and piece of evidence."""
    labels: Mask

    def log_odds(self, weights: Scores) -> Scores:
        best: Scores = (self.matrix @ weights).max(axis=0)
        return best


def _query(shop: str, search: Any, voice: str, turn: CaseTurn) -> Iterator[Query]:
    """Only the products that meet every other wish tell anything about the kind."""
    if not search.firm_kind or len(search.named_kinds) != 1 or len(search.coded):
        return
    catalog, name, meaning = search.catalog, search.kind.name, search.meaning if voice == "meaning" else None
    wordings = wordings_of(catalog, name)
    numbers = worth_testing(catalog, meaning, name, wordings)
    unjudged = search.numbers_of([*turn.okay, *(turn.never or ()), *search.request.rejected])
    kept = search.limits.in_stock[numbers] & ~np.isin(numbers, unjudged)
    if kept.any():
        names = list(getattr(KindTest.model_validate_json(PRIOR.read_bytes()), voice))
        each = [kind_evidence(catalog, meaning, name, wording, numbers) for wording in wordings]
        matrix = np.array([[own.get(key, np.zeros(len(numbers)))[kept] for key in names] for own in each])
        labels = np.isin(numbers[kept], search.numbers_of(turn.good))
        yield Query(shop, voice, matrix.transpose(0, 2, 1), labels)


def queries_in(file: CaseFile) -> Iterator[Query]:
    shop = Shopclerk(file.catalog, file.shop)
    for case in file.cases:
        session_id = None
        for turn in case.turns:
            session_id = shop.chat(turn.say, session_id)["session_id"]
            search = shop.record.state.get("search")
            # Where nothing is good in a shop that sells the kind, some other wish is what fails.
            if search and (turn.good or (turn.good is not None and case.kind == "absent")):
                for voice in _VOICES:
                    yield from _query(str(file.catalog and file.catalog.name), search, voice, turn)


def fitted(queries: Sequence[Query], prior: Scores) -> Scores:
    """Each weight is pulled toward its hand-set value, and keeps its sign."""
    from scipy.optimize import minimize

    labels = np.concatenate([query.labels for query in queries])
    shares = np.concatenate([_shares(query, prior) for query in queries])
    bounds = [(None, None) if abs(each) < 0.6 else (0, None) if each > 0 else (None, 0) for each in prior]
    pull, weights = _PULL / np.maximum(np.abs(prior) / 3, 1) ** 2, prior
    for _ in range(_ROUNDS):  # A product is judged under its best wording, which depends on the weights.
        rows = np.concatenate(
            [q.matrix[(q.matrix @ weights).argmax(axis=0), np.arange(len(q.labels))] for q in queries]
        )

        def loss(trial: Scores, rows: Scores = rows) -> tuple[float, Scores]:
            odds, away = rows @ trial, trial - prior
            gradient = rows.T @ (shares * (1 / (1 + np.exp(-odds)) - labels)) + 2 * pull * away
            return float(shares @ (np.logaddexp(0, odds) - labels * odds) + pull @ away**2), gradient

        weights = minimize(loss, weights, jac=True, method="L-BFGS-B", bounds=bounds).x
    return weights


def _shares(query: Query, prior: Scores) -> Scores:
    """A query with hundreds of products must not drown one with three. The plainly wrong cost nothing."""
    contested = query.labels | (query.log_odds(prior) > _PLAINLY_WRONG)
    return np.full(len(query.labels), max(contested.sum(), 1) ** -0.7)


def fit_kind_test(found: Sequence[Query], output: Path = KIND_TEST) -> FigureTable:
    prior, weights = KindTest.model_validate_json(PRIOR.read_bytes()), {}
    shops = sorted({query.shop for query in found})
    rows: list[list[Cell]] = []
    for voice, label in _VOICES.items():
        queries, named = [query for query in found if query.voice == voice], getattr(prior, voice)
        start = np.array(list(named.values()), float)
        weights[voice] = dict(zip(named, fitted(queries, start).round(3).tolist(), strict=True))
        left_out = {shop: fitted([q for q in queries if q.shop != shop], start) for shop in shops}
        rows.append([label, "hand-set", *_quality(queries, dict.fromkeys(shops, start))])
        rows.append([label, "fitted", *_quality(queries, left_out)])
    origin = f"Logistic, on {len(found) // len(_VOICES)} model-labelled queries in {', '.join(shops)}."
    output.write_text(KindTest(origin=origin, **weights).model_dump_json(indent=1) + "\n", encoding="utf-8")
    return FigureTable(
        title="The test of kinds",
        note=f"{origin} Each shop is scored by weights fitted without it. The figures are means over "
        "queries. The last column is the share that were the kind, of the products given 0.7 to 0.9.",
        columns=["vectors", "weights", "precision", "recall", "right at about 0.8"],
        rows=rows,
    )


def _quality(queries: Sequence[Query], weights: dict[str, Scores]) -> list[str]:
    judged = [(1 / (1 + np.exp(-query.log_odds(weights[query.shop]))), query.labels) for query in queries]
    called = [(chances >= thresholds.IS_THE_KIND, labels) for chances, labels in judged]
    precision = np.mean([labels[said].mean() for said, labels in called if said.any()])
    recall = np.mean([said[labels].mean() for said, labels in called if labels.any()])
    likely = [labels[np.abs(chances - 0.8) <= 0.1] for chances, labels in judged]
    borne_out = np.mean([labels.mean() for labels in likely if len(labels)])
    return [f"{share:.3f}" for share in (precision, recall, borne_out)]
