"""Conditions that are put in passing, corrections of one word, and a trade's own names and columns."""

from pathlib import Path

import pytest

from tests.shops import shown, talk

pytestmark = pytest.mark.slow

CATALOG = Path(__file__).with_name("trade-counter.csv")


def matches(agent, *messages):
    return {each["id"] for each in talk(agent, *messages)[-1]["products"] if each["meets_all"]}


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("a case for my Pixel", {"case-pixel"}),
        ("I have a Galaxy and I need a case for it", {"case-galaxy"}),
        ("I need a lamp that dims", {"lamp-dims", "lamp-brass"}),
        ("my sofa is black, so show me a desk lamp in that colour", {"lamp-black"}),
        ("a brass lamp", {"lamp-brass"}),
        ("a fan under 30 dB", {"fan-quiet"}),
        ("a lamp with at least 1000 lumens", {"lamp-dims"}),
        ("hockey stick, stiff flex", {"stick-stiff"}),
        ("a switch with more than 8 ports", {"switch-16"}),
        ("a switch with at least 8 ports", {"switch-8", "switch-16"}),
        ("a U-lock", {"lock-u"}),
        ("an inner tube", {"tube"}),
        ("a snorkel tube", set()),
        ("anything from Zorblax?", set()),
        ("I like Fellgate, show me their jackets", {"jacket-down"}),
    ],
)
def test_a_condition_filters_however_it_is_tied_to_the_thing(agent, message, expected):
    assert matches(agent, message) == expected


@pytest.mark.parametrize(
    ("message", "refused"),
    [
        ("a jacket that isn't filled with down", "jacket-down"),
        ("I need a lock, just not a U-lock", "lock-u"),
        ("show me locks, leaving out the Hoplo ones", "lock-cable"),
        ("wool's a no go, what socks do you have?", "socks"),
        ("socks without wool would suit me", "socks"),
        ("I need socks but none with wool", "socks"),
        ("chain locks scratch the paint, never again. I need a lock", "lock-chain"),
        ("I had a Fellgate and it leaked. Show me jackets from anybody else", "jacket-down"),
    ],
)
def test_what_is_refused_is_not_shown(agent, message, refused):
    ids = shown(talk(agent, message)[-1])
    assert ids
    assert refused not in ids


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (("almond milk", "sorry, I meant oat"), {"milk-oat"}),
        (("Keepsafe chain lock", "any cheaper locks?"), {"lock-cable"}),
        (("locks", "chain not cable"), {"lock-chain"}),
        (("locks", "I will need tubes too"), {"tube"}),
        (("helmets", "Norrvik jackets"), {"jacket-fleece"}),
        (("fans under 40", "eh, you know what, price doesn't matter"), {"fan-quiet", "fan-loud"}),
        (("a lock under 40", "on second thought make it a fan"), {"fan-loud"}),
    ],
)
def test_a_later_message_changes_only_what_it_means_to(agent, messages, expected):
    assert matches(agent, *messages) == expected


def test_each_thing_keeps_the_budget_that_follows_it(agent):
    assert matches(agent, "locks under 20, fans under 40") == {"lock-cable", "fan-loud"}


def test_what_is_at_the_limit_or_for_a_child_comes_after_the_rest(agent):
    assert shown(talk(agent, "a helmet under 55")[-1])[0] == "helmet-2"


@pytest.mark.parametrize(
    ("messages", "said"),
    [
        (("which is quieter, the Gale Fan or the Hush Fan?",), "25 db, against 45 db"),
        (("cotton socks", "how many in the first one?"), "5-pack"),
        (("is the Oat Milk vegan?",), "Tag: vegan"),
        (("what do your helmets run, low end to high end?",), "from 30 to 65"),
    ],
)
def test_a_question_is_answered_from_the_listing(agent, messages, said):
    assert said in talk(agent, *messages)[-1]["message"]


def test_a_pasted_table_is_read_for_its_limits(agent):
    table = " ".join(f"{number} cm" for number in range(10, 60))
    understood = talk(agent, f"{table}. I need a fan under 30 dB")[-1]["understood"]
    assert "under 30 db" in [each["value"] for each in understood]
    assert len(understood) < 10
