import json

import pytest

from evaluator.bench.__main__ import main
from evaluator.bench.catalogs import resized
from evaluator.bench.many_vectors import measure_many_vectors
from evaluator.bench.processes import medians
from evaluator.bench.real_listings import long_messages
from evaluator.bench.targets import targets_table
from evaluator.catalog import load_facts

pytestmark = pytest.mark.slow


def test_a_resized_catalog_keeps_the_targets_as_they_were(tiny_catalog, tiny_facts, tmp_path):
    for size in (1, 30):
        facts = load_facts(resized(tiny_catalog, size, {"SHELL"}, tmp_path))
        assert len(facts) == size
        assert facts["SHELL"] == tiny_facts["SHELL"]


def test_one_slow_round_does_not_move_a_figure():
    rounds = [{"shopclerk": {"median_ms": ms, "peak_mb": None}} for ms in (5, 40, 6)]
    assert medians(rounds) == {"shopclerk": {"median_ms": 6, "peak_mb": None}}


def test_each_target_is_met_missed_or_not_measured():
    ours, starter = {"median_ms": 6, "p95_ms": 30}, {"median_ms": 24}
    rows = targets_table({"scripted-50k": {"shopclerk": ours, "starter": starter}}).rows
    assert [row[1:] for row in rows[:3]] == [
        ["0.25", "0.333", "met"],
        ["1.25", "1", "missed"],
        [None, "3", "not measured"],
    ]


def test_a_section_measures_each_agent_and_keeps_the_sections_measured_before(small_bench_data, tmp_path):
    flags = ["--sessions", "2", "--rounds", "1", "--work", str(tmp_path / "work"), "--results", str(tmp_path)]
    main(["--sections", "scripted-50k", "--agents", "shopclerk", "starter", *flags])
    main(["--sections", "scripted-5k", "--agents", "starter", *flags])
    targets, small, large = json.loads((tmp_path / "bench.json").read_text())["tables"]
    assert [[row[0] for row in table["rows"]] for table in (small, large)] == [
        ["starter"],
        ["shopclerk", "starter"],
    ]
    assert "An empty LangGraph" in large["note"]
    assert all(float(row[1]) > 0 for row in targets["rows"][:4])


def test_long_messages_are_of_many_sorts_and_within_the_limit():
    rows = [{"title": f"Jug {n}", "features": [f"Holds {n} oz of milk"] * 9} for n in range(300)]
    messages = long_messages(rows, [f"jug number {n}" for n in range(200)])
    assert len(set(messages)) == 15
    assert max(map(len, messages)) == 2000


def test_meaning_is_timed_on_random_vectors_and_leaves_nothing_behind(tmp_path):
    figures = measure_many_vectors(tmp_path, 1000)
    assert 0 < figures["median_ms"] <= figures["p95_ms"]
    assert not list(tmp_path.iterdir())
