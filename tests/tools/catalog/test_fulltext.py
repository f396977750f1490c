import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.shops import agent_for, row, shown, talk, variant
from tools.catalog.fulltext import HEADLINE, any_phrase

WRITTEN = [
    "Café",
    "Größe",
    "Smørrebrød",
    "İznik",
    "чайник",
    "καφές",
    "áo dài",
    "주전자",
    "केतली",
    "ｆｕｌｌ",
    "m²",
]
SHOP = [
    row("described", "Plain Vase", "Home > Vases", description=["Looks like a lantern"]),
    row("titled", "Lantern Vase", "Home > Vases", description=["Looks like a gourd"]),
    row("lamp", "Storm Lanterns", "Garden > Lamps", variants=[variant("Ochre", "Tall", 5)]),
    row("operators", 'NOT AND OR NEAR 27" a:b*', "Home > Signs", store="Loam", details={"Finish": "Matte"}),
    *(row(word, f"{word} Tin", "Home > Tins") for word in WRITTEN),
]
SYNTAX = [
    '"',
    "'",
    "*",
    "^",
    ":",
    "(",
    ")",
    "{",
    "}",
    "+",
    "-",
    ",",
    " ",
    "\0",
    "\ud800",
    "\u0301",
    "_",
    "NOT",
    "AND",
    "OR",
    "NEAR",
    "title",
    "vase",
]
hostile = st.lists(st.sampled_from(SYNTAX) | st.characters(), max_size=8).map("".join)


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    return agent_for(tmp_path_factory.mktemp("home-shop"), SHOP)


@pytest.fixture(scope="module")
def catalog(agent):
    return agent.clerk.catalog


def ids(catalog, numbers):
    return [catalog.at(int(number)).id for number in numbers]


@settings(max_examples=300)
@given(st.lists(hostile, max_size=3))
def test_no_text_breaks_a_match_or_takes_a_result_away(catalog, texts):
    fulltext, phrases = catalog.fulltext, (*texts, "gourd")
    assert "titled" in ids(catalog, fulltext.ranked(any_phrase(phrases), 50))
    assert "titled" in ids(catalog, fulltext.holding_any(phrases))
    assert set(fulltext.holding_any(tuple(texts), HEADLINE)) <= set(fulltext.holding_any(tuple(texts)))


@pytest.mark.parametrize("text", ["NOT", "AND OR", '27"', "a:b*", "NEAR(27"])
def test_operators_are_plain_words(catalog, text):
    assert ids(catalog, catalog.fulltext.ranked(any_phrase([text]), 50)) == ["operators"]


@pytest.mark.parametrize("text", ["lant*", "title:vase", "vase OR tin", "", "***"])
def test_syntax_has_no_power(catalog, text):
    assert not len(catalog.fulltext.ranked(any_phrase([text]), 50))


def test_a_title_outweighs_a_description_and_every_form_of_a_word_counts(catalog):
    ranked = ids(catalog, catalog.fulltext.ranked(catalog.fulltext.expression(["lantern"]), 50))
    assert sorted(ranked) == ["described", "lamp", "titled"]
    assert ranked.index("titled") < ranked.index("described")


def test_a_search_is_held_to_its_shelves_before_the_depth_cut(catalog):
    expression = catalog.fulltext.expression(["lantern"])
    for shelf, best in (("Garden Lamps", ["lamp"]), ("Home Vases", ["titled"]), ("Home Tins", [])):
        assert ids(catalog, catalog.fulltext.ranked(expression, 1, [catalog.shelf_numbers[shelf]])) == best


@pytest.mark.parametrize(
    ("word", "holder"), [("ochre", "lamp"), ("garden", "lamp"), ("loam", "operators"), ("matte", "operators")]
)
def test_options_categories_brands_and_details_are_searched(catalog, word, holder):
    assert ids(catalog, catalog.fulltext.holding(word)) == [holder]


@pytest.mark.parametrize("word", WRITTEN)
def test_a_word_in_any_script_is_found_as_it_is_written(agent, word):
    assert shown(talk(agent, word)[0])[:1] == [word]


def test_accents_need_not_be_typed(agent):
    assert shown(talk(agent, "CAFE tin")[0])[0] == "Café"
