"""Messages without punctuation, places on the list in any form, and sentences that mean their opposite."""

from pathlib import Path

import pytest

from agent import Agent, Settings
from tests.shops import matching, shown, talk

pytestmark = pytest.mark.slow

CATALOG = Path(__file__).with_name("market-stall.csv")


@pytest.fixture(scope="module")
def with_meaning():
    agent = Agent(CATALOG, settings=Settings(use_vectors=True))
    assert agent.clerk.build_vectors()
    return agent


def wishes(reply):
    return {each["value"] for each in reply["understood"]}


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("a 15 inch laptop", {"laptop-15"}),
        ("a bookcase with 5 shelves", {"rack-5"}),
        ("a navy scarf", {"scarf-3"}),
    ],
)
def test_a_listing_may_put_it_otherwise(agent, message, expected):
    assert matching(talk(agent, message)[-1]) == expected


@pytest.mark.parametrize(
    "question",
    ["my counter is quite low will it fit under", "leg wobbles how do i tighten it", "do i need tools"],
)
def test_a_question_needs_no_mark(agent, question):
    reply = talk(agent, "ST-4471", question)[-1]
    assert (reply["kind"], shown(reply)) == ("answer", ["ST-4471"])


def test_after_a_lookup_another_thing_is_still_searched(agent):
    assert matching(talk(agent, "ST-4471", "do you have hats?")[-1]) == {"hat-1", "hat-2"}


def test_a_choice_of_two_words_asks_about_the_one_on_show(with_meaning):
    assert "matte" in talk(with_meaning, "ST-4471", "matte or glossy")[-1]["message"]


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [("how much weight can it carry?", "120 kg", "4 kg"), ("how much does it weigh?", "4 kg", "120 kg")],
)
def test_a_load_is_not_a_weight(agent, question, right, wrong):
    message = talk(agent, "ST-4471", question)[-1]["message"]
    assert right in message
    assert wrong not in message


def test_a_list_that_lost_its_line_breaks_is_quoted_by_the_line(agent):
    assert "“Warranty: five years”" in talk(agent, "rucksacks", "what is the warranty?")[-1]["message"]


@pytest.mark.parametrize(
    ("message", "places"),
    [("compare the first, third and fourth", [0, 2, 3]), ("compare number one and number three", [0, 2])],
)
def test_every_place_named_is_compared(agent, message, places):
    listed, compared = talk(agent, "scarves", message)
    assert shown(compared) == [shown(listed)[place] for place in places]


@pytest.mark.parametrize("message", ["second one, no", "please don't show me item 2 again"])
def test_one_that_is_turned_down_goes_and_the_rest_stay(agent, message):
    listed, after = talk(agent, "scarves", message)
    assert matching(after) == matching(listed) - {shown(listed)[1]}


@pytest.mark.parametrize("message", ["I said wool", "these aren't wool", "you keep ignoring the wool part"])
def test_to_insist_on_a_wish_is_not_to_take_it_back(agent, message):
    assert "I understood “wool”" in talk(agent, "a wool scarf", message)[-1]["message"]


@pytest.mark.parametrize("message", ["hats again please", "rewind to hats"])
def test_an_earlier_search_comes_back_with_its_limits(agent, message):
    assert matching(talk(agent, "hats under 20", "now scarves", message)[-1]) == {"hat-1"}


def test_two_negatives_refuse_nothing(agent):
    reply = talk(agent, "scarves", "school won't accept anything except wool")[-1]
    assert {"scarf-2", "scarf-5"} <= matching(reply)


def test_a_request_ends_what_was_being_dropped(agent):
    assert matching(talk(agent, "scarves", "enough of that i also need a hat")[-1]) == {"hat-1", "hat-2"}


@pytest.mark.parametrize("message", ["lurex is horribly prickly", "my girlfriend has vetoed lurex"])
def test_a_refusal_with_no_cue_is_heard(with_meaning, message):
    ids = shown(talk(with_meaning, "scarves", message)[-1])
    assert ids
    assert "scarf-4" not in ids


def test_to_do_without_a_wish_lifts_it(with_meaning):
    reply = talk(with_meaning, "a scarf with a fringe", "I suppose I can live without the fringe after all")[
        -1
    ]
    assert len(matching(reply)) == 5


def test_a_word_that_tells_the_kind_apart_narrows_it(with_meaning):
    assert matching(talk(with_meaning, "shampoo", "it's for curly hair")[-1]) == {"shampoo-curl"}


def test_a_matter_for_the_shop_is_not_asked_of_a_listing(with_meaning):
    reply = talk(with_meaning, "scarves", "If I order tonight, will it get here before Saturday?")[-1]
    assert reply["kind"] == "chat"
    assert "scarves" in wishes(reply)


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (("scarves", "red or silk"), {"scarf-1", "scarf-3"}),
        (("coffee", "whole bean only", "under 12"), {"coffee-beans"}),
        (("hats", "I'm a woman about 60kg"), {"hat-1", "hat-2"}),
        (("hats", "something sporty"), {"hat-1", "hat-2"}),
    ],
)
def test_a_later_wish_rules_out_no_more_than_it_says(agent, messages, expected):
    assert matching(talk(agent, *messages)[-1]) == expected


def test_a_variety_keeps_the_name_of_its_kind(agent):
    assert "coffee" in wishes(talk(agent, "coffee", "whole bean only")[-1])


def test_the_wish_that_stands_in_the_way_is_the_one_blamed(agent):
    message = talk(agent, "scarves, not green", "cotton", "blue", "under 100")[-1]["message"]
    assert "They come in red." in message


def test_a_width_is_not_given_for_a_height(agent):
    assert "doesn't say" in talk(agent, "BK-2210", "how tall is it?")[-1]["message"]


def test_a_price_per_unit_is_not_guessed(agent):
    message = talk(agent, "coffee", "which of the first two is cheaper per pound?")[-1]["message"]
    assert message.startswith("I can't work out their prices per pound")


def test_what_is_in_it_is_its_ingredients(agent):
    assert "“water, soap, salt”" in talk(agent, "Daily Shampoo", "what's in it?")[-1]["message"]
