from collections import Counter
from statistics import median

import pytest

from evaluator.catalog import Facts
from evaluator.sessions import Targets, check_targets, draw_sessions, load_sessions
from tests.evaluator.doubles import session
from tools.catalog.card import Card
from tools.errors import UserError

CARD = Card("Socks", ("wool",))
GOOD = '{"sample_id": 7, "scenario_type": "buying", "ground_truth": {"parent_asin": "A"}, "difficulty": 2}\n'


def test_other_keys_and_blank_lines_are_ignored(tmp_path):
    (tmp_path / "s.jsonl").write_text(f"\n{GOOD}\n")
    assert load_sessions(tmp_path / "s.jsonl") == [session("buying", "A", "7")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "holds no sessions"),
        (b"\xff\xfe", "Cannot read"),
        (GOOD.encode() + b"{oops", "line 2.*Invalid JSON"),
        (b'{"sample_id": "a", "scenario_type": "buying"}', "line 1.*ground_truth"),
        (GOOD.replace("buying", "haggling").encode(), "scenario_type must be one of buying"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "s.jsonl").write_bytes(content)
    with pytest.raises(UserError, match=cause):
        load_sessions(tmp_path / "s.jsonl")


def test_sessions_for_another_catalog_are_refused(tiny_facts):
    with pytest.raises(UserError, match=r"1 of 2 sessions.*wants KETTLE"):
        check_targets([session(), session(target="KETTLE")], tiny_facts)


def test_a_draw_has_distinct_targets_in_the_challenges_mix_and_follows_its_seed(demo_facts):
    drawn = draw_sessions(demo_facts, 200)
    assert len({s.target for s in drawn}) == 200
    mix = Counter(s.scenario_type for s in drawn)
    assert mix == {"buying": 80, "browsing": 80, "intent_override": 30, "boundary": 10}
    assert drawn == draw_sessions(demo_facts, 200)
    assert [s.target for s in drawn] != [s.target for s in draw_sessions(demo_facts, 200, seed=1)]


def test_popular_targets_have_more_reviews_than_uniform_ones():
    facts = {str(number): Facts(CARD, number) for number in range(2000)}
    popular, uniform = (median(int(s.target) for s in draw_sessions(facts, targets=way)) for way in Targets)
    assert popular > 1300
    assert 850 < uniform < 1150


def test_a_small_unrated_catalog_gives_one_session_for_each_product_in_stock():
    facts = {"a": Facts(CARD, 0), "b": Facts(CARD, 0), "gone": Facts(CARD, 0, available=False)}
    assert sorted(s.target for s in draw_sessions(facts)) == ["a", "b"]
    with pytest.raises(UserError, match="no product in stock"):
        draw_sessions({"gone": facts["gone"]})
