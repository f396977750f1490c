"""The least that Shopclerk may score on real shops, with vectors. Raise a floor when a change earns it."""

import pytest

from evaluator.cases.files import load_cases
from evaluator.cases.playing import tally
from evaluator.chatting import Shopclerk
from evaluator.judged import load_judged, score_queries, score_questions
from evaluator.shop_scores import WRITTEN, outcomes_of

pytestmark = pytest.mark.slow


def played(path):
    return tally(outcomes_of([load_cases(path)], lambda file: Shopclerk(file.catalog, file.shop)))


@pytest.mark.parametrize(("shop", "right"), [("ski", 42), ("sportswear", 42)])
def test_the_benchmarks_cases(shop, right, bench_data):
    result = played(bench_data / "cases" / f"{shop}.jsonl")
    assert result.right >= right
    assert result.share_false <= 0.08
    assert not result.never_broken


def test_the_cases_of_an_invented_shop():
    result = played(WRITTEN / "pets.jsonl")
    assert result.right >= 37
    assert not result.never_broken


def test_requirements_in_the_shoppers_own_words():
    result = played(WRITTEN / "camping-limits.jsonl")
    assert result.right >= 36
    assert result.share_false <= 0.2


@pytest.mark.usefixtures("bench_data")
def test_judged_queries():
    catalog, queries = load_judged("webshop")
    assert score_queries(Shopclerk(catalog).chat, queries[::5]) >= 0.6


@pytest.mark.usefixtures("bench_data")
def test_judged_questions():
    catalog, questions = load_judged("epqa-a")
    answering = score_questions(Shopclerk(catalog).chat, questions[::4])
    assert answering.searched <= 0.05
    assert answering.balanced >= 0.65
