"""Where a product's name ends and a wish begins, and the less usual ways in which listings state things."""

import pytest

from tests.shops import agent_for, last_reply, matching, row, shown

ROWS = [
    row("slipper", "Fireside Slippers", "Slippers", 20, description=["Felt, with a rubber sole."]),
    row("mule", "Felt Slippers", "Slippers", 15, description=["Felt, with a suede sole."]),
    row("malbec", "Malbec", "Wines", 9, description=["A full red wine from Mendoza."]),
    row("soave", "Soave", "Wines > White", 8),
    row("duo", "Duel Game", "Games", 20, details={"Players": "1-2"}),
    row("party", "Blurt Game", "Games", 20, details={"Players": "4-10"}),
    row("band", "Zenko Compatible with Pulse 2 Band for Women", "Wearables", 9),
    row("chips", "Dried Apple Rings", "Snacks", 3, description=["Ingredients: apple"]),
    row("mix", "Trail Mix", "Snacks", 3, description=["Ingredients: see packaging"]),
    row("bar", "Oat Bar", "Snacks", 2, description=["Key ingredients: oats, honey, dates"]),
    row("pan", "Everyday Pan", "Pans", 20, description=["PTFE coating."]),
    row("iron", "Cast Iron Pan", "Pans", 30),
    row("mop", "Mop Brush", "Brushes", 9, description=["Soft squirrel hair."]),
    row("nylon", "Flat Brush", "Brushes", 4, description=["Nylon."]),
    row("cloth", "Fabric Plasters", "Plasters", 2),
    row("clear", "Clear Plasters", "Plasters", 2),
    row("wool", "Wool Scarf", "Scarves", 30),
    row("silk", "Silk Scarf", "Scarves", 40),
    row("coat", "Long Coat", "Coats", 90),
    row("six", "Tall Chest with 6 Drawers", "Chests", 90),
    row("three", "Low Chest with 3 Drawers", "Chests", 60),
    row("mug", "Stoneware Mug", "Mugs", 8),
    row("pump", "Track Pump", "Pumps", 30, features=["Steel barrel", "160 psi"]),
]


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    return agent_for(tmp_path_factory.mktemp("shop"), ROWS)


@pytest.mark.parametrize(
    ("said", "matches"),
    [
        ("rubber soled slippers", {"slipper"}),
        ("red wine", {"malbec"}),
        ("white wine", {"soave"}),
        ("a game that takes 8 players", {"party"}),
        ("bands", {"band"}),
        ("peanut free snacks", {"chips"}),
        ("a pan without teflon", {"iron"}),
        ("a brush with no animal hair", {"nylon"}),
        ("plasters|not the fabric kind", {"clear"}),
        ("scarves|I never asked for wool", {"silk"}),
        ("my coat is wool and I need a scarf", {"wool", "silk"}),
        ("a scarf I could wear", {"wool", "silk"}),
        ("chest 6 drawers", {"six"}),
        ("coffee mug", {"mug"}),
    ],
)
def test_the_matches_are_those_that_a_person_would_pick(agent, said, matches):
    assert matching(last_reply(agent, said)) == matches


def test_a_note_or_a_part_of_the_ingredients_clears_no_allergen(agent):
    assert shown(last_reply(agent, "snacks, I am allergic to peanuts")) == ["chips"]


def test_when_nothing_fits_the_reply_lists_all_that_was_asked(agent):
    message = last_reply(agent, "a scarf under $5")["message"]
    assert message.startswith("Nothing here fits all of that: scarf and under $5. The lowest price is $30.")
