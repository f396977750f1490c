"""Fitting the test of whether a product is the kind asked for, on cases and on queries that people judged."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from evaluator.agents import OURS, load_agent
from evaluator.cases.files import CaseFile
from evaluator.cases.playing import play
from evaluator.tables import Table
from tools import thresholds
from tools.arrays import Mask, Numbers, Scores
from tools.search.kind_evidence import kind_evidence, wordings_of, worth_testing
from tools.search.kinds import KIND_TEST, KindTest

PRIOR = Path(__file__).with_name("kind-test-prior.json")

_PULL = 0.06
_ROUNDS = 3
_JUDGED_WEIGHT = 0.35
"""People's "exact" is about the whole query, so it says less about the kind alone."""
_FOLDS_OF_JUDGED = 2


@dataclass(frozen=True)
class Query:
    group: str
    """Cross-validation leaves out one group at a time."""
    matrix: Scores
    """By wording, product and piece of evidence."""
    labels: Mask
    weight: float

    def log_odds(self, weights: Scores) -> Scores:
        best: Scores = (self.matrix @ weights).max(axis=0)
        return best


def _watched(catalog: Path | None, shop: Path | None = None) -> tuple[Any, list[Any]]:
    agent: Any = load_agent(OURS, catalog or Path(), {"AGENT_SHOP": str(shop or ""), "AGENT_USE_LLM": "0"})
    agent.clerk.build_vectors()
    records: list[Any] = []
    agent.clerk.observers.append(records.append)
    return agent, records


def _query(group: str, search: Any, voice: str, good: Numbers, judged: Mask, weight: float) -> Iterator[Query]:
    """Only the products that meet every other wish tell anything about the kind."""
    if search is None or not search.firm_kind or len(search.named_kinds) != 1 or len(search.coded):
        return
    catalog, name, meaning = search.catalog, search.kind.name, search.meaning if voice == "meaning" else None
    wordings = wordings_of(catalog, name)
    numbers = worth_testing(catalog, meaning, name, wordings)
    kept = (search.limits.in_stock & judged)[numbers]
    if kept.any():
        names = list(getattr(KindTest.model_validate_json(PRIOR.read_bytes()), voice))
        each = [kind_evidence(catalog, meaning, name, wording, numbers) for wording in wordings]
        matrix = np.array([[own.get(key, np.zeros(len(numbers)))[kept] for key in names] for own in each])
        yield Query(group, matrix.transpose(0, 2, 1), np.isin(numbers[kept], good), weight)


def queries_of_cases(file: CaseFile) -> Iterator[tuple[str, Query]]:
    agent, records = _watched(file.catalog, file.shop)
    for case in file.cases:
        records.clear()
        play(agent.chat, file.name, case)
        for turn, record in zip(case.turns, records, strict=True):
            # Where nothing is good in a shop that sells the kind, some other wish is what fails.
            if turn.good is None or (not turn.good and case.kind != "absent") or "search" not in record.state:
                continue
            search = record.state["search"]
            judged = ~np.isin(np.arange(search.catalog.size), search.numbers_of([*turn.okay, *(turn.never or ()), *search.request.rejected]))
            for voice in ("meaning", "words"):
                for query in _query(file.name, search, voice, search.numbers_of(turn.good), judged, 1.0):
                    yield voice, query


def queries_of_judged(path: Path) -> Iterator[tuple[str, Query]]:
    agent, records = _watched(path.with_suffix(".catalog.jsonl.gz"))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines()):
        item = json.loads(line)
        agent.chat(item["query"])
        if search := records.pop().state.get("search"):
            exact = search.numbers_of(found for found, gain in item["gains"].items() if gain == 1)
            judged = np.isin(np.arange(search.catalog.size), search.numbers_of(item["gains"]))
            for voice in ("meaning", "words"):
                for query in _query(f"{path.stem} {number % _FOLDS_OF_JUDGED + 1}", search, voice, exact, judged, _JUDGED_WEIGHT):
                    yield voice, query


def fitted(queries: Sequence[Query], prior: Scores) -> Scores:
    """Each weight is pulled toward its hand-set value, and keeps its sign."""
    from scipy.optimize import minimize

    labels = np.concatenate([query.labels for query in queries])
    shares = np.concatenate([_shares(query) for query in queries])
    bounds = [(None, None) if abs(each) < 0.6 else (0, None) if each > 0 else (None, 0) for each in prior]
    pull, weights = _PULL / np.maximum(np.abs(prior) / 3, 1) ** 2, prior
    for _ in range(_ROUNDS):  # A product is judged under its best wording, which depends on the weights.
        rows = np.concatenate([q.matrix[(q.matrix @ weights).argmax(axis=0), np.arange(len(q.labels))] for q in queries])

        def loss(trial: Scores, rows: Scores = rows) -> tuple[float, Scores]:
            odds, away = rows @ trial, trial - prior
            gradient = rows.T @ (shares * (1 / (1 + np.exp(-odds)) - labels)) + 2 * pull * away
            return float(shares @ (np.logaddexp(0, odds) - labels * odds) + pull @ away**2), gradient

        weights = minimize(loss, weights, jac=True, method="L-BFGS-B", bounds=bounds).x
    return weights


def _shares(query: Query) -> Scores:
    """A query with hundreds of products must not drown one with three."""
    counts = np.where(query.labels, query.labels.sum(), (~query.labels).sum() / 2)
    shares: Scores = query.weight / np.sqrt(np.maximum(counts, 1))
    return shares


def fit_kind_test(files: Sequence[CaseFile], judged: Path, output: Path = KIND_TEST) -> Table:
    found = [*(each for file in files for each in queries_of_cases(file)), *queries_of_judged(judged)]
    prior, weights, rows = KindTest.model_validate_json(PRIOR.read_bytes()), {}, []
    for voice, label in (("meaning", "with vectors"), ("words", "without")):
        queries, named = [query for own, query in found if own == voice], getattr(prior, voice)
        start = np.array(list(named.values()), float)
        weights[voice] = dict(zip(named, fitted(queries, start).round(3).tolist(), strict=True))
        left_out = {group: fitted([q for q in queries if q.group != group], start) for group in {q.group for q in queries}}
        for data, weight in (("cases", 1.0), (judged.stem, _JUDGED_WEIGHT)):
            own = [query for query in queries if query.weight == weight]
            for name, chosen in (("hand-set", dict.fromkeys(left_out, start)), ("fitted", left_out)):
                rows.append([data, label, name, *_quality(own, chosen)])
    origin = f"Logistic, on {len(found) // 2} queries: {', '.join(file.name for file in files)} and {judged.stem}."
    output.write_text(KindTest(origin=origin, **weights).model_dump_json(indent=1) + "\n", encoding="utf-8")
    note = "Each shop, and each half of the judged queries, is scored by weights fitted without it. Means over queries."
    return Table(title="The test of kinds", note=note, columns=["data", "vectors", "weights", "precision", "recall"], rows=list(rows))


def _quality(queries: Sequence[Query], weights: dict[str, Scores]) -> list[Any]:
    called = [(1 / (1 + np.exp(-q.log_odds(weights[q.group]))) >= thresholds.IS_THE_KIND, q.labels) for q in queries]
    precision = np.mean([labels[said].mean() for said, labels in called if said.any()])
    return [f"{precision:.3f}", f"{np.mean([said[labels].mean() for said, labels in called if labels.any()]):.3f}"]
