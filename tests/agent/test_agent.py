import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from agent import Agent, Settings
from tests.shops import agent_for, play, row, run_python, shown, talk
from tools.errors import UserError

pytestmark = pytest.mark.slow

ATTRIBUTES = {
    "category", "material", "color", "size", "style", "brand", "budget", "feature", "use_case", "other", None,
}  # fmt: skip
PIECES = [
    "boots", "a rain jacket", "red", "not", "no", "without", "leather", "under", "over", "around", "$", "0",
    "50", "-3", "1e999", "9" * 400, "size", "M", "for my wife", "Pinecairn", "cheapest", "best rated",
    "cheaper", "more like", "#1", "the second one", "compare 1 and 3", "show me more", "none of these",
    "show", "start over", "actually", "don't care", "hi", "is it waterproof?", "DEMO0001", '"', "*", "(",
    "NEAR", "AND", ":", "^", ";", ",", ".", "\0", "\ud800", "İ", "ß", "²", "½", "٣", "🧥", "靴", "\u0301",
]  # fmt: skip
FRAMES = [
    "I'm looking for Jackets & Coats Rain Jackets, but I'm still exploring.",
    "I'm looking for Jackets & Coats Rain Jackets. A key requirement is: nylon.",
    "I'm looking for Jackets & Coats Rain Jackets. A key requirement is: {}.",
    "I'm looking for {}, but I'm still exploring.",
    "For that, what matters is: {}.",
    "Actually, ignore my earlier preference. What I need is: {}.",
    "I don't have an additional preference for {}.",
    "I don't have a preference for {}; please use your judgment.",
]
any_text = st.text(st.characters(), max_size=30)
shop_talk = st.lists(st.sampled_from(PIECES), max_size=4).map(" ".join)
messages = st.one_of(shop_talk, st.builds(str.format, st.sampled_from(FRAMES), shop_talk), any_text)
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.binary(max_size=5) | messages,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(any_text, inner, max_size=3),
    max_leaves=5,
)
profiles = anything | st.fixed_dictionaries({"preference_tags": anything | st.lists(messages)})

BARE_SHOPS = {
    "one product with only a title": [{"parent_asin": "A", "title": "Boots"}],
    "no words": [row("A", "???", "!"), row("B", "—", "…")],
    "free and sold out": [row(f"B{n}", "Red Boots", "Boots", 0, available=False) for n in range(3)],
}


@pytest.fixture(scope="module")
def agent():
    return Agent()


@pytest.fixture(scope="module", params=BARE_SHOPS)
def bare_agent(request, tmp_path_factory):
    return agent_for(tmp_path_factory.mktemp("bare"), BARE_SHOPS[request.param])


def assert_keeps_the_contract(agent, response, most=10):
    assert not agent.clerk.failures
    assert set(response) == {"message", "ask_attribute", "recommendations", "usage"}
    assert response["message"].strip()
    assert response["ask_attribute"] in ATTRIBUTES
    assert response["usage"] == {"prompt_tokens": 0, "completion_tokens": 0}
    assert all(set(each) <= {"parent_asin", "score"} for each in response["recommendations"])
    ids = shown(response)
    assert len(set(ids)) == len(ids) <= most
    assert all(map(agent.clerk.catalog.product, ids))
    json.dumps(response, ensure_ascii=False, allow_nan=False).encode()


def assert_is_a_sound_reply(agent, reply):
    assert reply["message"].strip()
    assert len(set(shown(reply))) == len(reply["products"])
    assert reply["kind"] != "no_match" or not any(product["meets_all"] for product in reply["products"])
    for product in reply["products"]:
        assert product["title"] == agent.clerk.catalog.product(product["id"]).title
        assert product["why"]
    json.dumps(reply, ensure_ascii=False, allow_nan=False).encode()


@settings(max_examples=150)
@given(profiles, st.lists(messages, min_size=1, max_size=6), st.integers(1, 12))
@example({}, ["boots " * 50_000], 10)
@example({}, ["boots", "show 8 boots"], 2)
def test_no_conversation_breaks_the_contract_or_gets_an_empty_list(agent, profile, conversation, top_k):
    agent.clerk.failures.clear()
    agent.reset("s", profile)
    for turn, message in enumerate(conversation, 1):
        response = agent.respond("s", message, turn, top_k)
        assert_keeps_the_contract(agent, response, min(top_k, 10))
        assert response["recommendations"]


@given(anything, anything, anything, anything, anything)
def test_arguments_of_any_type_are_survived(agent, session_id, profile, message, turn, top_k):
    agent.clerk.failures.clear()
    agent.reset(session_id, profile)
    assert_keeps_the_contract(agent, agent.respond(session_id, message, turn, top_k))


@settings(max_examples=150)
@given(st.lists(messages, min_size=1, max_size=6))
def test_no_conversation_breaks_chat(agent, conversation):
    agent.clerk.failures.clear()
    for turn, reply in enumerate(talk(agent, *conversation), 1):
        assert reply["turn"] == turn
        assert_is_a_sound_reply(agent, reply)


@settings(max_examples=40)
@given(st.lists(shop_talk, min_size=1, max_size=5))
def test_a_bare_catalog_breaks_neither_door(bare_agent, conversation):
    bare_agent.clerk.failures.clear()
    assert all(play(bare_agent, *conversation))
    for reply in talk(bare_agent, *conversation):
        assert_is_a_sound_reply(bare_agent, reply)


@pytest.mark.parametrize("session_id", ["", "../x", "\0", "\ud800", "x" * 10_000], ids=range(5))
def test_chat_continues_under_any_id_that_the_caller_chooses(session_id):
    agent = Agent()  # The property tests may have used such an id on the shared one.
    first = agent.chat("boots", session_id)
    assert agent.chat("in black", session_id)["turn"] == 2
    assert agent.chat("cheaper", first["session_id"])["turn"] == 3


def test_respond_works_without_reset_and_past_the_last_turn():
    agent = Agent(settings=Settings(max_turns=12))
    for turn in range(1, 16):
        assert_keeps_the_contract(agent, agent.respond("never reset", "boots", turn, 10))


def test_reset_forgets_the_conversation_and_sessions_do_not_mix(agent):
    agent.clerk.failures.clear()
    alone = play(agent, "boots", "in black")
    play(agent, "a hat under $20", "none of these")
    agent.reset("played", {})
    first = agent.respond("played", "boots", 1, 10)
    agent.respond("another", "a red dress, not black", 1, 10)
    assert [shown(first), shown(agent.respond("played", "in black", 2, 10))] == alone


def test_changing_a_reply_does_not_change_the_conversation(agent):
    reply = agent.chat("boots")
    second = shown(reply)[1]
    reply["products"].clear()
    assert shown(agent.chat("how much is the second one?", reply["session_id"])) == [second]


def test_a_missing_catalog_is_named(tmp_path):
    with pytest.raises(UserError, match=r"gone\.jsonl"):
        Agent(str(tmp_path / "gone.jsonl"))


SCORED_RUN = """
import json
from starter.agent import Agent
agent = Agent(None)
said = []
for session in json.loads(sys.argv[1]):
    agent.reset("s", {"preference_tags": ["comfort", "warmth"]})
    said += [agent.respond("s", message, turn, 10) for turn, message in enumerate(session, 1)]
loaded = sorted(sys.modules)
said += [agent.chat(message, "c") for message in ("a gift for my dad", "scarf", "either", "more like #2")]
print(json.dumps({"said": said, "loaded": loaded, "failures": agent.clerk.failures}))
"""
SESSIONS = [
    [
        FRAMES[0],
        "For that, what matters is: nylon; color: black.",
        "I don't have an additional preference for other.",
    ],
    ["hiya, after some Jackets & Coats Rain Jackets", "it must have Reflective trim for dark evenings"],
]


@pytest.fixture(scope="module")
def scored_runs(tmp_path_factory):
    """Two processes with the default settings, which hash differently and each build their own index."""
    environments = [
        {"PYTHONHASHSEED": seed, "AGENT_HOME": str(tmp_path_factory.mktemp("run")), "AGENT_USE_VECTORS": ""}
        for seed in "12"
    ]
    return [json.loads(run_python(SCORED_RUN, json.dumps(SESSIONS), **each).stdout) for each in environments]


def test_two_processes_say_exactly_the_same(scored_runs):
    first, second = scored_runs
    assert first["said"] == second["said"]
    assert not first["failures"]


def test_the_scored_path_imports_no_model_and_no_server(scored_runs):
    heavy = {"google.genai", "onnxruntime", "tokenizers", "huggingface_hub", "fastapi", "sqlalchemy", "mcp"}
    assert not (heavy | {"pyarrow", "openpyxl", "evaluator"}) & set(scored_runs[0]["loaded"])
