"""A contributor's own settings must not change a published figure."""

import pytest

from evaluator.agents import OURS, load_agent
from evaluator.benchmarks import CustomerKind
from evaluator.chatting import Shopclerk
from evaluator.evaluation import evaluate
from evaluator.jobs import Player
from tools.parts import Part
from tools.ranking.ranker import HAND_SET_WEIGHTS, LEARNED_WEIGHTS, LinearRanker


@pytest.fixture(params=["environment", ".env"])
def own_ranker(request, tmp_path, monkeypatch):
    ranker, path = LinearRanker.load(HAND_SET_WEIGHTS), tmp_path / "own.json"
    ranker = ranker.model_copy(update={"words": dict.fromkeys(ranker.words, 1.0)})
    path.write_text(ranker.model_dump_json())
    variables = {
        "AGENT_RANKER_FILE": str(path),
        "AGENT_LIST_POLICY": "planned",
        "AGENT_SWITCH_OFF": "meaning",
    }
    if request.param == ".env":
        (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in variables.items()))
        monkeypatch.chdir(tmp_path)
    else:
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
    return ranker


@pytest.mark.usefixtures("own_ranker")
@pytest.mark.parametrize(
    ("player", "weights"),
    [(Player(), LEARNED_WEIGHTS), (Player(switched_off=Part.LEARNED_RANKER), HAND_SET_WEIGHTS)],
    ids=["whole", "ablated"],
)
def test_the_benchmarks_are_played_with_shipped_weights(tiny_catalog, player, weights):
    agent = load_agent(OURS, tiny_catalog, player.settings(CustomerKind.SCRIPTED))
    assert agent.clerk.ranker == LinearRanker.load(weights)


@pytest.mark.usefixtures("own_ranker")
def test_the_shops_are_scored_as_shipped(tiny_catalog):
    clerk = Shopclerk(tiny_catalog, vectors=False)._agent.clerk
    assert clerk.ranker == LinearRanker.load(LEARNED_WEIGHTS)
    assert (clerk.settings.list_policy, clerk.settings.switch_off) == ("full", frozenset())


def test_an_evaluation_of_ones_own_uses_ones_ranker(tiny_catalog, tiny_facts, own_ranker):
    assert evaluate(tiny_catalog, tiny_facts, []).clerk.ranker == own_ranker
