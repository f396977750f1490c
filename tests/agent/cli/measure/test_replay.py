import json

import pytest

from tests.agent.cli.running import assert_refused, row, run, write_catalog


@pytest.fixture
def benchmark(tmp_path):
    """The second customer refuses the very thing that is their target."""
    mugs = (row(f"M{number}", f"Green Mug {number}", 5) for number in range(120))
    catalog = write_catalog(tmp_path, *mugs, row("P", "Red Pen", 2))
    sessions = (
        {"sample_id": name, "scenario_type": "plain", "ground_truth": {"parent_asin": "P"}, "opener": opener}
        for name, opener in (("easy", "a red pen"), ("hard", "a green mug, nothing red"))
    )
    dataset = tmp_path / "sessions.jsonl"
    dataset.write_text("\n".join(map(json.dumps, sessions)))
    return "--catalog", catalog, "--dataset", dataset


def test_a_drawn_session_follows_the_target_to_its_hit(tmp_path):
    output = run("replay", "--session", "drawn_0_0007", "--trace-html", tmp_path / "page.html").stdout
    assert "drawn_0_0007" in output.splitlines()[0]
    assert "(retrieve) → " in output
    assert "shown as #1 (plan)" in output
    assert output.splitlines()[-1].startswith("Hit on turn ")
    assert (tmp_path / "page.html").read_text(encoding="utf-8").count("<article") == output.count("you> ")


def test_it_plays_the_first_session_unless_told_otherwise(benchmark):
    output = run("replay", *benchmark).stdout
    assert "Hit on turn 1 at rank 1: score 1.00." in output
    assert "hard" not in output


def test_misses_alone_are_shown(benchmark):
    output = run("replay", "--misses", *benchmark).stdout
    assert "easy" not in output
    assert output.count("you> ") == 10
    assert output.endswith("Missed 1 of 2 sessions.\n")


def test_an_unknown_session_is_one_line(benchmark):
    assert_refused(run("replay", "--session", "nope", *benchmark), "'nope'", "easy")


@pytest.mark.parametrize("arguments", [["--fresh"], ["talk.json", "--misses"]])
def test_options_of_the_other_mode_are_refused(arguments):
    assert_refused(run("replay", *arguments), arguments[-1])


def test_no_misses_leave_no_stale_page_but_an_error_spares_it(benchmark, tmp_path):
    page = tmp_path / "page.html"
    page.write_text("yesterday's")
    assert_refused(run("replay", "--session", "nope", "--trace-html", page, *benchmark), "'nope'")
    assert page.read_text() == "yesterday's"
    result = run("replay", "--misses", "--session", "easy", "--trace-html", page, *benchmark)
    assert "no turn to trace" in result.stderr
    assert "no turn to trace" in page.read_text(encoding="utf-8")
