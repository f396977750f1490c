import pytest

from evaluator.catalog import Facts
from evaluator.ceiling import hard_bounds, oracle_scores
from evaluator.jobs import told_at_once
from tests.evaluator.doubles import session
from tools.catalog.card import Card


def twins(count):
    return {str(place): Facts(Card("Socks", ("wool",)), count - place) for place in range(count)}


def test_an_override_or_a_twist_lowers_the_hard_bound(tiny_facts):
    sessions = [session(), session("change", opener="a", twist="b"), session("intent_override")]
    first, twisted, overridden = hard_bounds(sessions, tiny_facts)
    assert (first, twisted) == pytest.approx((1.0, 0.98))
    assert round(overridden, 2) in (0.96, 0.94)


def test_the_oracle_loses_only_to_ties():
    sessions = [session(target=place) for place in ("0", "2")]
    assert oracle_scores(sessions, twins(3)) == pytest.approx([1.0, 0.96])
    sessions = [session(target=place) for place in ("99", "100")]
    assert oracle_scores(sessions, twins(101)) == pytest.approx([0.55, 0.0])


def test_facts_told_at_once_come_after_the_twist():
    told = told_at_once(session("switch", opener="a hat", twist="no, socks", facts=[("color", "red")]))
    assert (told.opener, told.twist, told.facts) == ("a hat", "no, socks. red", [])
