"""Fitting the weights of a description's evidence, on the queries that people judged."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import numpy as np

from evaluator.chatting import Shopclerk
from evaluator.judged import SEARCH_SETS, load_judged, ndcg
from evaluator.tables import Cell, FigureTable
from evaluator.training.conditional_logit import Choice, fitted
from evaluator.training.folds import fitted_without_each
from tools.arrays import best
from tools.ranking.belief import Belief, Evidence
from tools.ranking.ranker import DESCRIPTION_WEIGHTS, DescriptionWeights
from tools.search.search import Search
from tools.selection.select import select_page

_RIVALS = 40
_BELIEF = "belief"


class JudgedQuery(NamedTuple):
    judged_set: str
    text: str
    gains: dict[str, float]
    search: Search | None = None
    """None if the query was not taken for a search."""
    belief: Belief | None = None
    """Without the description's terms."""
    evidence: Evidence | None = None

    def choice(self) -> Choice | None:
        if not (self.belief and self.evidence):
            return None
        columns, rivals = self.evidence | {_BELIEF: self.belief.scores}, best(self.belief.scores, _RIVALS)
        means = {name: values[rivals].mean() for name, values in columns.items()}
        rows = [{name: values[at] - means[name] for name, values in columns.items()} for at in rivals]
        ids = (self.belief.catalog.at(int(number)).id for number in self.belief.numbers[rivals])
        return Choice(self.text, rows, np.array([self.gains.get(each) == 1 for each in ids]))

    def score(self, weights: dict[str, float]) -> float:
        if not (self.search and self.belief):
            return 0.0
        terms = {name: weights.get(name, 0) * values for name, values in (self.evidence or {}).items()}
        page = select_page(self.search, replace(self.belief, terms=self.belief.terms | terms)).numbers
        return ndcg((self.search.catalog.at(int(number)).id for number in page), self.gains)


def judged_queries(names: Sequence[str]) -> Iterator[JudgedQuery]:
    for judged_set in SEARCH_SETS:
        catalog, items = load_judged(judged_set)
        shop = Shopclerk(catalog)
        for item in items:
            shop.chat(item["query"], None)
            state, query = shop.record.state, JudgedQuery(judged_set, item["query"], item["gains"])
            if belief := state.get("belief"):
                others = {name: term for name, term in belief.terms.items() if name not in names}
                evidence = {name: state["evidence"][name] for name in names if name in state["evidence"]}
                query = JudgedQuery(*query[:3], state["search"], replace(belief, terms=others), evidence)
            yield query


def fit_description(output: Path = DESCRIPTION_WEIGHTS) -> FigureTable:
    queries = list(judged_queries(list(DescriptionWeights.load().weights)))
    output.write_text(
        DescriptionWeights(weights=_weights(queries)).model_dump_json(indent=1) + "\n", encoding="utf-8"
    )
    unseen = fitted_without_each(queries, lambda query: query.text, _weights)
    rows: list[list[Cell]] = []
    for name in SEARCH_SETS:
        own = [query for query in queries if query.judged_set == name]
        from_the_other = _weights([query for query in queries if query.judged_set != name])
        scores = zip(
            *((q.score({}), q.score(unseen[q.text]), q.score(from_the_other)) for q in own), strict=True
        )
        rows.append([name, len(own), *(f"{mean(each):.3f}" for each in scores)])
    return FigureTable(
        title="The order of what is described",
        note="nDCG@10 of the page. Four weights are fitted on both sets, in five folds. The evidence that "
        "they weigh was chosen with these queries in view.",
        columns=[
            "set",
            "queries",
            "without that evidence",
            "cross-validated",
            "fitted on the other set alone",
        ],
        rows=rows,
    )


def _weights(queries: Sequence[JudgedQuery]) -> dict[str, float]:
    """On the belief's scale, since the belief is surer of itself than people bear out."""
    weights = fitted([choice for query in queries if (choice := query.choice())])
    scale = weights.pop(_BELIEF)
    return {name: round(weight / scale, 3) for name, weight in weights.items()}
