import json

import pytest

from evaluator.compare import compare_files, paired_difference
from tools.errors import UserError


def results_file(path, turns):
    sessions = [
        {"sample_id": name, "scenario_type": "buying", "first_hit_turn": turn, "best_rank": turn and 1}
        for name, turn in turns.items()
    ]
    path.write_text(json.dumps({"sessions": sessions}))
    return path


def test_pairing_shows_a_small_steady_gain_that_the_spread_would_hide():
    before = [0.0, 0.9] * 50
    assert paired_difference(before, [score + 0.01 for score in before]) == pytest.approx((0.01, 0.01, 0.01))


def test_the_interval_is_as_wide_as_theory_says():
    # Gains of ±1 over 400 sessions have a standard error of 0.05.
    assert paired_difference([0, 1] * 200, [1, 0] * 200) == pytest.approx((0, -0.098, 0.098), abs=0.01)


def test_files_are_paired_by_sample_id_not_by_order(tmp_path):
    first = results_file(tmp_path / "a.json", {"x": 2, "y": 6})
    second = results_file(tmp_path / "b.json", {"y": 5, "x": 1})
    assert compare_files(first, second).rows[0] == [
        "all",
        2,
        "0.9400",
        "0.9600",
        "+0.0200 [+0.0200, +0.0200]",
    ]


def test_files_that_cannot_be_compared_are_refused(tmp_path):
    first = results_file(tmp_path / "a.json", {"x": None})
    (tmp_path / "notes.json").write_text("[]")
    for other, cause in [
        (results_file(tmp_path / "b.json", {"y": 1}), "different sessions"),
        (tmp_path / "notes.json", "not a results file"),
        (tmp_path / "absent.json", "Cannot read"),
    ]:
        with pytest.raises(UserError, match=cause):
            compare_files(first, other)
