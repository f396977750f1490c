"""Changing one's mind, and answering the clerk."""

import pytest

from tests.agent.shoppers import has_color, ids, is_a, matches, understood
from tests.agent.shoppers import shop as shop

wordings = pytest.mark.parametrize


@wordings(
    "message",
    [
        "hm, make that blue",
        "actually blue",
        "no wait, not black, blue",
        "black is too dull. do you have blue?",
    ],
)
def test_a_correction_keeps_the_product_and_the_budget(shop, message):
    reply = shop.last("black beanie under $40", message)
    assert understood(reply) - {"not black"} == {"blue", "beanie", "under $40"}
    assert has_color(matches(reply)[0], "blue")


@wordings(
    "message",
    ["forget those, I need a beanie", "now show me beanies", "boots can wait. got any beanies?", "beanies"],
)
def test_a_switch_drops_the_old_wishes(shop, message):
    reply = shop.last("black boots under 300", message)
    assert [wish["slot"] for wish in reply["understood"]] == ["category"]
    assert all(is_a(found, "beanie") for found in matches(reply))


@wordings("message", ["actually, pockets would be nice too", "oh and with pockets", "it should have pockets"])
def test_filler_adds_a_wish_and_retracts_none(shop, message):
    before, reply = shop.talk("black {goods} under 500", message)
    assert understood(reply) == understood(before) | {"pockets"}


@wordings("message", ["price doesn't matter any more", "forget the budget", "money's no object", "any price"])
def test_a_limit_is_lifted(shop, message):
    reply = shop.last("{goods} under {price}", message)
    assert (understood(reply), reply["total"]) == ({"jackets"}, shop.last("{goods}")["total"])


@wordings("opening", ["gloves", "{goods}", "a gift for my dad"])
@wordings("wording", ["{}", "{} please"])
def test_every_option_of_a_question_is_understood(shop, opening, wording):
    before = shop.last(opening)
    for option in before["question"]["options"]:
        reply = shop.last(opening, wording.format(option))
        slots = [wish["name"] for wish in reply["understood"]]
        assert before["question"]["name"] in slots
        assert matches(reply)


@wordings("message", ["either", "don't care", "not fussed", "no preference really", "nope"])
def test_a_declined_question_is_not_asked_again(shop, message):
    asking, *later = shop.talk("{goods}", message, "show me more")
    assert understood(later[0]) == {"jackets"}
    assert asking["question"]["attribute"] not in [r["question"]["attribute"] for r in later if r["question"]]


@wordings("message", ["hi", "thanks", "where is my order?", "do you deliver to Ireland", "ok, thanks, bye!"])
def test_off_topic_talk_leaves_the_search_alone(shop, message):
    assert shop.last(message)["kind"] == "chat"
    before, aside, reply = shop.talk("{goods}", message, "the first one")
    assert (aside["kind"], understood(aside)) == ("chat", {"jackets"})
    assert ids(reply) == ids(before)[:1]
