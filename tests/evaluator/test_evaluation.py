import os

import pytest
from huggingface_hub import try_to_load_from_cache

from evaluator.baselines.hybrid import MODEL, MODEL_FILE
from evaluator.catalog import load_facts
from evaluator.evaluation import evaluate, prepare_agent
from evaluator.misses import Cause
from tests.evaluator.doubles import ROWS, session, write_lines

pytestmark = pytest.mark.slow

VECTORS_ON = {"AGENT_USE_VECTORS": "1"}
FREE = session("plain", opener="a warm coat")


def test_scripted_sessions_switch_vectors_off_and_leave_the_environment_as_it_was(tiny_catalog, monkeypatch):
    monkeypatch.setenv("AGENT_USE_VECTORS", "1")
    agent, vectors = prepare_agent("shopclerk", tiny_catalog, [session()])
    assert (agent.clerk.settings.use_vectors, vectors) == (False, "off: every session is scripted")
    assert os.environ["AGENT_USE_VECTORS"] == "1"


def test_free_sessions_have_every_vector_built_first(tiny_catalog):
    if not try_to_load_from_cache(MODEL, MODEL_FILE):
        pytest.skip("the embedding model has not been downloaded")
    agent, vectors = prepare_agent("shopclerk", tiny_catalog, [session(), FREE], settings=VECTORS_ON)
    assert (agent.clerk.missing_vectors(), vectors) == (0, "built")


def test_without_the_model_vectors_are_off_and_the_run_says_so(tiny_catalog, tmp_path):
    settings = {**VECTORS_ON, "AGENT_EMBEDDING_MODEL": str(tmp_path)}
    agent, vectors = prepare_agent("shopclerk", tiny_catalog, [FREE], settings=settings)
    assert (agent.clerk.settings.use_vectors, vectors) == (False, "off: the model is not available")


def test_an_exception_that_shopclerk_catches_is_still_reported(tiny_catalog, tiny_facts, monkeypatch):
    monkeypatch.setattr("agent.clerk.Clerk.take_turn", lambda *_: 1 / 0)
    assert evaluate(tiny_catalog, tiny_facts, [session()]).exceptions() == {"caught in turn": 1}


def test_each_miss_has_its_cause(tmp_path):
    sock = {"title": "Ribbed Sock", "features": ["Seamless toe"], "categories": ["Socks"], "rating_number": 5}
    twins = [{**sock, "parent_asin": f"TWIN{number:03}"} for number in range(150)]
    plain = {"parent_asin": "PLAIN", "title": "Sock", "categories": ["Socks"]}
    catalog = write_lines(tmp_path / "socks.jsonl", [*ROWS, *twins, plain])
    said = {"opener": "ribbed socks with a seamless toe"}
    sessions = [
        session("plain", target, target, **said) for target in ("TWIN000", "TWIN149", "PLAIN", "PARKA")
    ]
    assert evaluate(catalog, load_facts(catalog), sessions).miss_causes == {
        "TWIN149": Cause.TIED,
        "PLAIN": Cause.OUTRANKED,
        "PARKA": Cause.NEVER_A_CANDIDATE,
    }
