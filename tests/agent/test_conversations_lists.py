"""Steering the list, and talking about what is on it."""

from statistics import median

import pytest

from tests.agent.shoppers import demo as demo
from tests.agent.shoppers import has_color, ids, matches, understood
from tests.agent.shoppers import shop as shop

wordings = pytest.mark.parametrize


@wordings(
    "messages",
    [["cheapest gloves"], ["what are your least expensive gloves?"], ["gloves", "more", "sort by price"]],
)
def test_the_cheapest_is_the_cheapest_of_all(shop, messages):
    prices = [found["price"] for found in matches(shop.last(*messages))]
    assert prices == sorted(prices)
    assert prices[0] <= shop.prices_of("gloves")[0]


@wordings("message", ["your priciest item", "what's the most expensive thing you sell?"])
def test_the_priciest_is_the_priciest_of_all(shop, message):
    products = shop.agent.clerk.catalog.products()
    assert matches(shop.last(message))[0]["price"] >= max(p.price for p in products if p.available)


@wordings("message", ["best rated", "which have the best reviews?", "sort by rating"])
def test_the_best_rated_come_first(demo, message):
    before, reply = demo.talk("{goods}", message)
    assert "best rated first" in reply["message"]
    assert matches(reply)[0]["rating"] >= max(found["rating"] or 0 for found in matches(before)) - 0.2


@wordings("message", ["something cheaper", "those are too expensive", "got anything less pricey?"])
def test_cheaper_is_the_same_search_at_lower_prices(shop, message):
    before, reply = shop.talk("{goods}", message)
    assert "jackets" in understood(reply)
    assert max(found["price"] for found in matches(reply)) < median(
        found["price"] for found in matches(before)
    )


@wordings(
    "message", ["cheaper than the second one", "anything less expensive than #2?", "the 2nd one is too dear"]
)
def test_cheaper_than_one_product(shop, message):
    before, reply = shop.talk("most expensive {goods}", message)
    assert all(found["price"] < before["products"][1]["price"] for found in matches(reply))


@wordings("message", ["the second one", "number 2", "tell me about the 2nd", "I'll take #2"])
def test_a_place_is_resolved(shop, message):
    before, reply = shop.talk("{goods}", message)
    assert (reply["kind"], ids(reply)) == ("answer", ids(before)[1:2])


def test_a_brand_or_a_color_is_resolved_against_the_latest_list(shop):
    listed = shop.last("gloves")["products"]
    brand = listed[-1]["brand"]
    assert ids(shop.last("gloves", f"the {brand}")) == [next(p["id"] for p in listed if p["brand"] == brand)]
    black = shop.last("gloves", "the black one")
    assert black["kind"] == "answer"
    assert ids(black)[0] in [found["id"] for found in listed]
    assert has_color(black["products"][0], "black")


@wordings(
    "message", ["more like #2", "anything similar to the second one?", "show me others like number two"]
)
def test_more_like_keeps_the_wishes_and_leaves_itself_out(shop, message):
    before, reply = shop.talk("{goods} under {price}", message)
    assert ids(before)[1] not in ids(reply)
    assert understood(reply) == understood(before)
    assert all(found["price"] <= shop.price for found in matches(reply))


@wordings("message", ["show me more", "none of these", "what else have you got?", "next"])
def test_paging_repeats_nothing(shop, message):
    pages = shop.talk("{goods}", message, message)
    shown = [found["id"] for page in pages for found in matches(page)]
    assert len(shown) == len(set(shown))


@wordings("message", ["how much is the third one?", "what does #3 cost", "price of the 3rd one"])
def test_a_price_is_answered(shop, message):
    before, reply = shop.talk("{goods}", message)
    assert reply["kind"] == "answer"
    assert f"{before['products'][2]['price']:,.2f}".removesuffix(".00") in reply["message"]


def test_it_is_the_product_just_talked_about(shop):
    before, _, reply = shop.talk("{goods}", "the third one", "how much is it?")
    assert ids(reply) == ids(before)[2:3]


def test_a_follow_up_asks_the_same_of_another_product(shop):
    direct = shop.last("{goods}", "how much is the third one?")
    assert (
        shop.last("{goods}", "how much is the first one?", "and the third?")["message"] == direct["message"]
    )


@wordings(
    "message", ["is the first one bulletproof?", "is #1 fireproof", "the first one, is it radioactive?"]
)
def test_what_the_listing_does_not_say_is_not_made_up(shop, message):
    before, reply = shop.talk("{goods}", message)
    assert "doesn't say" in reply["message"]
    assert understood(reply) == understood(before)


@wordings("message", ["is the first one waterproof?", "is number 1 waterproof"])
def test_an_answer_quotes_the_listing(shop, message):
    answer = shop.last("waterproof {goods}", message)["message"]
    assert "“" in answer
    assert "waterproof" in answer.partition("“")[2].lower()


@wordings("message", ["compare 1 and 3", "first vs third", "what's the difference between #1 and #3?"])
def test_a_comparison(shop, message):
    before, reply = shop.talk("{goods}", message)
    assert reply["comparison"]["product_ids"] == [ids(before)[0], ids(before)[2]]
    assert all(len(set(row["values"])) > 1 for row in reply["comparison"]["rows"])


@pytest.mark.parametrize("color", ["black", "blue", "green"])
def test_a_product_pointed_at_by_color_is_shown_in_that_color(demo, color):
    (product,) = demo.last("{goods}", f"the {color} one")["products"]
    assert has_color(product, color)
