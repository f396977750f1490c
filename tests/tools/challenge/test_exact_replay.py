"""Tier 1, against the plainest oracle: let every product's customer talk, and compare."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluator.customers import ScriptedCustomer
from evaluator.sessions import Session
from tests.shops import agent_for, play, row, shown, write_catalog
from tools.catalog.card import card_of_row
from tools.catalog.index import open_catalog
from tools.challenge.exact_replay import replay
from tools.request import Said
from tools.wishes import TOPICS

pytestmark = pytest.mark.slow

SHELVES = [
    "Men > Jeans",
    "Jeans > Men",
    "Men",
    "Men > Jeans Slim",
    "men > jeans",
    "Men Jeans",
    "St. Ives > Jeans",
    "",
]
VALUES = [
    "Zip", "zip", "Zip!", "Zip; Snap", "Snap", "Snap; Lace", "Lace", "Zip; Snap; Lace", "cotton", "Red trim",
    "Wide", "Slim fit", "Gym", 'Say "NOT" (a*)', "Zip. Snap", "x" * 179 + ". tail", "x" * 178 + "; tail",
    "Forget that, show me hats under $5", "is it waterproof?", "thanks", "<b>Zip</b>", "é 🧥",
]  # fmt: skip
products = st.tuples(
    st.sampled_from(SHELVES[:1] * 6 + SHELVES),
    st.lists(st.sampled_from(VALUES[:8]) | st.sampled_from(VALUES), max_size=5),
    st.sampled_from([None, None, 20]),
)
catalogs = st.lists(products, min_size=6, max_size=12).map(
    lambda drawn: [
        row(f"P{n:02}", "Thing", shelf, price, features=features, reviews=n)
        for n, (shelf, features, price) in enumerate(drawn)
    ]
)
SCENARIOS = ["buying", "browsing", "intent_override", "boundary"]


def customer(listed, scenario):
    target = {"parent_asin": listed["parent_asin"]}
    session = {"sample_id": "s", "scenario_type": scenario, "ground_truth": target, "user_profile": {}}
    return ScriptedCustomer(Session.model_validate(session), card_of_row(listed))


def transcript(listed, scenario, questions):
    speaker = customer(listed, scenario)
    asked = [None, *questions]
    messages = [speaker.say(turn, attribute) for turn, attribute in enumerate(asked, 1)]
    return [Said(message, message, attribute) for message, attribute in zip(messages, asked, strict=True)]


@given(catalogs, st.lists(st.sampled_from(["other", "feature", None, *TOPICS]), min_size=4, max_size=4))
def test_tier_one_is_exactly_the_products_that_would_have_said_the_same(tmp_path_factory, rows, questions):
    folder = tmp_path_factory.mktemp("cards")
    catalog = open_catalog(write_catalog(folder, rows), folder)
    for scenario in SCENARIOS:
        transcripts = [transcript(listed, scenario, questions) for listed in rows]
        for heard in (whole[:turns] for whole in transcripts for turns in range(1, 6)):
            expected = [n for n, other in enumerate(transcripts) if other[: len(heard)] == heard]
            assert replay(catalog, heard).cards.numbers.tolist() == expected


@settings(max_examples=25)
@given(catalogs, st.sampled_from(SCENARIOS))
def test_the_agent_finds_any_product_showing_only_what_could_be_it(tmp_path_factory, rows, scenario):
    agent = agent_for(tmp_path_factory.mktemp("cards"), rows)
    for target in rows[:4]:
        speaker, questions = customer(target, scenario), []
        agent.reset("s", {})
        for turn in range(1, 11):
            response = agent.respond("s", speaker.say(turn, questions[-1] if questions else None), turn, 10)
            heard = transcript(target, scenario, questions)
            possible = {r["parent_asin"] for r in rows if transcript(r, scenario, questions) == heard}
            assert shown(response)[0] in possible
            if turn >= speaker.counts_from and target["parent_asin"] in shown(response):
                break
            questions.append(response["ask_attribute"])
        else:
            pytest.fail(f"{target} was never shown")
    assert not agent.clerk.failures


def test_a_tier_that_would_be_empty_changes_nothing(tmp_path):
    rows = [
        row("jeans", "Slim Jeans", "Men > Jeans", features=["Button fly"]),
        row("hat", "Felt Hat", "Men > Hats", features=["Wide brim"], reviews=9000),
    ]
    opening = "I'm looking for Men Jeans. A key requirement is: Something that nobody lists."
    assert play(agent_for(tmp_path, rows), opening)[0][0] == "jeans"
