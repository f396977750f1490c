import tomllib
from pathlib import Path

import pytest

from evaluator.benchmarks import all_benchmarks
from evaluator.catalog import load_facts
from evaluator.evaluation import NO_VECTORS, evaluate
from evaluator.metrics import score
from evaluator.sessions import draw_sessions
from tools.catalog.demo import DEMO_CATALOG

pytestmark = pytest.mark.slow

FLOORS = tomllib.loads(Path(__file__).with_name("floors.toml").read_text())


@pytest.mark.parametrize("name", FLOORS)
def test_the_score_has_not_dropped(name, request, demo_facts):
    count = FLOORS[name]["sessions"]
    if name == "demo":
        catalog, facts, sessions = DEMO_CATALOG, demo_facts, draw_sessions(demo_facts, count)
    else:
        request.getfixturevalue("bench_data")
        benchmark = all_benchmarks()[name]
        catalog, facts, sessions = benchmark.catalog, load_facts(benchmark.catalog), benchmark.sessions(count)
    evaluation = evaluate(catalog, facts, sessions, settings=NO_VECTORS)
    assert not evaluation.exceptions()
    assert score(evaluation.results) >= FLOORS[name]["floor"]
