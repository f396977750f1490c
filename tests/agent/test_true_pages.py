"""A match is a product that its listing shows to fit. The shop is invented."""

from pathlib import Path

import pytest

from agent import Agent
from tests.shops import matching, shown, talk

STORE = Path(__file__).with_name("general-store.csv")
BEDS = {"bed", "bed-wide", "bed-plain"}
KETTLES = {"kettle", "kettle-2", "kettle-3"}


@pytest.fixture(scope="module")
def store():
    return Agent(STORE)


def card(reply, product_id):
    return next(product for product in reply["products"] if product["id"] == product_id)


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("olive oil", {"oil-1", "oil-2"}),
        ("bunk bed", BEDS),
        ("cheapest bunk bed", BEDS),
        ("would you mind finding me a kettle below 40 dollars", {"kettle"}),
        ("where are you hiding the kettles?", KETTLES),
        ("my kettle finally died", KETTLES),
        ("1000 ml olive oil", {"oil-1"}),
        ("a bunk bed no wider than 1 m", {"bed"}),
        ("organic olive oil", {"oil-1"}),
        ("olive oil on sale", {"oil-1"}),
        ("olive oil, 4 stars and up", {"oil-1"}),
        ("scarves with over 100 reviews", {"scarf-wool"}),
        ("a scarf, blue if possible", {"scarf-cotton"}),
        ("food for a cat", {"food-cat"}),
        ("a scarf under $60|she finds wool itchy, so no wool please", {"scarf-cotton", "scarf-silk"}),
        ("kettles|I don't care for black", {"kettle", "kettle-3"}),
        ("Boyle kettles|show me a different brand", {"kettle-2"}),
        ("a scarf for my sister, up to $60|forget the scarf, let's get her a handbag", {"bag"}),
        ("kettles under $40|what about bunk beds?", BEDS),
        ("kettles under $40|never mind the price", KETTLES),
    ],
)
def test_the_matches_are_what_fits_and_the_total_counts_them(store, said, expected):
    reply = talk(store, *said.split("|"))[-1]
    assert (matching(reply), reply["total"]) == (expected, len(expected))


@pytest.mark.parametrize("said", ["peanut free bars", "bars, no peanuts", "a bar, he's allergic to peanuts"])
def test_only_what_is_shown_to_be_free_of_an_allergen_is_shown(store, said):
    [reply] = talk(store, said)
    assert set(shown(reply)) == {"bar-free", "bar-listed"}
    assert ("check the label" in reply["message"]) == ("allergic" in said)


def test_an_alternative_says_what_it_lacks_or_does_not_state(store):
    [reply] = talk(store, "a bunk bed no wider than 100 cm")
    assert card(reply, "bed")["attributes"] == {"Width": "97 cm"}
    assert card(reply, "bed-wide")["lacks"] == ["no wider than 100 cm"]
    assert card(reply, "bed-plain")["not_stated"] == ["no wider than 100 cm"]


def test_a_card_names_the_kind_and_the_price_before_a_sale(store):
    oil = card(talk(store, "olive oil")[0], "oil-1")
    assert (oil["product_kind"], oil["price"], oil["regular_price"]) == ("Oils", 12, 15)


def test_understood_tells_a_wish_that_filters_from_one_that_ranks(store):
    [reply] = talk(store, "a warm scarf under $50")
    assert {wish["value"]: wish["filters"] for wish in reply["understood"]} == {
        "warm": False,
        "scarf": True,
        "under $50": True,
    }
    assert "can't check “warm”" in reply["message"]


@pytest.mark.parametrize(
    ("said", "words"),
    [("a kettle under $5", "The lowest price is $35"), ("a lawn mower", "I couldn't find “lawn mower”")],
)
def test_the_reply_says_what_could_not_be_found(store, said, words):
    [reply] = talk(store, said)
    assert (reply["kind"], reply["total"], matching(reply)) == ("no_match", 0, set())
    assert words in reply["message"]


def test_a_person_who_writes_like_the_challenges_script_keeps_their_budget(store):
    [reply] = talk(store, "I'm looking for Kitchen Kettles. Under $40 please.")
    assert matching(reply) == {"kettle"}


def test_a_switch_says_what_it_kept_and_dropped(store):
    reply = talk(store, "a red scarf for my sister, up to $60", "forget the scarf, get her a handbag")[-1]
    assert "I kept" in reply["message"]
    assert "I dropped “red”" in reply["message"]


@pytest.mark.parametrize("back", ["undo that", "go back to the kettles", "show me the list from before"])
def test_going_back_brings_the_earlier_list_in_its_order(store, back):
    first, _, again = talk(store, "kettles", "what about scarves?", back)
    assert shown(again) == shown(first)


def test_turning_one_down_keeps_the_rest(store):
    first, second = talk(store, "kettles", "I don't like the first one")
    assert matching(second) == matching(first) - {shown(first)[0]}


def test_several_things_each_have_a_group_and_their_own_limits(store):
    both, one = talk(store, "a kettle under $40 and a scarf under $30", "let's start with the scarf")
    assert [(group["name"], group["total"]) for group in both["groups"]] == [("kettle", 1), ("scarf", 1)]
    assert matching(both) == {"kettle", "scarf-cotton"}
    assert matching(one) == {"scarf-cotton"}


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ("what brands of kettle do you carry?", "Boyle and Hartop"),
        ("kettle brands", "Boyle and Hartop"),
        ("what is the price range of your bunk beds?", "$400 to $650"),
        ("how much weight does the Oak Bunk Bed hold?", "90 kg"),
        ("Oak Bunk Bed|is it fireproof?", "doesn't say"),
        ("kettles|which is lightest?", "900 g"),
        ("kettles|I'll take the green one", "$35"),
    ],
)
def test_a_question_is_answered_in_words(store, said, words):
    assert words in str(talk(store, *said.split("|"))[-1])


@pytest.mark.parametrize("said", ["no, that's not what I asked", "¿tienes algo más barato para regalar?"])
def test_what_is_not_understood_leaves_the_search_as_it_was(store, said):
    first, second = talk(store, "kettles under $60", said)
    assert (second["kind"], second["understood"]) == ("chat", first["understood"])
