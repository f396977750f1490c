import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.actions import Choose
from graph.answers.option_values import values_named
from tests.agent.owner.bike_shop import open_shop
from tests.shops import talk

CART = 'cart_url_template = "https://shop.example/cart?sku={sku}"\n'
RETURNS = '[[answers]]\nquestions = "What is your returns policy?"\ntext = "Thirty days."\n'


@pytest.fixture(scope="module")
def agent(folder):
    return open_shop(folder, CART + RETURNS)


def bought(reply):
    return reply["purchase"] and reply["purchase"]["sku"]


def test_a_named_variant_leads_to_the_basket(agent):
    (reply,) = talk(agent, "I'll take the Delta in 54")
    link = "https://shop.example/cart?sku=D%2F2"
    assert reply["purchase"] == {"product_id": "delta", "sku": "D/2", "variant_id": None, "cart_url": link}
    assert reply["products"][0]["cart_url"] == link
    assert (reply["question"], reply["gap"]) == (None, None)


@pytest.mark.parametrize(
    ("messages", "sku"),
    [
        (["i'll take the delta in 58cm"], "D/3"),
        (["I'd like to buy the Delta in 54"], "D/2"),
        (["I'll take the Delta", "54"], "D/2"),
        (["I'll take the Delta", "fifty eight please"], "D/3"),
        (["I'll take the Raider", "medium", "the black one"], "R/1"),
        (["I'll take the Raider", "the blue one", "M"], "R/2"),
        (["I'll take the Raider", "extra large"], "R/6"),
        (["I'll take the Raider in medium", "black and green"], "R/3"),
        (["I'll take the Raider in medium", "actually large, in black"], "R/4"),
        (["I'll take the Raider in medium, not black", "navy"], "R/2"),
        (["I'll take the Raider in medium and black", "I'll take it in large"], "R/4"),
        (["a helmet in medium", "I'll take the Raider", "I'll take the black one"], "R/1"),
        (["I'll take the Delta", "what is your returns policy?", "58"], "D/3"),
        (["I'll take the Delta in 50", "58"], "D/3"),
        (["I'll take the Tarn Glove", "yes"], "G/1"),
    ],
)
def test_choices_add_up_to_one_variant(agent, messages, sku):
    assert bought(talk(agent, *messages)[-1]) == sku


def test_a_missing_choice_is_asked_for_with_what_is_in_stock(agent):
    (reply,) = talk(agent, "I'll take the Delta")
    assert (reply["question"]["attribute"], reply["question"]["options"]) == ("size", ["54 cm", "58 cm"])
    assert (reply["purchase"], reply["products"][0]["cart_url"]) == (None, None)


def test_the_last_size_in_stock_is_not_chosen_for_the_shopper(agent):
    (reply,) = talk(agent, "I'll take the Tarn Glove")
    assert (reply["purchase"], reply["question"]["options"]) == (None, ["Small"])


def test_a_button_answers_too(agent):
    asked = agent.clerk.chat("I'll take the Delta")
    pressed = Choose(type="choose", attribute="size", value="58 cm")
    assert agent.clerk.chat("", asked.session_id, actions=[pressed]).purchase.sku == "D/3"


@pytest.mark.parametrize(
    ("messages", "gap", "said"),
    [
        (["I'll take the Delta in 50"], "sold_out", "sold out in 50 cm"),
        (["I'll take the Raider in large", "navy"], "sold_out", "sold out in Large / Navy"),
        (["I'll take the Relic Helmet"], "sold_out", "It is sold out."),
        (["I'll take the Delta in 61 cm"], "none_fit", "isn't listed in 61"),
        (["I'll take the Raider in medium", "purple"], "none_fit", "isn't listed in purple"),
        (["I'll take the Raider in medium and white"], "none_fit", "doesn't come in"),
        (["I'll take the Brass Bell in red"], "none_fit", "isn't listed in red"),
    ],
)
def test_what_cannot_be_had_is_never_swapped_for_another(agent, messages, gap, said):
    reply = talk(agent, *messages)[-1]
    assert (reply["purchase"], reply["gap"]) == (None, gap)
    assert said in reply["message"]


@pytest.mark.parametrize("message", ["show me black helmets", "gloves in large", "not black", "under $50"])
def test_a_search_in_place_of_the_choice_is_a_search(agent, message):
    reply = talk(agent, "helmets", "I'll take the Raider", message)[-1]
    assert reply["kind"] in ("results", "no_match")


def test_a_choice_leaves_the_search_as_it_was(agent):
    first, *_, last = talk(agent, "helmets", "I'll take the Raider", "large", "black")
    assert (bought(last), last["understood"]) == ("R/4", first["understood"])


def test_a_wish_to_buy_a_kind_is_a_search(agent):
    assert talk(agent, "I want to buy the cheapest helmet")[0]["kind"] == "results"


def test_without_a_template_the_products_own_link_is_given(folder):
    (reply,) = talk(open_shop(folder), "I'll take the Delta in 54")
    assert (bought(reply), reply["purchase"]["cart_url"]) == ("D/2", None)
    assert reply["message"].endswith("https://shop.example/delta")


def test_one_word_serves_one_option():
    options = {"Waist": ["32", "34"], "Leg": ["32", "34"]}
    assert values_named("in 32", options).values == {"Waist": ["32"]}
    assert values_named("leg 34", options).values == {"Leg": ["34"]}


def test_values_that_look_like_filler_or_like_another_size_are_named_too():
    assert values_named("yes please", {"Logo": ["Yes", "No"]}).values == {"Logo": ["Yes"]}
    assert values_named("take it in 12 22", {"Size": ['12" by 18"', '12" / 22"']}).values == {
        "Size": ['12" / 22"']
    }


_TEXT = st.text("abslmx 059./-'é", min_size=1, max_size=8).filter(str.strip)


@given(st.lists(_TEXT, min_size=1, max_size=5), _TEXT, st.sampled_from(["Size", "Colour", "Lens"]))
def test_any_words_name_only_values_that_exist_and_each_value_names_itself(values, said, name):
    assert set(values_named(said, {name: values}).values.get(name, [])) <= set(values)
    assert all(value in values_named(value, {name: values}).values[name] for value in values)
