import pytest

from agent import Agent, Settings
from tests.shops import agent_for, candidate_ids, play, recorded, row, shown

COMFORT = {"preference_tags": ["comfort"]}
SOCKS = [
    row("A", "Wool Socks", "Socks", features=["Made for hill walks"]),
    row("B", "Wool Socks", "Socks", features=["Made for all comfort"]),
    row("C", "Silk Socks", "Socks", features=["Made for town walks"]),
]


def test_the_profile_breaks_a_tie(tmp_path):
    agent = agent_for(tmp_path, SOCKS, list_policy="full", use_profile=True)
    assert play(agent, "wool socks")[0][0] == "A"
    assert play(agent, "wool socks", profile=COMFORT)[0][0] == "B"


@pytest.mark.parametrize("message", ["silk socks", "socks for town"])
def test_the_profile_never_outweighs_what_is_said(tmp_path, message):
    assert play(agent_for(tmp_path, SOCKS, use_profile=True), message, profile=COMFORT)[0][0] == "C"


@pytest.mark.parametrize(
    "message", ["boots", "something warm", "a gift for my dad", "for hiking", "waterproof", "soft and cosy"]
)
def test_the_profile_neither_adds_nor_removes_a_product(message):
    agent = Agent(settings=Settings(use_profile=True))
    records = recorded(agent)
    for number, tags in enumerate([[], ["cotton"], ["wool", "leather"], ["pockets"], ["women"]]):
        agent.reset(str(number), {"preference_tags": tags})
        agent.chat(message, str(number))
    assert len({frozenset(candidate_ids(record)) for record in records}) == 1
    assert len({frozenset(record.state["selection"].numbers.tolist()) for record in records}) == 1


def test_the_profile_does_not_bring_in_another_kind_of_product(tmp_path):
    rows = [
        row("hat", "Wool Hat", "Hats", features=["Made for hill walks"]),
        row("band", "Wool Hat Band", "Bands", features=["Made for all comfort"]),
    ]
    agent = agent_for(tmp_path, rows)
    agent.reset("with", COMFORT)
    assert set(shown(agent.chat("a hat", "with"))) == set(shown(agent.chat("a hat", "without")))
