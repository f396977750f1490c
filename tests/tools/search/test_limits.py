"""Size, colour, price and stock must hold for one and the same variant."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.shops import agent_for, play, row, shown, talk, variant

pytestmark = pytest.mark.slow

COLORS, SIZES = ["Red", "Blue"], ["M", "L"]
stock = st.dictionaries(
    st.tuples(st.sampled_from(COLORS), st.sampled_from(SIZES)),
    st.tuples(st.sampled_from([10, 20, 30]), st.booleans()),
    min_size=1,
)


def shirt(product_id, *variants, **fields):
    return row(product_id, "Camp Shirt", "Shirts", variants=list(variants), **fields)


@given(st.lists(stock, min_size=1, max_size=5), st.sampled_from([15, 20, 50]))
def test_matches_are_the_products_with_one_variant_that_meets_every_wish(tmp_path_factory, stocks, budget):
    rows = [
        shirt(f"S{n}", *(variant(*options, *offer) for options, offer in each.items()), reviews=10**n)
        for n, each in enumerate(stocks)
    ]
    [reply] = talk(
        agent_for(tmp_path_factory.mktemp("shirts"), rows), f"a red shirt in size M under ${budget}"
    )
    offers = {f"S{n}": each["Red", "M"] for n, each in enumerate(stocks) if ("Red", "M") in each}
    fitting = {name: offer for name, offer in offers.items() if offer[0] <= budget}

    matches = [product for product in reply["products"] if product["meets_all"]]
    assert {product["id"]: (product["price"], product["available"]) for product in matches} == fitting
    assert reply["total"] == len(fitting)
    assert all(product["variant"]["sku"] == "Red-M" for product in matches)
    assert all(("sold out" in product["why"]) != product["available"] for product in matches)
    assert matches == sorted(matches, key=lambda product: not product["available"])


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    rows = [
        shirt(
            "gap",
            variant("Red", "M", 20, False),
            variant("Red", "L", 25),
            variant("Blue", "M", 30),
            reviews=9000,
        ),
        shirt("whole", variant("Red", "M", 40), variant("Black", "XL", 35)),
        row("tie", "Silk Tie", "Ties", variants=[variant("Green", "M", 9, False)]),
        row("dress", "Wrap Dress", "Dresses", variants=[variant("Navy", "S", 50), variant("Blue", "S", 50)]),
    ]
    return agent_for(tmp_path_factory.mktemp("shirts"), rows)


def offers(reply):
    return {product["id"]: (product["variant"]["sku"], product["price"]) for product in reply["products"]}


def test_what_is_sold_out_ranks_last_under_both_presentations(agent):
    assert shown(talk(agent, "a red shirt", "in size M")[1]) == ["whole", "gap"]
    assert play(agent, "a red shirt in size M")[0][0] == "whole"


def test_it_says_when_all_that_fits_is_sold_out(agent):
    assert "sold out" in talk(agent, "a tie")[0]["message"]


def test_the_price_is_that_of_the_cheapest_variant_that_can_be_bought(agent):
    assert offers(talk(agent, "a shirt")[0]) == {"gap": ("Red-L", 25), "whole": ("Black-XL", 35)}


def test_a_refused_colour_rules_out_variants_and_not_their_product(agent):
    assert offers(talk(agent, "a shirt, not red")[0]) == {"gap": ("Blue-M", 30), "whole": ("Black-XL", 35)}


def test_two_colours_are_alternatives(agent):
    assert offers(talk(agent, "a blue or black shirt")[0]) == {
        "gap": ("Blue-M", 30),
        "whole": ("Black-XL", 35),
    }


@pytest.mark.parametrize("color", ["Navy", "Blue"])
def test_the_shade_that_was_named_is_the_one_shown(agent, color):
    assert offers(talk(agent, f"a {color.lower()} dress")[0]) == {"dress": (f"{color}-S", 50)}


def test_a_variants_own_code_shows_that_variant(tmp_path):
    dear = variant("Blue", "L", 30) | {"sku": "CS-100-22"}
    [reply] = talk(agent_for(tmp_path, [shirt("S", variant("Red", "M", 20), dear)]), "CS-100-22")
    assert offers(reply) == {"S": ("CS-100-22", 30)}
