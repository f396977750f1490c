"""Names, measures and sentences that a first reading gets wrong. The shop is invented."""

from pathlib import Path

import pytest

from tests.shops import last_reply, matching, shown, talk

pytestmark = pytest.mark.slow

CATALOG = Path(__file__).with_name("corner-shop.csv")


def matches(agent, said):
    return matching(last_reply(agent, said))


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("fountain pens", {"pen", "pen-2"}),
        ("pies", {"pie", "pie-ham"}),
        ("yoga matt", {"mat", "mat-thick"}),
        ("overnite mask", {"mask"}),
        ("a round tray", {"tray-round"}),
        ("a left hand golf glove", {"glove-left"}),
        ("a right hand golf glove", {"glove-right"}),
    ],
)
def test_a_kind_is_found_however_it_is_spelt_and_without_its_supplies(agent, said, expected):
    assert matches(agent, said) == expected


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("a yoga mat 8mm thick or more", {"mat-thick"}),
        ("a size 4 football", {"ball-small"}),
        ("cot mattress 140x70", {"mattress"}),
        ("cushion 20x20", {"cushion"}),
        ("mugs, a set of 4", {"mugs-4"}),
        ("colouring pencils, at least 30 in the box", {"pencils-36"}),
        ("my budget for a new table lamp is $30", {"lamp-plain"}),
        ("a lamp, and thirty dollars is my absolute max", {"lamp-plain"}),
        ("I need a case for the Pixel 7 Pro", {"case-7"}),
        ("which lamps have a dimmer?", {"lamp"}),
        ("a lamp that works with Alexa", {"lamp"}),
        ("the lamp has to have a dimmer built in", {"lamp"}),
    ],
)
def test_a_condition_is_judged_wherever_the_listing_states_it(agent, said, expected):
    assert matches(agent, said) == expected


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("a pie without pork", ["pie"]),
        ("syrup, but not the hazelnut one", ["syrup"]),
        ("Phenoxyethanol was flagged by my patch test. I need a serum without it.", ["serum-mild"]),
        ("a fountain pen from anyone but Nibbet", ["pen"]),
        ("I'd like a pie, just please nothing savoury or with ham", ["pie"]),
        ("any brand of fountain pen except Nibbet", ["pen"]),
        ("a fountain pen, nothing flimsy or by Nibbet", ["pen"]),
        ("a fountain pen, nothing flimsy or over $40", ["pen"]),
    ],
)
def test_what_is_refused_is_known_by_its_signs_and_by_a_pronoun(agent, said, expected):
    reply = last_reply(agent, said)
    assert [each["id"] for each in reply["products"] if each["meets_all"]] == expected
    assert {"pie-ham", "syrup-nut", "serum", "pen-2"}.isdisjoint(shown(reply))


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("almond milk|oops, I meant oat", {"oat"}),
        ("Quillon fountain pens|do they make pencils?", {"pencils-12"}),
        ("Quillon fountain pens|do you sell pencils?", {"pencils-12", "pencils-36"}),
        ("fountain pens|ouch, $59? anything cheaper", {"pen"}),
        ("fountain pens under $30|just the one? fine, drop the budget", {"pen", "pen-2"}),
        ("fountain pens under $30|You know what, he's worth it, forget the price", {"pen", "pen-2"}),
        ("a Nibbet fountain pen|any brand is fine, have you one that's less than that?", {"pen"}),
    ],
)
def test_a_later_message_changes_only_what_it_means_to(agent, said, expected):
    assert matches(agent, said) == expected


def test_naming_an_earlier_thing_brings_its_list_back(agent):
    first, _, _, again = talk(agent, "pies", "the cheapest first", "now lamps", "those pies once more")
    assert again["message"].startswith("Here is that list again")
    assert sorted(shown(again)) == sorted(shown(first))


def test_a_bare_shopping_list_is_several_things(agent):
    assert [group["name"] for group in last_reply(agent, "tea, jam, syrup")["groups"]] == [
        "tea",
        "jam",
        "syrup",
    ]


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("how much are your yoga mats?", "from $19 to $36"),
        ("fountain pens|compare 1 and 2", "$24, against $59"),
        ("Scholar Fountain Pen|what was the original price?", "down from $30"),
    ],
)
def test_a_question_about_prices_is_answered_with_them(agent, said, expected):
    assert expected in last_reply(agent, said)["message"]


def test_after_a_question_about_another_kind_they_are_that_kind(agent):
    assert "lamp" not in shown(
        last_reply(agent, "lamps|how much are your fountain pens?|do they come in green?")
    )
