"""Where the rules and the tagger differ."""

import pytest

from tests.shops import agent_for, last_reply, matching, row

pytestmark = pytest.mark.slow

ROWS = [
    row("wired", "Balconette Bra", "Bras", 30, description=["Firm underwires give lift."]),
    row("soft", "Sleep Bra", "Bras", 20, description=["Soft jersey cups."]),
    row("gas", "Lift Assist Pushchair", "Pushchairs", 300),
    row("plain", "City Pushchair", "Pushchairs", 200),
    row("choc", "Pea Protein Powder", "Protein", 20, description=["Rich chocolate flavour."]),
    row("berry", "Soy Protein Powder", "Protein", 20, description=["Strawberry flavour."]),
    row("wine", "Red Wine", "Drinks", 9),
    row("camera", "Pocket Camera", "Cameras", 200),
    row("strap", "Rope Wrist Strap", "Accessories", 9, description=["A camera strap of climbing rope."]),
    row("oak", "Oak Shelf", "Shelves", 40),
    row("pine", "Pine Shelf", "Shelves", 20),
]


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    agent = agent_for(tmp_path_factory.mktemp("shop"), ROWS, use_vectors=True)
    assert agent.clerk.build_vectors()
    return agent


@pytest.mark.parametrize(
    ("said", "matches"),
    [
        ("Underwires leave marks on me and I have had it. I need a bra", {"soft"}),
        ("We live on the fourth floor with no lift, and I am looking for a pushchair", {"gas", "plain"}),
        ("protein powder, chocolate ideally", {"choc"}),
        ("Could you list your camera straps?", {"strap"}),
        ("We are upgrading from pine at last, so we need an oak shelf", {"oak"}),
    ],
)
def test_the_taggers_reading_counts_where_the_listings_bear_on_it(agent, said, matches):
    assert matching(last_reply(agent, said)) == matches


def test_a_colour_in_the_story_of_a_need_is_no_wish(agent):
    assert last_reply(agent, "my face goes red and blotchy at the slightest thing")["understood"] == []


def test_a_first_word_is_no_complaint(agent):
    assert last_reply(agent, "sake")["kind"] == "no_match"
