"""A reply states only what the catalog says."""

import pytest

from tests.shops import agent_for, row, shown, talk, variant

SHOP = [
    row(
        "green", "Green Stoneware Mug", "Mugs", 32, currency="GBP", store="Loam", reviews=12, sku="KT.204-15"
    ),
    row("blue", "Blue Enamel Mug", "Mugs", 48, currency="GBP", store="Hob", features=["Dishwasher safe"]),
    row("gone", "Blue Glass Mug", "Mugs", 20, currency="GBP", available=False),
    row("pen", "Green Pen", "Pens", 3, currency="GBP"),
    row("tray", "Oak Tray", "Trays", currency="GBP"),
    row("apron", "Apron", "Aprons", currency="GBP", variants=[variant("Red", "M", 15)]),
]


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    return agent_for(tmp_path_factory.mktemp("kitchen"), SHOP)


def test_a_product_is_shown_as_it_is_listed(agent):
    [reply] = talk(agent, "a green mug under 40")
    [product] = reply["products"]
    assert {"green", "under £40"} <= set(product.pop("why"))
    assert product == {
        "id": "green", "title": "Green Stoneware Mug", "brand": "Loam", "price": 32, "currency": "GBP",
        "categories": ["Mugs"], "rating": 4.2, "rating_count": 12, "url": None, "image": None,
        "available": True, "variant": None, "meets_all": True, "product_kind": "Mugs", "regular_price": None,
        "attributes": {}, "options": {}, "lacks": [], "not_stated": [], "cart_url": None,
    }  # fmt: skip


def test_a_reason_is_given_only_where_it_is_true(agent):
    [reply] = talk(agent, "a mug, ideally blue and dishwasher safe")
    reasons = {product["id"]: " ".join(product["why"]) for product in reply["products"]}
    assert "dishwasher" in reasons["blue"]
    assert "dishwasher" not in reasons["gone"] + reasons["green"]
    assert "blue" not in reasons["green"]


@pytest.mark.parametrize(
    ("message", "fact"),
    [
        ("a mug under 5", "lowest price is £32"),
        ("a blue mug under 5", "lowest price is £48"),
        ("a mug over 100", "highest price is £48"),
        ("a tray under 5", "No prices are listed"),
    ],
)
def test_when_nothing_fits_it_gives_the_nearest_price_that_can_be_paid(agent, message, fact):
    [reply] = talk(agent, message)
    assert (reply["kind"], reply["total"]) == ("no_match", 0)
    assert fact in reply["message"]
    assert "pen" not in shown(reply)
    assert not any(product["meets_all"] for product in reply["products"])


def test_alternatives_are_those_nearest_in_price(agent):
    [reply] = talk(agent, "a mug from 35 to 40")
    assert reply["kind"] == "no_match"
    assert set(shown(reply)[:2]) == {"green", "blue"}


def test_it_names_only_what_the_shop_sells(agent):
    [reply] = talk(agent, "a lawn mower")
    assert (reply["kind"], reply["products"]) == ("no_match", [])
    assert "lawn mower" in reply["message"]
    assert "mugs" in reply["message"]


def test_the_first_list_is_not_called_more(agent):
    assert "more" not in talk(agent, "hi", "")[1]["message"]


def test_a_code_is_a_match_and_not_an_idea(agent):
    [reply] = talk(agent, "KT.204-15")
    assert shown(reply)[0] == "green"
    assert "ideas" not in reply["message"]


def test_a_code_does_not_hide_a_broken_limit(agent):
    [reply] = talk(agent, "KT.204-15 under £10")
    assert (shown(reply)[0], reply["products"][0]["meets_all"]) == ("green", False)
