"""The shop's own headings, categories and names decide how a message is read."""

from pathlib import Path

import pytest

from tests.shops import last_reply, matching, shown

pytestmark = pytest.mark.slow

CATALOG = Path(__file__).with_name("paint-shop.csv")


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("green emulsion", {1, 2}),
        ("emulsion|5 litres or bigger", {2, 3}),
        ("emulsion|not 2.5L", {2, 3}),
        ("filler", {4, 5}),
        ("Which wallpapers are paste-the-wall?", {6}),
        ("wallpaper, no flowers", {7}),
        ("washable wallpaper|any wallpaper, washable or not", {6, 7}),
        ("do you sell wallpaper or not?", {6, 7}),
        ("ladders|it has to be brand new", {8}),
        ("ladders|not the PT-1008", {9}),
        ("ladder accessories", {10, 11}),
        ("ladders|any accessories?", {10, 11}),
        ("a compressor of at least 2 horsepower", {13, 31}),
        ("a compressor under 2k", {12, 13}),
        ("bulbs|at least 3000K", {29, 30}),
        ("bulbs|under 4000K", {28}),
        ("bulbs|do you have any by Next?", {28}),
        ("a 1/2 ratchet", {14}),
        ("a 1/2 ratchet|make that a 3/8", {15}),
        ("feeler gauges 20-60", {18}),
        ("essential oil", {20}),
        ("wallpaper|is the Ticking Wallpaper washable?|which ones are?", {7}),
        ("wallpaper|is the Ticking Wallpaper washable?|have you got one that isn't?", {6}),
        ("is the Meadow Wallpaper washable?|show me one that is", {7}),
        ("a weighted ratchet", set()),
        ("emulsion|fern or dove", {1, 3}),
        ("blades for a Cutex 10|sorry, the 20", {33}),
        ("blades for a Cutex 20|actually it's the pro", {34}),
        ("emulsion|6 tins", {1, 2, 3}),
        ("primer|safe for cats", {16}),
        ("step ladder|primers for it?", {16, 17}),
        ("a dishwasher safe bucket", {35}),
        ("drop cloth", {22}),
        ("I need a knee support", {24}),
        ("clip on lamp", {25}),
        ("chalk line", {27}),
    ],
)
def test_what_is_called_a_match(agent, said, expected):
    assert matching(last_reply(agent, said)) == {f"PT-{1000 + number}" for number in expected}


@pytest.mark.parametrize(("side", "expected"), [("Indoor", "PT-1016"), ("Outdoor", "PT-1017")])
def test_a_quoted_title_tells_namesakes_apart(agent, side, expected):
    assert shown(last_reply(agent, f"what is the coverage of the Fast Primer - {side}?")) == [expected]


def test_a_stock_code_finds_its_product(agent):
    assert shown(last_reply(agent, "K55081"))[0] == "PT-1008"


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("emulsion|which is cheapest per litre?", "Moss 5L has the lowest price per litre: 6.80"),
        ("filler|which is better value per kg?", "Fine Filler 1kg has the lower price per kg: 6, against 8"),
        ("how much is the Powder Filler per 100g?", "0.80 per 100g"),
        ("step ladder|how much for three?", "For 3 it comes to 120, at 40 each"),
        ("ladders|which is cheapest per kg?", "I can't work out their prices per kg"),
        ("a ladder for a 2016 Transit", "I can't check “2016 transit”"),
        ("ladders|something lighter", "I can't check “lighter”"),
    ],
)
def test_what_is_worked_out_and_what_is_not(agent, said, expected):
    assert expected in last_reply(agent, said)["message"]


def test_a_matching_thing_keeps_the_colour(agent):
    assert "I kept “green”" in last_reply(agent, "green emulsion|and a matching primer?")["message"]


def test_it_and_another_are_both_bought(agent):
    said = "ladders|tell me about the first one|I'll take it and the second one"
    assert set(shown(last_reply(agent, said))) == {"PT-1008", "PT-1009"}


def test_either_asks_about_both(agent):
    reply = last_reply(agent, "ladders|compare 1 and 2|does either have treads?")
    assert reply["kind"] == "answer"
    assert "Five treads" in reply["message"]


def test_adding_some_is_buying(agent):
    assert last_reply(agent, "step ladder|ok add 2 of those")["purchase"]["product_id"] == "PT-1008"
