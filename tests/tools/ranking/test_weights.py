"""Evidence without a weight counts for nothing, so none may be shipped."""

import ast
import json
from pathlib import Path

import pytest

import tools
from agent import Agent, Settings
from tests.shops import play, talk
from tools.ranking.ranker import HAND_SET_WEIGHTS, LEARNED_WEIGHTS, LinearRanker

shipped = pytest.mark.parametrize("path", [LEARNED_WEIGHTS, HAND_SET_WEIGHTS], ids=lambda path: path.name)


def names_in_the_source():
    """The keys written out in any function that returns Evidence. The test of kinds has its own weights."""
    files = (path for path in Path(tools.__file__).parent.rglob("*.py") if "kind_evidence" not in path.parts)
    texts = (text for path in files if "-> Evidence:" in (text := path.read_text(encoding="utf-8")))
    functions = (node for text in texts for node in ast.walk(ast.parse(text)) if hasattr(node, "returns"))
    keys = []
    for function in (each for each in functions if getattr(each.returns, "id", None) == "Evidence"):
        for node in ast.walk(function):
            if isinstance(node, ast.Dict):
                keys += node.keys
            elif isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
                keys.append(node.slice)
    return {key.value for key in keys if isinstance(key, ast.Constant) and isinstance(key.value, str)}


@pytest.fixture(scope="module")
def weighed():
    """Each name with its voice, from conversations that raise the names which code puts together."""
    agent, seen = Agent(), set()
    ranker = agent.clerk.ranker

    class Listening:
        def weigh(self, evidence, voice):
            seen.update((name, voice) for name in evidence)
            return ranker.weigh(evidence, voice)

    agent.clerk.ranker = Listening()
    brand = next(product.brand for product in agent.clerk.catalog.products() if product.brand)
    wishes = (f"a women's red wool jacket from {brand}, size M", "waterproof, under $90", "under 2 kg")
    talk(agent, *wishes, "no hood")
    play(agent, *wishes, profile={"preference_tags": ["warmth"]})
    play(agent, "I'm looking for Jackets & Coats Rain Jackets, but I'm still exploring.")
    play(agent, "something from Jackets & Coats Rain Jackets")
    play(agent, "rain jackets for a long wet walk to work")
    return seen


@shipped
def test_all_evidence_named_in_the_source_has_a_weight(path):
    names, ranker = names_in_the_source(), LinearRanker.load(path)
    assert {"same_words", "typical_listing", "prior_length", "suggested"} <= names
    assert names - ranker.weights("meaning").keys() - ranker.weights("quoting").keys() == set()


@shipped
def test_all_evidence_that_turns_produce_has_a_weight_in_its_voice(path, weighed):
    ranker = LinearRanker.load(path)
    assert {("measure_met", "words"), ("tier_exact", "scripted"), ("popularity", "quoting")} <= weighed
    assert {(name, voice) for name, voice in weighed if name not in ranker.weights(voice)} == set()
    assert ranker.words.keys() <= ranker.meaning.keys()


def test_an_older_file_loads_with_one_notice(tmp_path, caplog):
    older = json.loads(LEARNED_WEIGHTS.read_bytes())
    del older["words"]["feature_met"], older["meaning"]["suggested"]
    (path := tmp_path / "older.json").write_text(json.dumps(older))
    replies = talk(Agent(settings=Settings(ranker_file=path)), "a waterproof jacket", "in red")
    assert all(reply["products"] for reply in replies)
    [notice] = caplog.messages
    assert "older.json has no weight for feature_met, suggested," in notice


def test_a_whole_file_loads_in_silence(tmp_path, caplog):
    (path := tmp_path / "own.json").write_bytes(LEARNED_WEIGHTS.read_bytes())
    LinearRanker.load(path)
    assert caplog.messages == []
