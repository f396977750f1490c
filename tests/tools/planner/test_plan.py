import pytest

from agent import Agent
from agent.actions import Choose
from tests.shops import agent_for, play, row, talk, variant

pytestmark = pytest.mark.slow

BROWSING = "I'm looking for Men Belts, but I'm still exploring."
NOTHING_MORE = "I don't have an additional preference for other."
SHARED = ["Brass buckle", "Hand cut", "Imported", "Boxed"]


def belts(count, features):
    return [row(f"B{n:02}", "Belt", "Men > Belts", features=features(n), reviews=100) for n in range(count)]


def test_a_tie_of_sixty_is_walked_through(tmp_path):
    told = [
        "For that, what matters is: Brass buckle; Hand cut.",
        "For that, what matters is: Imported; Boxed.",
    ]
    lists = play(agent_for(tmp_path, belts(60, lambda _: SHARED)), BROWSING, *told, *[NOTHING_MORE] * 7)
    assert {each for ids in lists for each in ids} == {f"B{n:02}" for n in range(60)}


def test_a_tie_of_sixty_is_walked_through_for_a_shopper_in_their_own_words(tmp_path):
    shrugs = ["that's all I've got", "no preference there", "don't really mind"] * 3
    lists = play(agent_for(tmp_path, belts(60, lambda _: SHARED)), "a belt with a brass buckle", *shrugs)
    assert len({each for ids in lists for each in ids}) == 60


def test_it_shows_one_while_an_answer_can_still_tell_and_ten_on_the_last_turn(tmp_path):
    agent = agent_for(tmp_path, belts(40, lambda n: [f"Pattern {n}"]))
    not_asked = "Those options are not quite right yet. Ask me about one specific attribute."
    lengths = list(map(len, play(agent, BROWSING, *[not_asked] * 9)))
    assert (lengths[0], lengths[-1]) == (1, 10)


def test_it_asks_the_scripted_customer_for_the_value_that_tells_products_apart(tmp_path):
    agent = agent_for(tmp_path, belts(30, lambda n: [*SHARED[:3], f"Width {n} mm"]))
    assert agent.respond("s", BROWSING, 1, 10)["ask_attribute"] == "size"


def shirts(colors):
    return [
        row(f"S{n}", "Camp Shirt", "Shirts", store="Loam", variants=[variant(color, "M", 20)])
        for n, color in enumerate(colors * 4)
    ]


def test_it_asks_about_what_splits_the_candidates_and_offers_their_values(tmp_path):
    hats = [row("hat", "Pink Hat", "Hats", 5)]
    [reply] = talk(agent_for(tmp_path, shirts(["Red", "Blue", "Green", "Black"]) + hats), "a shirt")
    assert reply["question"]["attribute"] == "color"
    assert sorted(reply["question"]["options"]) == ["black", "blue", "green", "red"]


def test_it_does_not_ask_about_what_they_all_share(tmp_path):
    [reply] = talk(agent_for(tmp_path, shirts(["Red"] * 4)), "a shirt")
    assert reply["question"] is None or not reply["question"]["options"]


def test_options_are_those_of_the_variants_that_fit(tmp_path):
    rows = [
        row(f"S{n}", "Camp Shirt", "Shirts", variants=[variant(in_m, "M", 20), variant(in_l, "L", 20)])
        for n, (in_m, in_l) in enumerate([("Red", "Pink"), ("Blue", "Yellow"), ("Green", "White")] * 4)
    ]
    [reply] = talk(agent_for(tmp_path, rows), "a shirt in size M")
    assert sorted(reply["question"]["options"]) == ["blue", "green", "red"]


@pytest.fixture(scope="module")
def demo():
    return Agent()


@pytest.mark.parametrize("declines", [0, 1, 2, 3])
@pytest.mark.parametrize(
    "opener",
    ["boots", "a red dress", "jackets in size XS", "a gift for my dad", "socks under $15", "for hiking"],
)
@pytest.mark.parametrize("typed", [False, True], ids=["pressed", "typed"])
def test_every_option_leads_to_products_and_narrows_the_search(demo, opener, declines, typed):
    lead_up = (opener, *["don't care"] * declines)
    asked = talk(demo, *lead_up)[-1]
    question = asked["question"] or {"options": []}
    for option in question["options"]:
        session_id = talk(demo, *lead_up)[-1]["session_id"]
        pressed = [] if typed else [Choose(type="choose", attribute=question["attribute"], value=option)]
        reply = demo.clerk.chat(option if typed else "", session_id, actions=pressed)
        assert reply.kind == "results", (question, option)
        assert reply.products[0].meets_all
        assert len(reply.understood) > len(asked["understood"]), (question, option)


def test_no_question_is_asked_again_once_declined(tmp_path):
    agent = agent_for(tmp_path, shirts(["Red", "Blue", "Green", "Black"] * 6))
    replies = talk(agent, "a shirt", *["don't care"] * 6)
    asked = [reply["question"]["attribute"] for reply in replies if reply["question"]]
    assert len(set(asked)) == len(asked) > 1
