"""Which products are not shown again, under each presentation."""

import pytest

from agent import Agent
from tests.shops import agent_for, play, row, shown, talk, write_catalog

BELTS = [
    row(f"B{n:02}", f"Belt {n}", "Men > Belts", features=["leather", "Brass buckle", "Hand cut", "Imported"],
        reviews=1000 - n)
    for n in range(25)
]  # fmt: skip
HATS = [row(f"H{n}", f"Hat {n}", "Men > Hats") for n in range(5)]
BROWSING = "I'm looking for Men Belts, but I'm still exploring."
TELLS_TWO = "For that, what matters is: leather; Brass buckle."
TELLS_THE_REST = "For that, what matters is: Hand cut; Imported."


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    return agent_for(tmp_path_factory.mktemp("belts"), BELTS + HATS)


def joined(lists):
    return [product_id for ids in lists for product_id in ids]


@pytest.mark.parametrize(
    "conversation",
    [(BROWSING, TELLS_TWO, TELLS_THE_REST), ("a belt", "leather please", "with a brass buckle", "no idea")],
)
def test_a_planned_list_never_repeats_what_was_passed_over(agent, conversation):
    ids = joined(play(agent, *conversation))
    assert len(set(ids)) == len(ids) >= len(conversation)


def test_what_was_shown_before_the_scripted_override_is_not_ruled_out(agent):
    override = "Actually, ignore my earlier preference. What I need is: leather."
    *before, at_override, after = play(
        agent, "I'm looking for Men Belts. Imported", TELLS_TWO, override, TELLS_THE_REST
    )
    assert "B00" in before[0]
    assert at_override[0] == "B00"
    assert not set(at_override) & set(after)


@pytest.mark.parametrize("change", ["actually, make that leather", "forget the wool, I want leather"])
def test_what_was_shown_before_a_change_of_mind_is_not_ruled_out(agent, change):
    first, second = play(agent, "a wool belt", change)
    assert first[0] == second[0] == "B00"


def test_a_planned_list_is_not_empty_when_everything_was_passed_over(tmp_path):
    assert all(play(agent_for(tmp_path, HATS[:2]), "a hat", *["none of these"] * 4))


def test_a_full_page_keeps_what_still_fits(agent):
    first, second = talk(agent, "a belt", "leather please")
    assert shown(first) == shown(second)


@pytest.mark.parametrize("more", ["show me more", "none of these"])
def test_pages_hold_everything_that_fits_once_and_then_say_so(agent, more):
    *pages, last = talk(agent, "a belt", more, more, more)
    assert [len(page["products"]) for page in pages] == [10, 10, 5]
    assert sorted(joined(map(shown, pages))) == [belt["parent_asin"] for belt in BELTS]
    assert "everything" in last["message"]
    assert not any(product["meets_all"] for product in last["products"])


def test_only_a_rejection_outlasts_a_new_wish(agent):
    paged = talk(agent, "a belt", "show me more", "leather please")
    rejected = talk(agent, "a belt", "none of these", "leather please")
    assert shown(paged[2]) == shown(paged[0])
    assert not set(shown(rejected[2])) & set(shown(rejected[0]))


def test_a_question_about_a_product_does_not_lose_the_place(agent):
    straight = talk(agent, "a belt", "show me more")
    assert shown(talk(agent, "a belt", "is the first one leather?", "show me more")[2]) == shown(straight[1])


def test_a_shrug_on_the_last_page_goes_back_to_the_first(agent):
    first, *_, last = talk(agent, "a belt", *["don't really mind"] * 3)
    assert shown(last) == shown(first)


@pytest.mark.parametrize(("policy", "scored", "talking"), [("", 1, 10), ("planned", 1, 1), ("full", 10, 10)])
def test_each_door_has_its_presentation_and_the_setting_overrides_both(
    tmp_path, monkeypatch, policy, scored, talking
):
    monkeypatch.setenv("AGENT_LIST_POLICY", policy)
    distinct = [belt | {"features": [f"Pattern {belt['parent_asin']}"]} for belt in BELTS]
    agent = Agent(write_catalog(tmp_path, distinct))
    assert len(play(agent, BROWSING)[0]) == scored
    assert len(agent.chat(BROWSING)["products"]) == talking
