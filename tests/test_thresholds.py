"""Each threshold is pinned from both sides, by replies that go wrong when it is far off."""

from pathlib import Path

import pytest

from agent import Agent, Settings
from tests.shops import shown, talk
from tools import thresholds

pytestmark = pytest.mark.slow

STORE = Path(__file__).parent / "agent" / "general-store.csv"


def last(agent, *messages):
    return talk(agent, *messages)[-1]


def only_the_kind_matches(agent):
    return [last(agent, kind)["total"] for kind in ("bunk bed", "kettle", "olive oil")] == [3, 3, 2]


def near_relations_follow(agent):
    return sorted(shown(last(agent, "stole"))) == ["scarf-cotton", "scarf-silk", "scarf-wool"]


def what_is_not_sold_has_its_likes(agent):
    return {"kettle", "kettle-2"} <= set(shown(last(agent, "teapot"))) and not shown(last(agent, "violin"))


def ideas_are_few_but_several(agent):
    return 4 < last(agent, "something to eat")["total"] < 10


def a_need_is_told_from_a_story(agent):
    records = []
    agent.clerk.observers.append(records.append)
    last(agent, "my neck gets cold on the way to work")
    last(agent, "I study Italian history")
    return [bool(record.state["search"].suggestions) for record in records] == [True, False]


def a_converted_measure_is_the_same(agent):
    return [last(agent, f"a {ounces} fl oz olive oil")["total"] for ounces in (17, 20)] == [1, 0]


def only_an_answer_is_quoted(agent):
    questions = ("can the steps go on the left?", "is it fireproof?")
    return ["doesn't say" in last(agent, "Pine Bunk Bed", each)["message"] for each in questions] == [
        False,
        True,
    ]


def the_page_turns_only_when_that_is_surely_meant(agent):
    messages = ("let me keep scrolling", "these look about right")
    pages = [last(agent, "scarves", each) for each in messages]
    return [(page["kind"], len(shown(page))) for page in pages] == [("results", 0), ("results", 3)]


def a_refusal_is_told_from_a_remark(agent):
    messages = ("cotton, meh", "the sofa at ours is wool")
    return [last(agent, "scarves", each)["total"] for each in messages] == [2, 3]


def only_a_plain_wish_filters(agent):
    messages = ("can we go silk", "sorry but the wool is making my eyes to cry")
    return [last(agent, "scarves", each)["total"] for each in messages] == [1, 2]


def only_a_sure_reading_overrules(agent):
    replacing = last(agent, "moving on from wool, I need a silk scarf")
    wishing = last(agent, "scarves", "Just back from Milan and skint, silk")
    return replacing["total"] == wishing["total"] == 1


def a_refusal_needs_no_cue(agent):
    refusing = last(agent, "bars", "Throw out the results with crunchy.")
    wishing = last(agent, "bars", "one crunch from that")
    return "bar-nut" not in shown(refusing) and wishing["total"] == 1


def a_requirement_is_met_in_other_words(agent):
    messages = ("a handbag that will take my ipad", "a kettle that plays music")
    return [last(agent, each)["total"] for each in messages] == [1, 0]


def a_purpose_filters_only_if_it_is_stated(agent):
    return [last(agent, each)["total"] for each in ("kettle for hob", "bunk bed for teenagers")] == [1, 3]


def only_a_sure_tag_stands_without_a_rule(agent):
    reply = last(agent, "scarf, knitted ideally")
    return (reply["kind"], reply["total"]) == ("results", 1)


PROBES = {
    "IS_THE_KIND": (only_the_kind_matches, 0.002, 0.98),
    "NEAR_THE_KIND": (near_relations_follow, 0.0, 0.5),
    "LIKE_THE_KIND": (what_is_not_sold_has_its_likes, 0.1, 0.8),
    "MEETS_THE_REQUIREMENT": (a_requirement_is_met_in_other_words, 0.02, 0.98),
    "PLAINLY_STATED": (a_purpose_filters_only_if_it_is_stated, 0.02, 0.999),
    "PLAUSIBLE_WITHIN": (ideas_are_few_but_several, 0.1, 50),
    "SAME_NEED": (a_need_is_told_from_a_story, 0.1, 0.9),
    "SAME_MEASURE": (a_converted_measure_is_the_same, 0.001, 0.2),
    "ANSWERS_FROM": (only_an_answer_is_quoted, 0.0, 0.99),
    "SURE_OF_ACT": (the_page_turns_only_when_that_is_surely_meant, 0.05, 0.999),
    "SURE_OF_STANCE": (a_refusal_is_told_from_a_remark, 0.02, 0.999),
    "DOUBTFUL_STANCE": (only_a_plain_wish_filters, 0.005, 0.99),
    "OVERRULES": (only_a_sure_reading_overrules, 0.05, 0.9999),
    "BEYOND_DOUBT": (only_a_sure_tag_stands_without_a_rule, 0.0, 0.99999),
    "LIKELY_REFUSAL": (a_refusal_needs_no_cue, 0.01, 0.9999),
}


def open_store():
    """A new agent each time, since an agent remembers its verdicts."""
    agent = Agent(STORE, settings=Settings(use_vectors=True))
    assert agent.clerk.build_vectors(), "The model cannot be had."
    return agent


def test_every_threshold_has_a_probe():
    assert set(PROBES) == {name for name in vars(thresholds) if name.isupper()}


@pytest.mark.parametrize("name", PROBES)
def test_the_replies_are_right_only_near_the_shipped_value(name, monkeypatch):
    probe, too_low, too_high = PROBES[name]
    right = []
    for value in (too_low, getattr(thresholds, name), too_high):
        monkeypatch.setattr(thresholds, name, value)
        right.append(bool(probe(open_store())))
    assert right == [False, True, False]
