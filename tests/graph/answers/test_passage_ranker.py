import pytest

from tests.shops import agent_for, last_reply, row

pytestmark = pytest.mark.slow

PUMP = row(
    "pump",
    "Track Pump",
    "Pumps",
    30,
    features=["Fits Presta and Schrader valves", "160 psi", "The hose stows in the handle"],
    details={"Package weight": "2.1 kg", "Item weight": "1.4 kg"},
)


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    agent = agent_for(
        tmp_path_factory.mktemp("shop"), [PUMP, row("bell", "Bell", "Bells", 5)], use_vectors=True
    )
    assert agent.clerk.build_vectors()
    return agent


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("will it work with a presta valve", "Fits Presta"),
        ("how much pressure can it reach?", "160 psi"),
        ("how much does it weigh?", "1.4 kg"),
        ("where does the hose go?", "stows in the handle"),
        ("is it made in Italy?", "doesn't say"),
        ("does it beep when the tyre is full?", "doesn't say"),
    ],
)
def test_the_answering_passage_is_quoted_or_its_lack_admitted(agent, question, said):
    assert said in last_reply(agent, f"Track Pump|{question}")["message"]
