import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph.commands import AskAbout
from graph.dialogue import Dialogue
from tests.graph.answers.shop import ROWS, answered, open_shop, showing


def ask(catalog, product_id, topic):
    command = AskAbout(product_ids=(product_id,), topic=topic)
    return answered([command], showing(catalog, product_id), catalog).message.split(": ", 1)[1]


@pytest.mark.parametrize(
    ("product_id", "topic", "expected"),
    [
        ("shell", "how much is", "It costs $120."),
        ("shell", "what's the price of the jacket", "It costs $120."),
        ("parka", "cost", "It costs $80 as shown, and $80 to $95 across its options."),
        ("mug", "how much", "The listing doesn't say what it costs."),
        ("parka", "who makes", "The brand is Fellside."),
        ("mug", "brand", "The listing doesn't say who makes it."),
        ("parka", "what's made of", "On material, the listing says “100% nylon”."),
        ("shell", "fabric", "On material, the listing says “Fully waterproof polyester”."),
        ("parka", "any good", "It has 4.6 stars from 1,200 ratings."),
        ("shell", "reviews", "It has 4.1 stars from 1 rating."),
        ("mug", "rating", "The listing doesn't say how it is rated."),
        ("parka", "what sizes are available", "It comes in Large and Medium."),
        ("parka", "other colours", "It comes in Red and Teal."),
        ("shell", "what colour is", "The listing gives its color as “Grey”."),
        ("mug", "sizes", "The listing doesn't say what sizes it comes in."),
        ("parka", "in stock", "It is in stock, except in Red / Medium."),
    ],
)
def test_standard_facts(catalog, product_id, topic, expected):
    assert ask(catalog, product_id, topic) == expected


@pytest.mark.parametrize(
    ("topic", "expected"),
    [
        ("red in M", "It is sold out in Red / Medium. In stock: Red / Large and Teal / Medium."),
        ("come in a medium", "It is in stock in Teal / Medium, at $95."),
        ("in blue", "It is in stock in Teal / Medium, at $95."),
        ("in navy", "No, it isn't available in navy. It comes in Red and Teal."),
        ("extra large", "No, it isn't available in XL. It comes in Large and Medium."),
    ],
)
def test_one_variant_must_have_all_that_is_asked(catalog, topic, expected):
    assert ask(catalog, "parka", topic) == expected


@pytest.mark.parametrize(
    ("topic", "passage"),
    [
        ("waterproof", "Showerproof but not waterproof"),
        ("is water resistant", "Showerproof but not waterproof"),
        ("does have a pocket", "Two zipped pockets"),
        ("is the hood removable", "Detachable hood"),
        ("how much does weigh", "Item Weight: 640 g"),
        ("can go in the washing machine", "Hand wash only"),
    ],
)
def test_a_feature_is_quoted_and_never_restated(catalog, topic, passage):
    assert ask(catalog, "parka", topic) == f"The listing says “{passage}”."


@pytest.mark.parametrize("topic", ["windproof", "where is made", "has a warranty", "fit a 15 inch laptop"])
def test_what_the_listing_leaves_out(catalog, topic):
    assert ask(catalog, "parka", topic) == "The listing doesn't say."


def test_a_partial_match_is_not_passed_off_as_an_answer(catalog):
    assert ask(catalog, "parka", "inside pockets") == "The listing doesn't say."


def test_a_wrong_guess_at_the_material_gets_the_right_one(catalog):
    assert ask(catalog, "parka", "is leather").endswith("the listing says “100% nylon”.")


def test_two_questions_get_two_answers(catalog):
    expected = "It costs $120. The listing doesn't say the rest."
    assert ask(catalog, "shell", "how much is and is windproof") == expected


def test_pointing_at_a_product_describes_it(catalog):
    assert ask(catalog, "shell", "") == (
        "It costs $120. It has 4.1 stars from 1 rating. "
        "The listing says “Fully waterproof polyester” and “Two zipped pockets”."
    )


def test_a_denial_survives_shortening_and_comes_first(tmp_path):
    padding = "and so on " * 40
    features = ["Waterproof look", "Waterproof style", f"{padding}these are not at all waterproof {padding}"]
    catalog = open_shop(tmp_path, [{"parent_asin": "a", "title": "Boots", "features": features}])
    first = re.findall("“(.*?)”", ask(catalog, "a", "waterproof"))[0]
    assert "not at all waterproof" in first
    assert len(first) < 250


def test_each_product_is_named_by_its_place_and_returned(catalog, dialogue):
    answer = answered([AskAbout(product_ids=("shell", "mug"), topic="price")], dialogue, catalog)
    assert answer.kind == "answer"
    assert [product.id for product in answer.products] == ["shell", "mug"]
    assert [line.split(":")[0] for line in answer.message.splitlines()] == [
        "#2 Fellside Men's Ridge Shell Jacket",
        "#3 Plain Mug",
    ]


def test_a_product_from_an_earlier_list_has_no_number(catalog, dialogue):
    later = showing(catalog, "parka", after=dialogue)
    assert answered([AskAbout(product_ids=("mug",))], later, catalog).message.startswith("Plain Mug: ")


def test_references_that_fit_nothing(catalog, dialogue, tmp_path):
    assert "from 1 to 4" in answered([AskAbout()], dialogue, catalog).message
    assert "haven't shown" in answered([AskAbout()], Dialogue(session_id="s"), catalog).message
    without_parka = open_shop(tmp_path, ROWS[1:])
    assert "no longer" in answered([AskAbout(product_ids=("parka",))], dialogue, without_parka).message


QUESTION_WORDS = "how much is it in red and or size m 9 made of who where not waterproof pockets ? one wash"


@given(st.text(max_size=40) | st.lists(st.sampled_from(QUESTION_WORDS.split()), max_size=8).map(" ".join))
def test_any_question_is_answered_and_quotes_only_the_listing(catalog, topic):
    message = ask(catalog, "parka", topic)
    listing = catalog.product("parka").model_dump_json()
    assert message
    for quote in re.findall("“(.*?)”", message):
        assert all(part in listing for part in re.split("[:,] ", quote))


def test_the_size_of_a_part_is_not_the_range_of_sizes(catalog):
    assert ask(catalog, "mug", "handle size") == "The listing doesn't say."
