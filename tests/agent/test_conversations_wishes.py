"""Saying what is wanted, and what is not."""

import pytest

from tests.agent.shoppers import demo as demo
from tests.agent.shoppers import has_color, ids, is_a, matches, understood
from tests.agent.shoppers import shop as shop
from tools.attributes.standard import STANDARD, ListingTexts

wordings = pytest.mark.parametrize


@wordings(
    "message",
    [
        "could you find me a jacket below {price} dollars",
        "hiya, im after {goods} and cant go over {price}",
        "{goods}, {price} bucks tops",
        "do you have any {goods} for no more than ${price}?",
        "{goods} £{price} max",
    ],
)
def test_a_limit_in_a_sentence_filters(shop, message):
    assert all(
        is_a(found, "jacket") and found["price"] <= shop.price for found in matches(shop.last(message))
    )


@wordings("message", ["at least {price}", "nothing under ${price}", "{price} dollars and up"])
def test_a_floor_filters(shop, message):
    assert all(found["price"] >= shop.price for found in matches(shop.last("{goods}", message)))


@wordings("message", ["20-30", "between twenty and thirty dollars", "anything from $20 to $30?"])
def test_a_range_filters(shop, message):
    assert all(20 <= found["price"] <= 30 for found in matches(shop.last("beanies", message)))


@wordings("message", ["around ${price}", "{price}ish", "roughly {price} dollars"])
def test_around_ranks_and_rules_nothing_out(shop, message):
    before, reply = shop.talk("{goods}", message)
    assert reply["total"] == before["total"]
    assert abs(reply["products"][0]["price"] - shop.price) < shop.price / 4


@wordings("message", ["boots in a 9", "size 9 boots", "boots, I'm a nine"])
def test_a_size_is_no_price(shop, message):
    reply = shop.last(message)
    assert understood(reply) == {"boots", "9"}
    assert all(found["variant"]["options"]["Size"] == "9" for found in matches(reply))


@wordings("message", ["show 3 {goods}", "give me three {goods}", "top 3 {goods}"])
def test_a_count_is_no_price(shop, message):
    reply = shop.last(message)
    assert (len(matches(reply)), understood(reply)) == (3, {"jackets"})


@wordings("message", ["gloves for a 5 year old", "{goods} under 2 lbs", "gloves to hold a 64GB phone"])
def test_an_age_or_a_spec_is_no_price(shop, message):
    assert "budget" not in [wish["slot"] for wish in shop.last(message)["understood"]]


@wordings("message", ["anything from $4 to $9?", "under 5", "ten dollars max"])
def test_when_nothing_fits_it_gives_the_lowest_price_and_swaps_no_product(shop, message):
    reply = shop.last("goggles" if shop.brand == "Burton" else "loafers", message)
    kind = "goggle" if shop.brand == "Burton" else "loafer"
    assert reply["kind"] == "no_match"
    assert f"{shop.prices_of(kind)[0]:.2f}".removesuffix(".00") in reply["message"]
    assert all(is_a(found, kind) and not found["meets_all"] for found in reply["products"])


@wordings("messages", [["lawn mower"], ["do you sell kettles?"], ["{goods}", "I need a lawn mower"]])
def test_what_is_not_sold_is_answered_with_what_is(shop, messages):
    reply = shop.last(*messages)
    assert (reply["kind"], reply["products"]) == ("no_match", [])
    assert "jackets" in reply["message"]


@wordings(
    "message", ["anything but {brand}", "not from {brand} please", "I don't like {brand}", "no {brand}"]
)
def test_a_brand_is_excluded(shop, message):
    assert all(found["brand"] != shop.brand for found in matches(shop.last("{goods}", message)))


@wordings("message", ["nothing in black", "NOT black", "any colour except black", "i hate black"])
def test_a_color_is_excluded(shop, message):
    assert not any(has_color(found, "black") for found in matches(shop.last("gloves", message)))


@wordings("message", ["scarf without stripes", "a scarf that isn't striped", "scarves, no stripes"])
def test_an_exclusion_covers_word_forms(demo, message):
    reply = demo.last(message)
    assert reply["total"] < demo.last("scarf")["total"]
    assert not any("stripe" in found["title"].lower() for found in matches(reply))


@wordings("message", ["nothing fancy", "not too thick", "ones that won't fade"])
def test_negative_words_that_exclude_nothing(shop, message):
    before, reply = shop.talk("gloves", message)
    assert reply["total"] >= before["total"]
    assert all(wish["wanted"] for wish in reply["understood"])


@wordings("message", ["no-show socks", "no show socks"])
def test_a_negative_name_is_searched(demo, message):
    assert "No-Show" in matches(demo.last(message))[0]["title"]


@wordings("message", ["black in M", "medium, black", "do you have black in a medium?"])
def test_one_variant_in_stock_meets_every_wish(shop, message):
    for found in matches(shop.last("gloves", message)):
        variants = shop.agent.clerk.catalog.product(found["id"]).variants
        assert any(
            variant.available for variant in variants if variant.options == found["variant"]["options"]
        )
        assert has_color(found, "black")
        assert found["variant"]["options"]["Size"] in ("M", "Medium")


@wordings(
    ("message", "wanted", "other"),
    [
        ("{goods} for my wife", "women", "men"),
        ("ladies {goods}", "women", "men"),
        ("men's {goods}", "men", "women"),
        ("my boyfriend needs a jacket", "men", "women"),
    ],
)
def test_a_recipient_gives_the_department(shop, message, wanted, other):
    reply = shop.last(message)
    assert wanted in understood(reply)
    first = shop.agent.clerk.catalog.product(matches(reply)[0]["id"])
    departments = STANDARD["gender"].of_listing(ListingTexts(first))
    assert other not in departments or wanted in departments


@wordings("message", ["boots for a toddler", "boots for my 3 year old"])
def test_a_small_child_gets_childrens_things(demo, message):
    assert not any("men" in found["title"].lower() for found in matches(demo.last(message)))


@wordings(
    "spellings",
    [
        ("tshirt", "t-shirt", "tee"),
        ("sneakers", "snaekers"),
        ("grey socks", "gray socks"),
        ("sweater", "jumper"),
    ],
)
def test_spellings_find_the_same_products(demo, spellings):
    assert len({demo.last(spelling)["total"] for spelling in spellings}) == 1


@wordings("slip", ["glovse", "golves", "glovs"])
def test_a_slip_is_corrected(shop, slip):
    assert ids(shop.last(slip)) == ids(shop.last("gloves"))


@wordings("message", ["{}", "do you have {}?", "sku {} please"])
def test_a_code_comes_first(demo, message):
    product = list(demo.agent.clerk.catalog.products())[200]
    assert ids(demo.last(message.format(product.variants[0].sku)))[0] == product.id


@wordings("message", ["men's shirts and ties", '27" monitor', "NOT red", "a:b*", "🧤🧤", "", "   ", "((("])
def test_any_syntax_gets_an_answer(shop, message):
    reply = shop.last(message)
    assert reply["message"]
    assert not shop.agent.clerk.status()["failures"]


@wordings("message", ["my ears freeze on the bike", "a gift for my dad", "something warm for winter"])
def test_a_vague_message_gets_a_varied_page_and_a_question(shop, message):
    reply = shop.last(message)
    assert len({found["categories"][-1] for found in matches(reply)}) > 1
    assert len(reply["question"]["options"]) > 1


def test_a_feature_with_a_negative_name_is_a_wish(demo):
    assert understood(demo.last("gloves", "non-slip")) == {"gloves", "non slip"}
