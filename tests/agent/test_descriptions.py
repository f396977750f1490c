"""Descriptions of several parts: two ends, two colours, a grade, and wishes that cannot be checked."""

import pytest

from tests.shops import agent_for, last_reply, matching, recorded, row, shown, variant

pytestmark = pytest.mark.slow

HIGHLIGHTS = "-Oat Extract: Calms dry, tight, itchy skin.\n-Zinc: Soothes redness, spots, and shine."
SIDES = ("Width", "Height", "Depth")
LISTINGS = [
    ("hdmi-vga", "HDMI to VGA Adapter", "Adapters", 9, "For older screens.", {}),
    ("usb-hdmi", "USB C to HDMI Adapter", "Adapters", 14, "For laptops.", {}),
    ("wifi", "Wi-Fi Adapter", "Adapters", 19, "Dual band.", {}),
    ("c-c", "USB C to USB C Cable", "Cables", 8, "Braided.", {}),
    ("c-hdmi", "USB C to HDMI Cable", "Cables", 12, "Braided.", {}),
    ("watch-both", "Harbour Watch", "Watches", 90, "It has a blue dial.", {"Color": "Silver"}),
    ("watch-silver", "Regent Watch", "Watches", 80, "It has a white dial.", {"Color": "Silver"}),
    ("watch-blue", "Diver Watch", "Watches", 70, "Resin all over.", {"Color": "Blue"}),
    ("pack-both", "Ridge Backpack", "Backpacks", 60, "Roomy.", {"Color": "Black/Red"}),
    ("pack-black", "Metro Backpack", "Backpacks", 50, "Roomy.", {"Color": "Black"}),
    ("pack-red", "Trail Backpack", "Backpacks", 40, "Roomy.", {"Color": "Red"}),
    ("dryer-a", "Breeze Tumble Dryer", "Tumble Dryers", 500, "Heat pump.", {"Energy Rating": "A"}),
    ("dryer-b", "Gust Tumble Dryer", "Tumble Dryers", 400, "Condenser.", {"Energy Rating": "B"}),
    ("dryer-d", "Puff Tumble Dryer", "Tumble Dryers", 200, "Vented.", {"Energy Rating": "D"}),
    ("dryer-e", "Waft Tumble Dryer", "Tumble Dryers", 180, "Small drum.", {"Energy Rating": "D"}),
    ("tyre-a", "Corsa Tyre", "Tyres", 95, "Fuel: C. Wet grip: A.", {}),
    ("tyre-c", "Strada Tyre", "Tyres", 60, "Fuel: A. Wet grip: C.", {}),
    (
        "light-bath",
        "Disc Ceiling Light",
        "Ceiling Lights",
        22,
        "Sealed. It suits a hall, a porch or even a bathroom.",
        {},
    ),
    ("light-drum", "Drum Ceiling Light", "Ceiling Lights", 54, "Linen shade.", {}),
    ("balm-told", "Calm Balm", "Balms", 12, "", {"Ingredients": HIGHLIGHTS}),
    ("balm-listed", "Plain Balm", "Balms", 10, "", {"Ingredients": "Water, glycerin, shea butter"}),
    ("balm-scented", "Rose Balm", "Balms", 11, "", {"Ingredients": "Water, glycerin, fragrance"}),
    ("praline", "Hazelnut Candy", "Candy", 5, "Peanut free.", {}),
    ("lolly", "Cherry Candy", "Candy", 2, "Peanut free.", {}),
    ("screen-24", "24 inch Monitor", "Monitors", 120, "Matt.", {}),
    ("screen-27", "27 inch Monitor", "Monitors", 160, "Matt.", {}),
    ("screen-32", "32 inch Monitor", "Monitors", 220, "Matt.", {}),
    ("rice-small", "Rice 250g", "Rice", 1, "Long grain.", {}),
    ("rice-large", "Rice 1kg", "Rice", 3, "Long grain.", {}),
    ("wine-old", "Rioja Reserva", "Wine", 20, "Oaked.", {"Vintage": "2015"}),
    ("wine-new", "Rioja Joven", "Wine", 9, "Fresh.", {"Vintage": "2022"}),
    ("fern", "Boston Fern Plant", "Plants", 14, "Safe for cats.", {}),
    ("lily", "Peace Lily Plant", "Plants", 16, "Likes shade.", {}),
    ("mouse", "Wireless Mouse", "Mice", 18, "Quiet buttons.", {}),
    ("keyboard", "Wireless Keyboard", "Keyboards", 34, "Quiet keys.", {}),
    *(
        (name, f"{name[6:].title()} Bookcase", "Bookcases", 70, "Pine.", dict(zip(SIDES, sides, strict=True)))
        for name, *sides in [
            ("shelf-low", "80 cm", "110 cm", "28 cm"),
            ("shelf-tall", "80 cm", "210 cm", "28 cm"),
            ("shelf-deep", "60 cm", "150 cm", "45 cm"),
            ("shelf-broad", "120 cm", "110 cm", "28 cm"),
        ]
    ),
    ("alarm-smoke", "Optical Smoke Alarm", "Alarms", 9, "Loud.", {}),
    ("alarm-heat", "Kitchen Heat Alarm", "Alarms", 19, "Loud. Part FX-H10.", {}),
    ("readers-weak", "Reading Glasses +1.50", "Reading Glasses", 12, "Sprung hinges.", {}),
    ("readers-strong", "Reading Glasses +2.50", "Reading Glasses", 12, "Sprung hinges.", {}),
    ("lock-d", "Commuter D-Lock", "Locks", 30, "Hardened.", {}),
    ("lock-chain", "Chain Lock", "Locks", 40, "Hardened.", {}),
    ("safe-plain", "Compact Safe", "Safes", 40, "No fire protection.", {}),
    ("safe-fire", "Ember Safe", "Safes", 190, "Protects papers from fire for an hour.", {}),
    ("stove-fair", "Wren Stove", "Stoves", 700, "Cast iron.", {"Efficiency": "78"}),
    ("stove-good", "Heron Stove", "Stoves", 900, "Cast iron.", {"Efficiency": "84"}),
    ("tide", "A Colder Tide", "Crime & Thriller", 11, "A body washes up.", {}),
    ("ledger", "The Salt Ledger", "Crime & Thriller", 11, "Forty years of debts.", {}),
]
IN_SIZES = [
    ("hoodie-s", "Cove Hoodie", "Hoodies", 40, "Green", "S"),
    ("hoodie-m", "Dune Hoodie", "Hoodies", 40, "Green", "M"),
    ("hoodie-l", "Reef Hoodie", "Hoodies", 40, "Red", "L"),
    ("hoodie-grey", "Slate Hoodie", "Hoodies", 40, "Grey", "L"),
    ("jeans-long", "Straight Jeans", "Jeans", 50, "Blue", "32x34"),
    ("jeans-wide", "Tapered Jeans", "Jeans", 50, "Blue", "34x32"),
]


@pytest.fixture(scope="module", params=[True, False], ids=["meaning", "words"])
def agent(request, tmp_path_factory):
    rows = [
        row(*each[:4], description=each[4], details=each[5], reviews=900 if each[0] == "praline" else 10)
        for each in LISTINGS
    ]
    rows += [row(*each[:4], variants=[variant(*each[4:], each[3])]) for each in IN_SIZES]
    agent = agent_for(tmp_path_factory.mktemp("shop"), rows, use_vectors=request.param)
    assert agent.clerk.build_vectors() == request.param
    return agent


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("hdmi to vga adapter", {"hdmi-vga"}),
        ("a dvi to vga adapter", set()),
        ("usb c to usb c cable", {"c-c"}),
        ("a silver watch with a blue dial", {"watch-both"}),
        ("a silver watch|with a blue dial", {"watch-both"}),
        ("a black and red backpack", {"pack-both"}),
        ("a black or red backpack", {"pack-both", "pack-black", "pack-red"}),
        ("a tumble dryer that's A rated", {"dryer-a"}),
        ("tumble dryers|energy rating B or better", {"dryer-a", "dryer-b"}),
        ("tyres with wet grip class A", {"tyre-a"}),
        ("fragrance free balm", {"balm-listed"}),
        ('a monitor 24" or 32"', {"screen-24", "screen-32"}),
        ("a 24 to 32 inch monitor", {"screen-24", "screen-27", "screen-32"}),
        ("rice between 500g and 2kg", {"rice-large"}),
        ("wine from before 2018", {"wine-old"}),
        ("wine|2020 or newer", {"wine-new"}),
        ("a plant for the hall that won't poison my cat", {"fern"}),
        ("monitors|mid range", {"screen-27"}),
        ("monitors|nothing under 130 and nothing over 200", {"screen-27"}),
        ("a hoodie, not grey or black, size M or L", {"hoodie-m", "hoodie-l"}),
        ("jeans 32 waist 34 leg", {"jeans-long"}),
        ("a backpack for me and my two kids", {"pack-both", "pack-black", "pack-red"}),
        ("24 inch monitor|that's too small", {"screen-27", "screen-32"}),
        ("a monitor and a tumble dryer for under 190 altogether", {"screen-24", "screen-27", "dryer-e"}),
        ("a keyboard and mouse set", set()),
        ("a bookcase under 2m tall and 1m wide", {"shelf-low", "shelf-deep"}),
        ("a bookcase no wider than 100 cm or deeper than 35 cm", {"shelf-low", "shelf-tall"}),
        ("bookcase 80 wide 210 high", {"shelf-tall"}),
        ("a monitor for no more than $200, no less than 130", {"screen-27"}),
        ("a smoke alarm and a heat alarm", {"alarm-smoke", "alarm-heat"}),
        ("FX-H10", {"alarm-heat"}),
        ("watches|which are less than $75?", {"watch-blue"}),
        ("reading glasses +2.5", {"readers-strong"}),
        ("what D locks have you got", {"lock-d"}),
        ("watches|not blue|or silver", set()),
        ("monitors|under 150|no wait, over 150", {"screen-27", "screen-32"}),
        ("monitors|cheapest|that one but bigger", {"screen-27", "screen-32"}),
        ("watches|I don't want to spend more money than $75", {"watch-blue"}),
        ("a 120 wide bookcase", {"shelf-broad"}),
        ("crime", {"tide", "ledger"}),
    ],
)
def test_what_is_called_a_match(agent, said, expected):
    assert matching(last_reply(agent, said)) == expected


def test_a_grade_is_not_answered_with_stars(agent):
    message = last_reply(agent, "Gust Tumble Dryer|is it A rated?")["message"]
    assert "energy rating is B" in message
    assert "stars" not in message


def test_a_purpose_is_not_dropped_in_silence(agent):
    reply = last_reply(agent, "I need a ceiling light for a bathroom, please")
    assert shown(reply)[0] == "light-bath"
    assert "“bathroom”" in reply["message"]
    assert "can't check" not in last_reply(agent, "a ceiling light for the den")["message"]


def test_a_related_allergen_comes_last(agent):
    assert shown(last_reply(agent, "candy"))[0] == "praline"
    assert shown(last_reply(agent, "candy|I'm allergic to peanuts")) == ["lolly", "praline"]


@pytest.mark.parametrize(
    "asked", ["how much for the first two together?", "compare 1 and 2|how much for both?"]
)
def test_prices_are_added_up(agent, asked):
    assert "Together they come to 155" in last_reply(agent, f"tyres|{asked}")["message"].replace("$", "")


def test_only_a_description_is_weighed_as_one(agent):
    records = recorded(agent)
    for said in ("watch", "a vented tumble dryer with a small drum"):
        last_reply(agent, said)
    bare, described = ("name_described" in record.state["belief"].terms for record in records)
    assert not bare
    assert described == bool(records[1].state["search"].meaning)


def test_a_list_is_sorted_by_a_named_measure(agent):
    assert shown(last_reply(agent, "rice|sort by weight, descending"))[:2] == ["rice-large", "rice-small"]
    assert shown(last_reply(agent, "rice|sort by weight"))[:2] == ["rice-small", "rice-large"]


def test_places_after_a_measures_name_are_compared(agent):
    reply = last_reply(agent, "tumble dryers|what's the difference in weight between 1 and 3?")
    assert len(reply["comparison"]["product_ids"]) == 2


def test_a_refusal_that_only_ranks_is_admitted(agent):
    assert "couldn't rule out “bulky”" in last_reply(agent, "a backpack, nothing bulky")["message"]


@pytest.mark.parametrize("said", ["a cheap watch", "budget watch", "watches|nothing too expensive"])
def test_cheap_puts_the_lowest_price_first(agent, said):
    reply = last_reply(agent, said)
    assert shown(reply)[:3] == ["watch-blue", "watch-silver", "watch-both"]
    assert "cheapest first" in reply["message"]


@pytest.mark.parametrize("said", ["a watch, nothing cheap", "my cheap watch broke, I need a watch"])
def test_cheap_is_not_always_a_wish(agent, said):
    assert "cheapest first" not in last_reply(agent, said)["message"]


@pytest.mark.parametrize(
    ("said", "order"), [("best candy", "best rated"), ("popular watches", "most popular")]
)
def test_a_keyword_may_ask_for_an_order(agent, said, order):
    assert f"{order} first" in last_reply(agent, said)["message"]


def test_a_keyword_may_ask_for_the_sale(agent):
    assert {each["value"] for each in last_reply(agent, "watch deals")["understood"]} == {"watch", "on sale"}


def test_a_listing_that_disclaims_protection_is_not_proof(agent):
    assert "safe-plain" not in matching(last_reply(agent, "safes|fireproof"))


def test_a_question_is_asked_again_of_another_product(agent):
    reply = last_reply(agent, "cheapest watch|how much is the first one?|and the third?")
    assert shown(reply) == ["watch-both"]
    assert "It costs" in reply["message"]


def test_advice_finds_the_column_behind_an_adjective(agent):
    assert shown(last_reply(agent, "cheapest stove|which is the most efficient?"))[0] == "stove-good"


def test_a_total_weight_is_no_sum_of_prices(agent):
    assert "come to" not in last_reply(agent, "rice|what is the total weight of 1 and 2?")["message"]


def test_a_strength_of_the_other_sign_is_not_taken_as_checked(agent):
    reply = last_reply(agent, "reading glasses -2.5")
    assert not matching(reply)
    assert "couldn't check" in reply["message"]
