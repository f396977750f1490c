import pytest
from huggingface_hub import try_to_load_from_cache

from evaluator.agents import load_agent
from evaluator.baselines.hybrid import MODEL, MODEL_FILE
from evaluator.catalog import load_facts
from evaluator.evaluation import evaluate
from evaluator.metrics import score
from evaluator.runner import run_session
from evaluator.sessions import load_sessions
from tests.evaluator.doubles import ROWS, session, write_lines
from tools.errors import UserError

pytestmark = pytest.mark.slow


def pages(agent, *messages):
    agent.reset("s", {})
    responses = (agent.respond("s", message, turn, 10) for turn, message in enumerate(messages, start=1))
    return [[item["parent_asin"] for item in response["recommendations"]] for response in responses]


def test_the_starter_reads_only_the_latest_message_and_does_not_stem(tiny_catalog):
    said = ['a "parka" OR (', "sock", "parkas", "I would"]
    assert pages(load_agent("starter", tiny_catalog), *said) == [["PARKA"], ["SOCK"], [], []]


def test_keywords_stems_remembers_and_repeats_nothing_shown_since_turn_2(tiny_catalog):
    shown = pages(load_agent("keywords", tiny_catalog), "parkas, jacket", "hm", "hm", "hm")
    assert shown == [["PARKA"], ["PARKA"], ["SHELL"], []]


def test_replay_keeps_the_products_that_would_have_said_the_same(tiny_catalog, tiny_facts):
    result = run_session(
        load_agent("replay-ten", tiny_catalog), session("intent_override", "SHELL"), tiny_facts
    )
    assert {tuple(turn.shown) for turn in result.turns} == {("SHELL",)}
    result = run_session(load_agent("replay", tiny_catalog), session("buying", "SHELL"), tiny_facts)
    assert [turn.shown for turn in result.turns] == [["PARKA"], ["SHELL"]]


def test_a_baseline_reads_a_shops_export_and_survives_a_broken_row(tmp_path):
    (tmp_path / "shop.csv").write_text("id,title,price\nK1,Steel Kettle,20\nM1,Clay Mug,5\n")
    assert pages(load_agent("starter", tmp_path / "shop.csv"), "kettle") == [["K1"]]
    broken = write_lines(tmp_path / "broken.jsonl", ROWS)
    broken.write_text("{oops\n" + broken.read_text())
    assert pages(load_agent("starter", broken), "sock") == [["SOCK"]]


def test_hybrid_finds_by_meaning_what_no_word_matches(tiny_catalog):
    if not try_to_load_from_cache(MODEL, MODEL_FILE):
        pytest.skip("the embedding model has not been downloaded")
    assert pages(load_agent("hybrid", tiny_catalog), "hosiery to wear on feet") == [["SOCK"]]


def test_hybrid_keeps_its_vectors_in_a_home_under_a_tilde(tiny_catalog, tmp_path, monkeypatch):
    if not try_to_load_from_cache(MODEL, MODEL_FILE):
        pytest.skip("the embedding model has not been downloaded")
    monkeypatch.chdir(tmp_path)
    home = {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path), "AGENT_HOME": "~/shop"}
    load_agent("hybrid", tiny_catalog, home)
    assert (tmp_path / "shop" / "baselines").is_dir()


def test_hybrid_says_when_it_has_no_model(tiny_catalog, tmp_path, monkeypatch):
    monkeypatch.setattr("evaluator.baselines.hybrid.MODEL", str(tmp_path))
    with pytest.raises(UserError, match="hybrid baseline needs the model"):
        load_agent("hybrid", tiny_catalog)


@pytest.mark.parametrize(
    ("name", "catalog", "dataset", "published"),
    [
        ("replay", "apparel", "scripted-apparel", 0.9811),
        ("replay-ten", "apparel", "scripted-apparel", 0.9051),
        ("starter", "electronics", "free-electronics", 0.1960),
        ("keywords", "electronics", "free-electronics", 0.7233),
    ],
)
def test_a_baseline_gives_its_reference_score(bench_data, name, catalog, dataset, published):
    path = bench_data / f"catalogs/{catalog}.jsonl.gz"
    sessions = load_sessions(bench_data / f"sessions/{dataset}.jsonl")
    assert score(evaluate(path, load_facts(path), sessions, name).results) == pytest.approx(
        published, abs=1e-4
    )
