import json

import pytest

from agent import Agent, Settings
from tests.shops import play, recorded, talk
from tools.errors import UserError
from tools.parts import Part
from tools.ranking.ranker import LEARNED_WEIGHTS

pytestmark = pytest.mark.slow

CONVERSATIONS = [
    (
        "I'm looking for Jackets & Coats Rain Jackets, but I'm still exploring.",
        "For that, what matters is: nylon.",
    ),
    ("a red rain jacket under $90", "no hood", "show me more"),
    ("something warm", "cheapest first"),
]


def test_the_belief_is_a_distribution_that_its_terms_explain():
    agent = Agent()
    records = recorded(agent)
    for conversation in CONVERSATIONS:
        play(agent, *conversation)
    for belief in (record.state["belief"] for record in records):
        assert belief.probabilities.sum() == pytest.approx(1)
        assert sum(belief.terms.values()) == pytest.approx(belief.scores)
        assert belief.probabilities[belief.order[0]] == belief.probabilities.max()


@pytest.mark.parametrize("off", [*([part] for part in Part), list(Part)], ids=[*Part, "all"])
def test_it_still_answers_with_any_part_switched_off(off):
    agent = Agent(settings=Settings(switch_off=frozenset(off)))
    for conversation in CONVERSATIONS:
        assert all(play(agent, *conversation))
        assert talk(agent, *conversation)[0]["products"]


@pytest.mark.parametrize(
    "content",
    [None, "{", "[]", json.dumps(json.loads(LEARNED_WEIGHTS.read_text()) | {"version": 99})],
    ids=range(4),
)
def test_a_ranker_file_that_cannot_be_used_is_named(tmp_path, content):
    path = tmp_path / "weights.json"
    if content:
        path.write_text(content)
    with pytest.raises(UserError, match=r"weights\.json"):
        Agent(settings=Settings(ranker_file=path))
