"""Everyday wordings, with the embedding model and without, since its tagger may overrule a rule."""

from pathlib import Path

import pytest

from tests.shops import shown, talk

pytestmark = pytest.mark.slow

CATALOG = Path(__file__).with_name("general-store.csv")


def wishes(agent, *messages):
    firm = (each for each in talk(agent, *messages)[-1]["understood"] if each["filters"])
    return {("" if each["wanted"] else "-") + each["value"].lower() for each in firm}


@pytest.mark.parametrize(
    "rating", ["your sturdiest", "an entry level", "the latest", "a brand new", "a smallish", "a high-end"]
)
def test_a_word_that_only_rates_is_no_part_of_the_kind(agent, rating):
    assert wishes(agent, f"{rating} kettle") == {"kettle"}


def test_meaning_tells_a_word_that_rates_from_one_that_classifies(agent):
    assert wishes(agent, "a splendid kettle") == {
        "kettle" if agent.clerk.settings.use_vectors else "splendid kettle"
    }
    assert wishes(agent, "a solar kettle") == {"solar kettle"}


@pytest.mark.parametrize(
    "message",
    [
        "I need a kettle that boils fast",
        "can I see kettles without logos",
        "cheapest kettle you've got",
        "and a kettle",
    ],
)
def test_another_category_is_heard_however_the_sentence_goes_on(agent, message):
    assert shown(talk(agent, "scarves", message)[-1])[0].startswith("kettle")


@pytest.mark.parametrize(
    "message", ["it has to match my handbag", "I don't need a handbag", "a handbag shape"]
)
def test_one_that_is_only_mentioned_leaves_the_search(agent, message):
    assert "scarves" in wishes(agent, "scarves", message)


@pytest.mark.parametrize(
    "message", ["the second one", "I like the second", "the second one looks good", "more about 2"]
)
def test_pointing_at_a_product_does_not_reject_it(agent, message):
    listed, pointed = talk(agent, "scarves", message)
    assert (pointed["kind"], shown(pointed)) == ("answer", shown(listed)[1:2])


@pytest.mark.parametrize("message", ["can I see a picture", "any reviews?", "link please", "add to basket"])
def test_a_part_of_a_listing_is_not_shopped_for(agent, message):
    _, pointed, asked = talk(agent, "scarves", "the second one", message)
    assert (asked["kind"], shown(asked)) == ("answer", shown(pointed))


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (["bunk beds", "forget Norvik"], {"bunk beds", "-norvik"}),
        (["bunk beds", "Norvik is overrated"], {"bunk beds", "-norvik"}),
        (["scarves", "these are all wool"], {"scarves", "-wool"}),
        (["scarves", "somewhere in the 10-20 range"], {"scarves", "$10 to $20"}),
        (["scarves under 15", "ok I can go higher, 40"], {"scarves", "under $40"}),
        (["scarves", "my number is 555-1234"], {"scarves"}),
        (["a blue scarf", "scratch blue, I'd sooner have red"], {"scarf", "red"}),
        (["scarves", "start again"], set()),
        (["scarves", "only red, no other colour"], {"scarves", "red"}),
        (["scarves", "no actually blue"], {"scarves", "blue"}),
        (["scarves", "she's got enough scarves, it's a kettle she lacks"], {"kettle"}),
        (["scarves", "nevermind I need a kettle"], {"kettle"}),
        (["kettles x2"], {"kettles"}),
        (["a kettle, a desk, plus a scarf"], {"kettle", "desk", "scarf"}),
    ],
)
def test_what_stands_afterwards(agent, messages, expected):
    assert wishes(agent, *messages) == expected


@pytest.mark.parametrize(
    ("message", "gap"), [("hmm", "not_understood"), ("ok", None), ("it arrived broken", "unanswered")]
)
def test_what_is_no_search_shows_no_list(agent, message, gap):
    reply = talk(agent, "scarves", message)[-1]
    assert (reply["kind"], reply["gap"]) == ("chat", gap)


def test_a_coeliac_is_shown_nothing_that_may_have_gluten(agent):
    reply = talk(agent, "I'm coeliac and want a bar")[-1]
    assert [each["value"] for each in reply["understood"] if not each["wanted"]] == ["gluten"]
    assert "Mystery Bar" not in [product["title"] for product in reply["products"]]


def test_an_alternative_says_which_preference_it_misses(agent):
    products = talk(agent, "a kettle, green if possible")[-1]["products"]
    assert products[0]["title"] == "Green Kettle"
    assert {each["title"]: (each["meets_all"], each["lacks"], each["not_stated"]) for each in products} == {
        "Green Kettle": (True, [], []),
        "Black Kettle": (False, ["green"], []),
        "Aurora": (False, [], ["green"]),
    }


@pytest.mark.parametrize(
    "message", ["she's obsessed with silk", "I do love silk", "silk has never let me down"]
)
def test_strong_feelings_for_a_thing_do_not_refuse_it(agent, message):
    assert "scarf-silk" in shown(talk(agent, "scarves", message)[-1])
