"""However a listing tells of the refused thing, the product is neither a match nor an alternative."""

import pytest

from tests.shops import agent_for, last_reply, row, shown, variant

SHELLS = [variant(color, "M", 200) for color in ("Raw Carbon", "Red")]
ROWS = [
    row("tote", "Market Tote", "Bags", 20, description=["Canvas tote bag with an inner pocket."]),
    row("satchel", "School Satchel", "Bags", 30, description=["A satchel bag. Lighter than a rucksack."]),
    row("ridge", "Ridge 30", "Bags", 60, description=["Hiking rucksack bag with a rain cover."]),
    row("voyager", "Voyager 90", "Bags", 90, description=["Holds a fortnight's clothes. It is wheeled."]),
    row("rucksack", "Day Rucksack", "Rucksacks", 40),
    row("wheel", "Spare Wheel", "Wheels", 9),
    row("resin", "Trek Helmet", "Helmets", 50),
    row("carbon", "Race Carbon Helmet", "Helmets", 200, variants=SHELLS),
    row("lilac", "Snap Camera", "Cameras", 70, description=["Fun at parties, and takes small prints. Pink."]),
    row("grey", "Field Camera", "Cameras", 90, details={"Color": "Grey"}),
    row("slab", "Slab Basin", "Basins", 90, description=["Stone. It sits on a countertop."]),
    row("bowl", "Round Countertop Basin", "Basins", 80),
    row("hung", "Corner Basin", "Basins", 70),
    row("plain", "Unscented Pillar Candle", "Candles", 5),
    row("rose", "Rose Pillar Candle", "Candles", 6, description=["Richly scented."]),
    row("dark", "Dark Roast Coffee", "Coffee", 9),
    row("nutty", "Hazelnut Coffee", "Coffee", 9),
    row("tin", "Lead Free Sinkers", "Sinkers", 4),
    row("lead", "Egg Sinkers", "Sinkers", 3, description=["Cast from lead."]),
]  # fmt: skip


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    return agent_for(tmp_path_factory.mktemp("shop"), ROWS)


@pytest.mark.parametrize(
    ("said", "kept", "refused"),
    [
        ("bags, no rucksacks", "satchel", "ridge"),
        ("a bag without wheels", "tote", "voyager"),
        ("helmet, not carbon", "resin", "carbon"),
        ("a camera, not pink", "grey", "lilac"),
        ("basins|no countertop basins", "hung", "slab"),
        ("coffee|my sister hates hazelnut", "dark", "nutty"),
        ("unscented candles", "plain", "rose"),
        ("lead free sinkers", "tin", "lead"),
    ],
)
def test_the_refused_product_is_left_out_and_another_stays(agent, said, kept, refused):
    page = shown(last_reply(agent, said))
    assert kept in page
    assert refused not in page


def test_a_dislike_with_a_word_of_health_needs_a_declaration(agent):
    assert last_reply(agent, "coffee|my stomach hates hazelnut")["total"] == 0
