import json

import numpy as np
import pytest

from agent import Agent, Settings
from evaluator.training.__main__ import main
from evaluator.training.examples import Example
from evaluator.training.learners import LEARNERS, hand_set, listwise
from tests.shops import row, shown, write_catalog
from tools.arrays import softmax

pytestmark = pytest.mark.slow

TRUE_WEIGHTS = {"telling_words": 2.0, "category": 0.2}


def examples(count, weights=TRUE_WEIGHTS, seed=0):
    """Each target is drawn from the belief that `weights` give."""
    chance = np.random.default_rng(seed)
    for _ in range(count):
        evidence = {name: chance.normal(size=20) for name in weights}
        belief = softmax(sum(weights[name] * values for name, values in evidence.items()))
        yield Example(evidence, int(chance.choice(20, p=belief)))


def likelihood(ranker, held_out):
    beliefs = (softmax(sum(ranker.weigh(each.evidence, "words").values()))[each.target] for each in held_out)
    return np.mean(np.log(list(beliefs)))


@pytest.mark.parametrize("name", sorted(LEARNERS.keys() - {"hand-set"}))
def test_every_learner_beats_the_hand_set_weights_on_new_examples(name):
    ranker, held_out = LEARNERS[name](list(examples(500)), "words"), list(examples(100, seed=1))
    assert likelihood(ranker, held_out) > likelihood(hand_set(), held_out) + 0.5


def test_listwise_recovers_the_weights_so_its_probabilities_are_calibrated():
    fitted = listwise(list(examples(3000)), "words").words
    assert {name: fitted[name] for name in TRUE_WEIGHTS} == pytest.approx(TRUE_WEIGHTS, abs=0.15)


def test_a_weight_keeps_its_sign():
    assert listwise(list(examples(500, {"same_words": -1.0})), "words").words["same_words"] == 0


def test_a_shop_can_train_on_its_catalog_alone_and_use_the_result(tmp_path, monkeypatch):
    monkeypatch.setenv("AGENT_HOME", str(tmp_path))
    catalog = write_catalog(
        tmp_path,
        [
            row(f"{color} {kind}", f"{color} {kind}", f"{kind}s", 20, features=[f"Made for {use}"])
            for color in ("Red", "Green", "Blue", "Black")
            for kind, use in (("Mug", "coffee"), ("Kettle", "boiling water"), ("Tray", "breakfast in bed"))
        ],
    )
    weights = tmp_path / "weights.json"
    main(["--catalog", str(catalog), "--output", str(weights), "--compare", "--results", str(tmp_path)])
    assert json.loads(weights.read_text())["words"] != hand_set().words
    rankers = [line[0] for line in json.loads((tmp_path / "training.json").read_text())["tables"][0]["rows"]]
    assert set(LEARNERS) <= set(rankers)
    assert (
        shown(Agent(catalog, settings=Settings(ranker_file=weights)).chat("a blue kettle"))[0]
        == "Blue Kettle"
    )
