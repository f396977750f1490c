"""Fitting the test of whether a product is the kind asked for, on cases and labelled names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from evaluator.tables import Cell, FigureTable
from evaluator.training.folds import fitted_without_each
from evaluator.training.labelled_kinds import LabelledKind
from tools import thresholds
from tools.arrays import Mask, Scores, contains
from tools.search.kind_classifier import KIND_TEST, KindTest, KindWeights
from tools.search.kind_evidence import kind_evidence, worth_testing
from tools.search.wordings import wordings_of

PRIOR = Path(__file__).with_name("kind-test-prior.json")

_PULL = 0.3
_FREE_OF_SIGN = 0.6
_PLAINLY_WRONG = 0.05
_ROUNDS = 3
_VOICES = {"meaning": "with", "words": "without"}


@cache
def prior() -> KindWeights:
    """Set by hand."""
    return KindWeights.model_validate_json(PRIOR.read_bytes())


def _flat(weights: KindWeights) -> Scores:
    return np.array([*weights.head.values(), *weights.modifiers.values()], float)


def _factors(matrix: Scores, weights: Scores) -> tuple[Scores, Scores]:
    """The chances of the head and of the modifiers."""
    from scipy.special import expit

    cut = len(prior().head)
    return expit(matrix[..., :cut] @ weights[:cut]), expit(matrix[..., cut:] @ weights[cut:])


@dataclass(frozen=True)
class Query:
    shop: str
    voice: str
    matrix: Scores
    """By wording, product and piece of evidence."""
    labels: Mask

    def by_wording(self, weights: Scores) -> Scores:
        chances: Scores = np.multiply(*_factors(self.matrix, weights))
        return chances

    def chances(self, weights: Scores) -> Scores:
        best: Scores = self.by_wording(weights).max(axis=0)
        return best


def queries_of(labelled: LabelledKind) -> Iterator[Query]:
    catalog, name = labelled.search.catalog, labelled.name
    wordings = wordings_of(catalog, name)
    for voice, meaning in (("meaning", labelled.search.meaning), ("words", None)):
        numbers = worth_testing(catalog, meaning, name, wordings)
        if (kept := contains(labelled.judged, numbers)).any():
            matrix = np.array(
                [
                    [
                        signs.get(key, np.zeros(len(numbers)))[kept]
                        for signs, keys in zip(evidence, (prior().head, prior().modifiers), strict=True)
                        for key in keys
                    ]
                    for evidence in kind_evidence(catalog, meaning, name, wordings, numbers)
                ]
            )
            yield Query(
                labelled.shop, voice, matrix.transpose(0, 2, 1), contains(labelled.good, numbers[kept])
            )


def fitted(queries: Sequence[Query]) -> Scores:
    """Each weight is pulled toward its hand-set value, and keeps its sign."""
    from scipy.optimize import minimize

    start, cut = _flat(prior()), len(prior().head)
    labels = np.concatenate([query.labels for query in queries])
    shares = np.concatenate([_shares(query, start) for query in queries])
    bounds = [(0 if each > _FREE_OF_SIGN else None, 0 if each < -_FREE_OF_SIGN else None) for each in start]
    pull, weights = _PULL / np.maximum(np.abs(start) / 3, 1) ** 2, start
    for _ in range(_ROUNDS):  # A product is judged under its best wording, which depends on the weights.
        rows = np.concatenate(
            [q.matrix[q.by_wording(weights).argmax(axis=0), np.arange(len(q.labels))] for q in queries]
        )

        def loss(trial: Scores, rows: Scores = rows) -> tuple[float, Scores]:
            head, modifiers = _factors(rows, trial)
            both, away = (head * modifiers).clip(1e-12, 1 - 1e-12), trial - start
            slope = shares * np.where(labels, -1, both / (1 - both))
            gradient = np.r_[slope * (1 - head) @ rows[:, :cut], slope * (1 - modifiers) @ rows[:, cut:]]
            surprise = -shares @ np.log(np.where(labels, both, 1 - both))
            return float(surprise + pull @ away**2), gradient + 2 * pull * away

        weights = minimize(loss, weights, jac=True, method="L-BFGS-B", bounds=bounds).x
    return weights


def _shares(query: Query, weights: Scores) -> Scores:
    """A query with hundreds of products must not drown one with three. The plainly wrong cost nothing."""
    contested = query.labels | (query.chances(weights) > _PLAINLY_WRONG)
    return np.full(len(query.labels), max(contested.sum(), 1) ** -0.7)


def _named(weights: Scores) -> KindWeights:
    values = iter(weights.round(3).tolist())
    return KindWeights(
        head={name: next(values) for name in prior().head},
        modifiers={name: next(values) for name in prior().modifiers},
    )


def fit_kind_test(found: Sequence[Query], output: Path = KIND_TEST) -> FigureTable:
    shops, weights = sorted({query.shop for query in found}), {}
    rows: list[list[Cell]] = []
    for voice, label in _VOICES.items():
        queries = [query for query in found if query.voice == voice]
        weights[voice] = _named(fitted(queries))
        left_out = fitted_without_each(queries, lambda query: query.shop, fitted)
        rows.append([label, "hand-set", *_quality(queries, dict.fromkeys(shops, _flat(prior())))])
        rows.append([label, "fitted", *_quality(queries, left_out)])
    origin = f"Fitted on {len(found) // len(_VOICES):,} model-labelled names in {len(shops)} shops."
    output.write_text(KindTest(origin=origin, **weights).model_dump_json(indent=1) + "\n", encoding="utf-8")
    return FigureTable(
        title="The test of kinds",
        note=f"{origin} Two thirds of the names were chosen to be hard. Each shop is scored by weights "
        "fitted without it. The figures are means over names. The last column is the share that were the "
        "kind, of the products given 0.7 to 0.9.",
        columns=["vectors", "weights", "precision", "recall", "right at about 0.8"],
        rows=rows,
    )


def _quality(queries: Sequence[Query], weights: dict[str, Scores]) -> list[str]:
    judged = [(query.chances(weights[query.shop]), query.labels) for query in queries]
    called = [(chances >= thresholds.IS_THE_KIND, labels) for chances, labels in judged]
    precision = np.mean([labels[said].mean() for said, labels in called if said.any()])
    recall = np.mean([said[labels].mean() for said, labels in called if labels.any()])
    likely = [labels[np.abs(chances - 0.8) <= 0.1] for chances, labels in judged]
    borne_out = np.mean([labels.mean() for labels in likely if len(labels)])
    return [f"{share:.3f}" for share in (precision, recall, borne_out)]
