import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent import Agent
from agent.actions import Back, Choose, Drop, InvalidAction, MoreLikeThis
from tests.shops import shown
from tools.wishes import TOPICS


@pytest.fixture(scope="module")
def agent():
    return Agent()


def press(agent, reply, *actions, message=""):
    return agent.clerk.chat(message, reply["session_id"], actions=actions).model_dump(mode="json")


def choose(attribute, value):
    return Choose(type="choose", attribute=attribute, value=value)


def wishes(reply):
    return {wish["slot"]: wish for wish in reply["understood"]}


@pytest.mark.parametrize(("attribute", "value"), [("color", "black"), ("budget", "under $60"), ("size", "9")])
def test_choosing_an_option_finds_what_saying_it_finds(agent, attribute, value):
    said = agent.chat(f"size {value}" if attribute == "size" else value, agent.chat("boots")["session_id"])
    pressed = press(agent, agent.chat("boots"), choose(attribute, value))
    assert pressed["understood"] == said["understood"]
    assert pressed["total"] == said["total"] > 0


def test_a_dropped_wish_leaves_no_trace_in_the_search(agent):
    narrow = agent.chat("red boots under $100")
    dropped = press(agent, narrow, Drop(type="drop", wish_id=wishes(narrow)["color"]["id"]))
    assert set(wishes(dropped)) == {"category", "budget"}
    assert shown(dropped) == shown(agent.chat("boots under $100"))


def test_more_like_keeps_the_standing_wishes_and_leaves_the_product_out(agent):
    first = agent.chat("boots under $100")
    alike = press(agent, first, MoreLikeThis(type="more_like", product_id=shown(first)[0]))
    assert shown(alike)
    assert shown(first)[0] not in shown(alike)
    assert all("Boots" in product["title"] and product["price"] <= 100 for product in alike["products"])


def test_back_leads_through_the_lists_before(agent):
    boots = agent.chat("boots")
    black = press(agent, boots, choose("color", "black"))
    assert shown(press(agent, boots, message="under $100")) != shown(black) != shown(boots)
    for earlier in (black, boots):
        reply = press(agent, boots, Back(type="back"))
        assert (shown(reply), reply["understood"]) == (shown(earlier), earlier["understood"])


def test_back_leaves_a_search_that_found_nothing(agent):
    boots = agent.chat("boots")
    assert shown(press(agent, boots, message="do you sell lawnmowers?")) == []
    assert shown(press(agent, boots, Back(type="back"))) == shown(boots)


def test_each_of_several_things_can_be_gone_back_to(agent):
    both = agent.chat("a scarf and gloves")
    for name in ("gloves", "scarf"):
        assert wishes(press(agent, both, Back(type="back", to=name)))["category"]["value"] == name


def test_a_wish_about_the_second_of_two_things_can_be_dropped(agent):
    both = agent.chat("a scarf and black gloves")
    reply = press(agent, both, Drop(type="drop", wish_id=wishes(both)["color"]["id"]))
    assert [wish["value"] for wish in reply["understood"]] == ["gloves"]


def test_a_message_and_a_button_count_together(agent):
    reply = press(agent, agent.chat("boots"), choose("color", "black"), message="under $100")
    assert set(wishes(reply)) == {"category", "color", "budget"}


@pytest.mark.parametrize(
    "action",
    [
        Drop(type="drop", wish_id="w99"),
        MoreLikeThis(type="more_like", product_id="x"),
        choose("budget", "red"),
        Back(type="back", to="kettles"),
    ],
)
def test_a_button_that_names_nothing_undoes_the_whole_turn(agent, action):
    first = agent.chat("boots")
    with pytest.raises(InvalidAction):
        press(agent, first, choose("color", "black"), action)
    after = agent.chat("show me more", first["session_id"])
    assert (after["turn"], after["understood"]) == (2, first["understood"])


@given(st.sampled_from([name for name in TOPICS if name != "budget"]), st.text(min_size=1, max_size=20))
def test_any_value_can_be_chosen(agent, attribute, value):
    assert press(agent, agent.chat("boots"), choose(attribute, value))["turn"] == 2
    assert not agent.clerk.failures
