import pytest

from tests.shops import agent_for, row, shown, talk, variant

CROWD = 500
SHOP = [
    *(row(f"H{n}", "Road Helmet", "Helmets", 50 + n / 10, reviews=1000 - n) for n in range(CROWD)),
    row("cheapest", "Skate Helmet", "Helmets", 12),
    row("dearest", "Track Helmet", "Helmets", 900),
    row("vented", "Trail Helmet", "Helmets", 200, features=["Waterproof"]),
    row("loved", "Town Helmet", "Helmets", 150, reviews=60, average_rating=5),
    row("unpriced", "Road Helmet", "Helmets", reviews=90_000),
    row("sold out", "Road Helmet", "Helmets", 5, available=False),
    row("bell", "Brass Bell", "Bells", 2),
    row("bike", "Cargo Bike", "Bikes", 4000),
]


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    return agent_for(tmp_path_factory.mktemp("cycles"), SHOP)


@pytest.mark.parametrize(
    ("conversation", "first"),
    [
        (["cheapest helmet"], "cheapest"),
        (["a helmet", "most expensive first"], "dearest"),
        (["best rated helmet"], "loved"),
        (["most popular helmet"], "unpriced"),
        (["cheapest helmet over $100"], "loved"),
        (["cheapest waterproof helmet"], "vented"),
        (["your priciest item"], "bike"),
        (["your cheapest item"], "bell"),
    ],
)
def test_sorting_is_over_everything_that_fits(agent, conversation, first):
    assert shown(talk(agent, *conversation)[-1])[0] == first


def test_the_order_goes_on_from_page_to_page(agent):
    pages = talk(agent, "cheapest helmet", "show me more", "show me more")
    assert [each for page in pages for each in shown(page)] == ["cheapest", *(f"H{n}" for n in range(29))]


def test_sorting_a_description_is_over_everything_that_fits_too(agent):
    assert shown(talk(agent, "something for the road", "most expensive first")[1])[0] == f"H{CROWD - 1}"


def test_products_sort_by_the_price_of_the_variant_that_fits(tmp_path):
    rows = [
        row("A", "Camp Shirt", "Shirts", variants=[variant("Red", "M", 10), variant("Blue", "M", 50)]),
        row("B", "Camp Shirt", "Shirts", variants=[variant("Blue", "M", 30)]),
    ]
    assert shown(talk(agent_for(tmp_path, rows), "cheapest blue shirt")[0]) == ["B", "A"]


@pytest.mark.parametrize("message", ["a blanket under $40", "something cosy under $40", "anything under $40"])
def test_an_unknown_price_comes_after_known_ones_that_fit(tmp_path, message):
    rows = [
        *(row(f"B{n}", "Cosy Blanket", "Blankets", 30, reviews=n) for n in range(6)),
        row("unpriced", "Cosy Blanket", "Blankets", reviews=500),
        row("unpriced too", "Cosy Candle", "Candles", reviews=500),
    ]
    [reply] = talk(agent_for(tmp_path, rows), message)
    prices = [product["price"] for product in reply["products"]]
    assert prices[:6] == [30] * 6
    assert set(prices[6:]) == {None}


def test_around_ranks_and_rules_nothing_out(tmp_path):
    rows = [row(str(price), "Desk Lamp", "Lamps", price) for price in (10, 42, 70, 300)]
    [reply] = talk(agent_for(tmp_path, rows), "a lamp around $40")
    assert (shown(reply)[:2], reply["total"]) == (["42", "70"], 4)
