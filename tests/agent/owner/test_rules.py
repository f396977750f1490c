import pytest

from agent.actions import MoreLikeThis
from agent.service import UnknownProduct, find_product
from tests.agent.owner.bike_shop import open_shop
from tests.shops import play, recorded, shown, talk
from tools.owner.applied import AppliedRule, Unmoved

HELMETS = ["raider", "talon", "swift", "orbit", "pebble", "relic"]


@pytest.fixture
def ruled(folder):
    def last(rule, *messages, **settings):
        """The last reply's matches, that reply, and what the rules did."""
        agent = open_shop(folder, f"[[rules]]\n{rule}", **settings)
        records = recorded(agent)
        reply = talk(agent, *messages)[-1]
        selection = records[-1].state.get("selection")
        return [p["id"] for p in reply["products"] if p["meets_all"]], reply, selection and selection.rules

    return last


@pytest.fixture(scope="module")
def usual(folder):
    order = shown(talk(open_shop(folder), "helmets")[0])[: len(HELMETS)]
    assert sorted(order) == sorted(HELMETS)
    return order


def test_pins_lead_in_the_owners_order(ruled, usual):
    matches, _, rules = ruled(f'when = "helmet"\npin = ["{usual[4]}", "{usual[3]}"]', "Helmets")
    assert matches == [usual[4], usual[3], *usual[:3], "relic"]
    assert rules == (AppliedRule(1, "pin", (usual[4], usual[3])),)


def test_a_buried_brand_comes_last_but_before_what_is_sold_out(ruled):
    matches, _, _ = ruled('bury = {brand = "Anon"}', "helmets")
    assert (set(matches[3:5]), matches[5]) == ({"raider", "talon"}, "relic")


def test_a_pin_beats_a_burial(ruled):
    matches, _, rules = ruled('pin = ["talon"]\nbury = {brand = "Anon"}', "helmets")
    assert (matches[0], matches[4]) == ("talon", "raider")
    assert Unmoved("talon", "is pinned") in rules[1].unmoved


def test_a_boost_lifts_among_equals_but_not_over_a_far_better_fit(ruled, usual):
    rule = f'boost = ["{usual[4]}"]'
    assert ruled(rule, "helmets")[0][0] == usual[4]
    ideas = ruled('boost = {category = "Helmets"}', "brass")[0]
    assert ideas[0] == "bell"


@pytest.mark.parametrize(
    ("pinned", "messages", "reason"),
    [
        ("orbit", ["a helmet under $80"], "breaks “under $80”"),
        ("talon", ["a helmet, not Anon"], "breaks “no Anon”"),
        ("bell", ["helmets"], "is not the kind asked for, “helmets”"),
        ("talon", ["a helmet in medium"], "does not state “M”"),
    ],
)
def test_a_pin_never_makes_a_match(ruled, folder, pinned, messages, reason):
    matches, reply, rules = ruled(f'when = "helmet"\npin = ["{pinned}"]', *messages)
    assert pinned not in matches
    assert reply["total"] == talk(open_shop(folder), *messages)[-1]["total"]
    assert rules == (AppliedRule(1, "pin", (), (Unmoved(pinned, reason),)),)


def test_what_is_sold_out_is_not_lifted(ruled):
    matches, _, rules = ruled('pin = ["relic"]', "helmets")
    assert (matches[-1], rules[0].unmoved) == ("relic", (Unmoved("relic", "is sold out"),))


def test_the_shoppers_own_order_stands(ruled):
    assert ruled('pin = ["orbit"]', "helmets", "cheapest first")[0][:2] == ["pebble", "raider"]


def test_a_product_asked_for_by_name_is_not_buried(ruled):
    assert ruled('bury = {brand = "Anon"}', "helmets", "I want the Talon")[0][0] == "talon"


def test_a_pin_for_a_need_joins_the_ideas_within_the_limits(ruled):
    rule = 'when = ["commuting", "city"]\npin = ["card"]'
    assert "card" not in ruled('pin = ["card"]', "something urban for the city")[0]
    assert "card" in ruled(rule, "something urban for the city")[0]
    assert "card" not in ruled(rule, "something urban for the city under $40")[0]


def test_a_rule_holds_only_while_its_words_are_wanted(ruled):
    rule = 'when = "black helmet"\nhide = ["raider"]'
    assert "raider" not in ruled(rule, "helmets", "in black")[0]
    assert "raider" in ruled(rule, "helmets")[0]
    assert "raider" in ruled(rule, "helmets", "not black")[0]


@pytest.mark.parametrize(
    ("table", "hidden"),
    [
        ('{tags = "Clearance"}', {"orbit"}),
        ('{brand = ["Anon", "moss"], category = "Helmets"}', {"raider", "talon", "pebble", "relic"}),
        ('{"in stock" = false}', {"relic"}),
        ('{colour = "black"}', set()),
    ],
)
def test_values_name_products(ruled, table, hidden):
    matches, reply, _ = ruled(f"hide = {table}", "helmets")
    assert (set(HELMETS) - set(matches), reply["total"]) == (hidden, len(HELMETS) - len(hidden))


@pytest.mark.parametrize(
    "messages",
    [
        ["helmets"],
        ["a helmet under $5"],
        ["a helmet over $500"],
        ["a pebble helmet"],
        ["bells"],
        ["X/1"],
        ["hello"],
        ["what do you sell?"],
        ["which brands of helmet do you have?"],
        ["what is the price range of your helmets?"],
        ["tell me about the Pebble Helmet"],
        ["I'll take the Brass Bell"],
        ["a violin"],
    ],
)
@pytest.mark.parametrize("list_policy", ["full", "planned"])
def test_hidden_products_appear_nowhere(ruled, messages, list_policy):
    _, reply, _ = ruled('hide = {brand = "Moss"}', *messages, list_policy=list_policy)
    assert not {"pebble", "relic", "bell"} & set(shown(reply))
    said = reply["message"].replace("“bells”", "").replace("“pebble helmet”", "")
    assert not [word for word in ("Moss", "Pebble", "Bell", "bell", "$30") if word in said]
    assert reply["purchase"] is None


def test_a_list_is_never_said_to_be_like_a_hidden_product(folder):
    clerk = open_shop(folder, '[[rules]]\nhide = ["pebble"]').clerk
    reply = clerk.chat("", actions=[MoreLikeThis(type="more_like", product_id="pebble")])
    assert "Pebble" not in reply.message


def test_the_scored_path_knows_no_rules(folder):
    usual = play(open_shop(folder), "a helmet", "no idea")
    rule = f'[[rules]]\nhide = ["{usual[0][0]}"]\npin = ["pebble"]'
    assert play(open_shop(folder, rule), "a helmet", "no idea") == usual


def test_a_product_that_has_left_the_feed_stops_nothing(ruled, caplog):
    assert ruled('pin = ["gone", "pebble"]', "helmets", "helmets")[1]["kind"] == "results"
    assert caplog.text.count("[[rules]] number 1, pin: no product has the id 'gone'") == 1
    assert ruled('pin = ["gone", "pebble"]', "helmets")[0][0] == "pebble"


def test_a_product_that_is_always_hidden_cannot_be_opened(folder):
    clerk = open_shop(folder, '[[rules]]\nhide = ["raider"]').clerk
    assert find_product(clerk, "talon").id == "talon"
    with pytest.raises(UnknownProduct):
        find_product(clerk, "raider")
