"""Requirements and refusals in the shopper's own words, held against what the kind's listings say."""

import pytest

from tests.shops import agent_for, last_reply, matching, row, shown, talk

pytestmark = pytest.mark.slow

LISTINGS = {
    "Ovens": {
        "oven-pyro": ("Pyro Oven", "Self-cleaning at the touch of a button."),
        "oven-fan": ("Fan Oven", "Five shelf positions and a minute timer."),
        "oven-mini": ("Mini Oven", "Sits on the worktop."),
    },
    "Lanterns": {
        "lantern-solar": ("Puff Lantern", "Solar panel on top. Packs flat."),
        "lantern-gas": ("Old Timer Lantern", "Burns propane. Glass globe."),
        "lantern-led": ("Hearth Lantern", "Takes four D cells. Dims to a glow."),
    },
    "Coffee Machines": {
        "coffee-capsule": ("Podlet Capsule Coffee Machine", "Brews from capsules in a minute."),
        "coffee-filter": ("Morrow Coffee Machine", "Filters a jug at a time."),
        "coffee-bean": ("Barista Coffee Machine", "Grinds fresh beans."),
    },
    "Microwaves": {
        "microwave-flat": ("Flatbed Microwave", "No turntable, so big dishes go in."),
        "microwave-solo": ("Solo Microwave", "Five power levels."),
    },
    "Crates": {
        "crate-small": ("Small Crate", "For dogs up to 25 lb. Weighs 12 lb."),
        "crate-large": ("Large Crate", "For dogs up to 90 lb. Weighs 40 lb."),
    },
    "Gates": {
        "gate-wide": ("Wide Gate", "Spans 90-140 cm."),
        "gate-narrow": ("Doorway Gate", "Spans 70-82 cm."),
    },
    "Cables": {f"cable-{metres}": (f"Network Cable {metres} m", "Snagless plugs.") for metres in (2, 10, 20)},
    "Saws": {
        "saw-hack": ("Junior Saw", "Fine teeth cut metal and plastic."),
        "saw-panel": ("Panel Saw", "For timber."),
    },
    "Paddleboards": {
        "board-short": ("Minnow Paddleboard 10'", "Stable."),
        "board-long": ("Drifter Paddleboard 10'6", "Fast."),
    },
}
ROWS = [
    row(product_id, title, category, 50, features=[text])
    for category, products in LISTINGS.items()
    for product_id, (title, text) in products.items()
]


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    agent = agent_for(tmp_path_factory.mktemp("requirements"), ROWS, use_vectors=True)
    assert agent.clerk.build_vectors(), "The model cannot be had."
    return agent


@pytest.mark.parametrize(
    ("said", "matches"),
    [
        ("Do you have an oven that cleans itself?", "oven-pyro"),
        ("a lantern that charges from the sun", "lantern-solar"),
        ("lanterns|it has to pack flat", "lantern-solar"),
        ("the saw has to be able to cut metal", "saw-hack"),
        ("a coffee machine that doesn't take capsules", "coffee-filter coffee-bean"),
        ("coffee machines|I'd prefer not to have one that needs capsules", "coffee-filter coffee-bean"),
        ("coffee machines, none of those fiddly little capsules", "coffee-filter coffee-bean"),
        ("Capsules cost a fortune. Which other coffee machines are there?", "coffee-filter coffee-bean"),
        ("cables|anything shorter than 15 m is no good", "cable-20"),
        ("an oven that won't make me sweat", "oven-pyro oven-fan oven-mini"),
        ("I weigh about 90 kg, which paddleboard?", "board-short board-long"),
        ("microwave without a turntable", "microwave-flat"),
        ("My dog weighs 80 lb and needs a crate", "crate-large"),
        ("The opening is 110 cm. Is there a gate that will span it?", "gate-wide"),
        ("My desk is about 8 metres away, so I need a cable that will reach", "cable-10 cable-20"),
        ("I'm looking for a 10 m cable", "cable-10"),
        ("a paddleboard of 10 feet or shorter", "board-short"),
        ("Our old oven made a terrible noise. I need a new oven.", "oven-pyro oven-fan oven-mini"),
    ],
)
def test_the_matches_are_what_the_listings_bear_out(agent, said, matches):
    assert matching(last_reply(agent, said)) == set(matches.split())


def test_the_reply_quotes_what_a_requirement_was_judged_by(agent):
    reply = last_reply(agent, "an oven that cleans itself")
    assert "The first says “Self-cleaning at the touch of a button”." in reply["message"]
    assert [product["not_stated"] for product in reply["products"]] == [
        [],
        ["cleans itself"],
        ["cleans itself"],
    ]


def test_a_fact_that_no_listing_states_leaves_no_match(agent):
    reply = last_reply(agent, "a lantern that repels mosquitoes")
    assert "None of their listings says “repels mosquitoes”, so I couldn't check it." in reply["message"]
    assert (len(reply["products"]), matching(reply)) == (3, set())


def test_a_hope_that_no_listing_bears_out_only_ranks(agent):
    reply = last_reply(agent, "a lantern that I can impress my neighbours with")
    assert "I can't check “impress my neighbours”" in reply["message"]
    assert reply["total"] == 3


@pytest.mark.parametrize(
    "said",
    [
        "crates|under 20 lb|forget the weight",
        "crates|under 20 lb|any size will do",
        "coffee machines|no capsules|actually capsules are fine too",
    ],
)
def test_a_limit_or_a_refusal_is_lifted_by_naming_it(agent, said):
    opening, narrowed, lifted = talk(agent, *said.split("|"))
    assert matching(narrowed) < matching(lifted) == matching(opening)


def test_a_requirement_can_be_taken_back(agent):
    narrowed, widened = talk(agent, "a lantern that packs flat", "it doesn't need to pack flat")
    assert (narrowed["total"], widened["total"]) == (1, 3)


def test_what_is_refused_in_a_requirement_is_not_shown(agent):
    assert "coffee-capsule" not in shown(last_reply(agent, "a coffee machine that doesn't take capsules"))


def test_without_vectors_a_requirement_is_judged_by_its_words(tmp_path):
    assert matching(last_reply(agent_for(tmp_path, ROWS), "a lantern that packs flat")) == {"lantern-solar"}
