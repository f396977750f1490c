import pytest

from evaluator.metrics import official_report
from evaluator.runner import run_session
from tests.evaluator.doubles import Puppet, session, showing


def test_unknown_and_repeated_ids_take_no_rank(tiny_facts):
    agent = Puppet(showing("SOCK"), showing("nope", "SOCK", "SOCK", "PARKA"))
    result = run_session(agent, session(), tiny_facts)
    assert (result.hit_turn, result.rank, len(result.turns)) == (2, 2, 2)
    assert result.score == pytest.approx(0.5 + 0.15 + 0.18)


def test_a_bare_id_counts_like_any_other(tiny_facts):
    response = {"message": "", "recommendations": [None, "SOCK", {"parent_asin": "SOCK"}, "PARKA"]}
    assert run_session(Puppet(response), session(), tiny_facts).rank == 2


def test_only_the_first_ten_count(demo_facts):
    ids = list(demo_facts)[:11]
    assert run_session(Puppet(showing(*ids)), session(target=ids[9]), demo_facts).rank == 10
    assert not run_session(Puppet(showing(*ids)), session(target=ids[10]), demo_facts).hit


def test_a_hit_before_an_override_or_a_twist_does_not_count(tiny_facts):
    overridden = run_session(Puppet(showing("PARKA")), session("intent_override"), tiny_facts)
    assert overridden.turns[-1].message.startswith("Actually, ignore")
    assert overridden.hit_turn == len(overridden.turns) > 2
    twisted = session("switch", opener="socks", twist="no, a parka")
    assert run_session(Puppet(showing("PARKA")), twisted, tiny_facts).hit_turn == 2


def test_the_agent_hears_neither_the_sample_id_nor_the_target(tiny_facts):
    agent = Puppet(showing(ask="other"))
    run_session(agent, session(sample_id="sample_0042"), tiny_facts)
    assert len(agent.heard) == 11
    assert "sample_0042" not in repr(agent.heard)
    assert "PARKA" not in repr(agent.heard)


def test_an_exception_or_a_broken_response_is_an_empty_turn_and_is_counted(tiny_facts):
    odd = {"message": "", "ask_attribute": 3, "recommendations": "PARKA", "usage": {"prompt_tokens": "many"}}
    result = run_session(Puppet(KeyError("x"), None, odd, showing("PARKA")), session(), tiny_facts)
    assert result.hit_turn == 4
    assert all(turn.message.startswith("Those options") for turn in result.turns[1:])
    errors = [turn.error for turn in result.turns]
    assert errors == ["KeyError: 'x'", "the response is not a dict with a message", None, None]


def test_the_report_has_the_organizers_shape_and_arithmetic(tiny_facts):
    usage = {"prompt_tokens": 5, "completion_tokens": 1}
    agent = Puppet(showing(), showing("SOCK", "PARKA", usage=usage))
    sessions = [session("buying", "PARKA", "a"), session("boundary", "SHELL", "b")]
    hit = {"hit": True, "first_hit_turn": 2, "best_rank": 2, "reciprocal_rank": 0.5}
    miss = {"hit": False, "first_hit_turn": None, "best_rank": None, "reciprocal_rank": 0.0}
    assert official_report([run_session(agent, each, tiny_facts) for each in sessions]) == {
        "sample_count": 2,
        "hit_rate_at_10": 0.5,
        "mrr": 0.25,
        "mttc": 6.5,
        "efficiency": 0.45,
        "recommended_technical_score": 0.415,
        "reported_token_usage": {"prompt_tokens": 50, "completion_tokens": 10, "total_tokens": 60},
        "scenario_metrics": {
            "boundary": {"sample_count": 1, "hit_rate_at_10": 0.0, "mrr": 0.0, "mttc": 11.0},
            "buying": {"sample_count": 1, "hit_rate_at_10": 1.0, "mrr": 0.5, "mttc": 2.0},
        },
        "sessions": [
            {"sample_id": "a", "scenario_type": "buying", **hit},
            {"sample_id": "b", "scenario_type": "boundary", **miss},
        ],
    }
