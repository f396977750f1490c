import gc
from concurrent.futures import ThreadPoolExecutor

import pytest

from agent import Agent, Settings
from agent.clerk import MAX_MESSAGE_LENGTH, UnknownConversation
from agent.conversations import REMEMBERED_CONVERSATIONS
from graph.dialogue import Dialogue
from tests.shops import play, shown, talk
from tools.errors import UserError

pytestmark = pytest.mark.slow


@pytest.fixture
def agent():
    return Agent()


def fail(*_):
    raise RuntimeError("the disk is gone")


def without_id(reply):
    return reply | {"session_id": None}


def test_a_failed_turn_leaves_the_conversation_as_it_was(agent):
    undisturbed = talk(agent, "boots", "show me more")[-1]
    agent.chat("boots", "s")
    agent.clerk.observers.append(fail)
    with pytest.raises(RuntimeError):
        agent.chat("red ones under $40", "s")
    agent.clerk.observers.clear()
    assert without_id(agent.chat("show me more", "s")) == without_id(undisturbed)


def test_respond_survives_a_failed_turn_and_reports_it_once(agent, caplog):
    undisturbed = play(agent, "boots", "in black")[-1]
    agent.respond("s", "boots", 1, 10)
    agent.clerk.observers.append(fail)
    for _ in range(2):
        response = agent.respond("s", "a hat instead", 2, 3)
        assert set(response) == {"message", "ask_attribute", "recommendations", "usage"}
        assert 1 <= len(shown(response)) <= 3
    agent.clerk.observers.clear()
    assert agent.clerk.status()["failures"] == {"turn": 2}
    assert caplog.text.count("RuntimeError") == 1
    assert shown(agent.respond("s", "in black", 2, 10)) == undisturbed


def test_respond_does_not_raise_even_when_no_product_can_be_read(agent, monkeypatch):
    monkeypatch.setattr(agent.clerk.catalog, "at", fail)
    assert shown(agent.respond("s", "boots", 1, 10))
    assert agent.clerk.failures["turn"] == 1


def test_a_refused_message_costs_no_turn():
    agent = Agent(settings=Settings(max_turns=2))
    agent.chat("boots".ljust(MAX_MESSAGE_LENGTH), "s")
    with pytest.raises(UserError, match="characters"):
        agent.chat("boots".ljust(MAX_MESSAGE_LENGTH + 1), "s")
    assert agent.chat("in black", "s")["turn"] == 2
    with pytest.raises(UserError, match="2 turns"):
        agent.chat("cheaper", "s")


def test_old_conversations_are_forgotten_and_one_in_use_is_not(agent):
    def dialogues_alive():
        gc.collect()
        return sum(type(each) is Dialogue for each in gc.get_objects())

    before = dialogues_alive()
    agent.chat("boots", "idle")
    for number in range(10_000):
        agent.reset(f"passer-by {number}", {})
        if number % 500 == 0:
            in_use = agent.chat("socks", "in use")
    assert in_use["turn"] == 20
    assert dialogues_alive() - before <= REMEMBERED_CONVERSATIONS < 10_000
    with pytest.raises(UnknownConversation):
        agent.clerk.chat("in black", "idle", create=False)


def test_threads_get_the_replies_that_each_would_get_alone(agent):
    conversations = [(kind, "under $60", "show me more") for kind in ("boots", "hats", "socks", "jeans")] * 3

    def replies(conversation):
        return list(map(without_id, talk(agent, *conversation)))

    with ThreadPoolExecutor(6) as pool:
        together = list(pool.map(replies, conversations))
    assert together == list(map(replies, conversations))


def test_turns_of_one_conversation_are_taken_one_at_a_time(agent):
    with ThreadPoolExecutor(6) as pool:
        turns = pool.map(lambda _: agent.chat("boots", "shared")["turn"], range(12))
    assert sorted(turns) == list(range(1, 13))
