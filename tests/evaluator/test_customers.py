import hashlib
import json
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluator.catalog import load_facts
from evaluator.customers import SHRUGS, FreeCustomer, customer_for
from tests.evaluator.doubles import session
from tools.catalog.card import Card
from tools.wishes import TOPICS

pytestmark = pytest.mark.slow

CARD = Card("Men Jackets", ("nylon", "color: red", "Taped seams", "Pit vents"))
FACTS = [("color", "red, please"), ("feature", "a hood"), ("feature", "deep pockets")]
facts_of = cache(load_facts)


def transcript(customer, asks):
    return [customer.say(turn, asked) for turn, asked in enumerate([None, *asks], start=1)]


def test_a_buyer_tells_each_value_once():
    assert transcript(customer_for(session("buying"), CARD), ["material", None, "nonsense", "feature"]) == [
        "I'm looking for Men Jackets. A key requirement is: nylon.",
        "I don't have an additional preference for material.",
        "Those options are not quite right yet. Ask me about one specific attribute.",
        "For that, what matters is: color: red; Taped seams.",
        "For that, what matters is: Pit vents.",
    ]


def test_a_boundary_customer_refuses_the_first_question_only():
    assert transcript(customer_for(session("boundary"), CARD), ["color", "color"]) == [
        "I'm looking for Men Jackets, but I'm still exploring.",
        "I don't have a preference for color; please use your judgment.",
        "For that, what matters is: color: red.",
    ]


def test_an_override_comes_on_the_turn_from_which_hits_count():
    turns = set()
    for number in range(10):
        customer = customer_for(session("intent_override", sample_id=f"s{number}"), CARD)
        said = transcript(customer, [None] * 4)
        assert said[0] == "I'm looking for Men Jackets. Pit vents"
        assert (
            said[customer.counts_from - 1] == "Actually, ignore my earlier preference. What I need is: nylon."
        )
        turns.add(customer.counts_from)
    assert turns == {3, 4}


def test_a_free_customer_gives_the_twist_then_the_facts_asked_for():
    customer = customer_for(session("change", opener="a coat", twist="no, a jacket", facts=FACTS), CARD)
    assert transcript(customer, ["color", "feature", None, "size", "other"]) == [
        "a coat",
        "no, a jacket",
        "a hood",
        "hm, none of those",
        "no, nothing else comes to mind",
        "red, please",
    ]
    assert customer.counts_from == 2


def test_a_starved_customer_withholds_every_second_disclosure():
    scripted = customer_for(session("browsing"), CARD, starved=True)
    assert transcript(scripted, ["material", "size", "color", "other"])[1:] == [
        "For that, what matters is: nylon.",
        "I don't have an additional preference for size.",
        "I don't have an additional preference for color.",
        "For that, what matters is: Taped seams; Pit vents.",
    ]
    free = customer_for(session("plain", opener="a coat", facts=FACTS), CARD, starved=True)
    assert transcript(free, ["other"] * 3)[1:] == ["red, please", "that's all I've got", "deep pockets"]


@given(st.lists(st.sampled_from([None, *TOPICS]), max_size=7), st.sampled_from(["buying", "browsing"]))
def test_whatever_is_asked_open_questions_draw_out_each_value_exactly_once(asks, scenario):
    said = " ".join(transcript(customer_for(session(scenario), CARD), [*asks, "other", "other"]))
    assert [said.count(value) for value in CARD.values] == [1, 1, 1, 1]


def test_the_golden_transcripts_match(bench_data):
    lines = (bench_data / "sessions/golden-transcripts.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) == 232
    for golden in map(json.loads, lines):
        card = facts_of(bench_data / f"catalogs/{golden['catalog']}.jsonl.gz")[golden["parent_asin"]].card
        customer = customer_for(session(golden["scenario_type"], sample_id=golden["sample_id"]), card)
        assert transcript(customer, golden["asks"]) == golden["messages"]


@pytest.mark.parametrize(
    ("catalog", "digest"),
    [
        ("apparel", "d15eabd8e0407b4f"),
        ("electronics", "3d80a19a3f8ddb80"),
        ("standin-50k", "fc39eb7237081422"),
    ],
)
def test_every_card_of_a_catalog_matches(bench_data, catalog, digest):
    facts = facts_of(bench_data / f"catalogs/{catalog}.jsonl.gz")
    lines = ("\t".join([key, fact.card.shelf, *fact.card.values]) + "\n" for key, fact in facts.items())
    assert hashlib.sha256("".join(lines).encode()).hexdigest()[:16] == digest


def test_a_reticent_customer_keeps_a_fact_until_asked_for_its_attribute():
    facts = [("color", "green, I think")]
    customer = FreeCustomer(session("plain", "SHELL", opener="a coat", facts=facts, reticent=True))
    assert customer.say(2, "other") in SHRUGS
    assert customer.say(3, "color") == "green, I think"
