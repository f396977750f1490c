from typing import get_args

import pytest

from graph.trace.glossary import TERM_MEANINGS
from tests.graph.trace.traced import produced, traces_of
from tools.ranking.ranker import HAND_SET_WEIGHTS, LEARNED_WEIGHTS, LinearRanker
from tools.search.search import Voice


def test_every_term_that_is_weighed_has_a_line_and_no_other():
    rankers = map(LinearRanker.load, (HAND_SET_WEIGHTS, LEARNED_WEIGHTS))
    weighed = {term for ranker in rankers for voice in get_args(Voice) for term in ranker.weights(voice)}
    assert weighed == TERM_MEANINGS.keys()


def test_the_terms_add_up_to_the_totals_and_each_is_explained():
    [trace] = traces_of("a red cotton dress under $60")
    products, (*terms, totals), meanings = produced(trace, "rerank_popularity").values()
    assert (totals[0], len(totals)) == ("total", len(products) + 1)
    for column in range(1, len(totals)):
        added = sum(float(term[column]) for term in terms)
        assert added == pytest.approx(float(totals[column]), abs=0.05 * (len(terms) + 1))
    assert meanings == tuple((name, TERM_MEANINGS[name]) for name, *_ in terms if name != "(the rest)")
