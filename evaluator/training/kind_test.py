"""Fitting the test of whether a product is the kind asked for, on cases and labelled names."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from pydantic import BaseModel

from evaluator.cases.files import CaseFile, CaseTurn
from evaluator.chatting import Shopclerk
from evaluator.tables import Cell, FigureTable
from tools import thresholds
from tools.arrays import Mask, Numbers, Scores, contains, without
from tools.search.kind_classifier import KIND_TEST, KindTest, KindWeights
from tools.search.kind_evidence import kind_evidence, worth_testing
from tools.search.search import Search
from tools.search.wordings import wordings_of

PRIOR = Path(__file__).with_name("kind-test-prior.json")
NAMES = Path(__file__).with_name("kinds")

_PULL = 0.3
_FREE_OF_SIGN = 0.6
_PLAINLY_WRONG = 0.05
_ROUNDS = 3
_FOLDS = 5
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


class LabelledName(BaseModel):
    name: str
    are: list[str]
    are_not: list[str]


def queries_in(file: CaseFile) -> Iterator[Query]:
    """From the turns of the file's cases, and from the names that are labelled for its shop."""
    shop, searches = Shopclerk(file.catalog, file.shop), []
    for case in file.cases:
        session_id = None
        for turn in case.turns:
            session_id = shop.chat(turn.say, session_id)["session_id"]
            if search := shop.record.state.get("search"):
                searches.append(search)
                # Where nothing is good in a shop that sells the kind, some other wish is what fails.
                if turn.good or (turn.good is not None and case.kind == "absent"):
                    yield from _of_a_turn(str(file.catalog), search, turn)
    path, search = NAMES / f"{file.name}.jsonl", searches[0]
    for line in path.read_text(encoding="utf-8").splitlines() if path.is_file() else ():
        each = LabelledName.model_validate_json(line)
        yield from _queries(
            str(file.catalog), search, each.name, search.numbers_of(each.are + each.are_not), each.are
        )


def _of_a_turn(shop: str, search: Search, turn: CaseTurn) -> Iterator[Query]:
    """Only the products that meet every other wish tell anything about the kind."""
    if search.firm_kind and len(search.named_kinds) == 1 and not len(search.coded):
        unjudged = search.numbers_of([*turn.okay, *(turn.never or ()), *search.request.rejected])
        judged = without(np.flatnonzero(search.limits.in_stock), unjudged)
        yield from _queries(shop, search, search.firm_kind.name, judged, turn.good or ())


def _queries(shop: str, search: Search, name: str, judged: Numbers, good: Iterable[str]) -> Iterator[Query]:
    catalog, wordings = search.catalog, wordings_of(search.catalog, name)
    for voice, meaning in (("meaning", search.meaning), ("words", None)):
        numbers = worth_testing(catalog, meaning, name, wordings)
        if (kept := contains(judged, numbers)).any():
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
            labels = contains(search.numbers_of(good), numbers[kept])
            yield Query(shop, voice, matrix.transpose(0, 2, 1), labels)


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
        left_out: dict[str, Scores] = {}
        for fold in (shops[first::_FOLDS] for first in range(_FOLDS)):
            left_out |= dict.fromkeys(fold, fitted([query for query in queries if query.shop not in fold]))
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
