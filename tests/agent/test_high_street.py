"""Ages, sizes, follow-ups and questions, in a shop whose every listing ends in the same sentence."""

import pytest

from tests.shops import agent_for, last_reply, matching, row, shown, variant

pytestmark = pytest.mark.slow

FOOTER = "Every order comes gift wrapped."
LISTINGS = [
    ("puzzle-toddler", "Farm Jigsaw Puzzle", "Puzzles", 8, "Chunky pieces. Ages 2-4."),
    ("puzzle-school", "Planets Jigsaw Puzzle", "Puzzles", 12, "For ages 6 and up."),
    ("puzzle-teen", "Harbour Jigsaw Puzzle", "Puzzles", 18, "Ages 12+."),
    ("kite-plain", "Diamond Kite", "Kites", 15, "Flies in a light breeze."),
    ("kite-box", "Box Kite", "Kites", 19, "Folds flat."),
    ("kite-stunt", "Stunt Kite", "Kites", 35, "Two lines. Ages 14 and up."),
    ("case-small", "Cabin Suitcase", "Suitcases", 60, "Measures 55 x 35 x 20 cm. 2 year warranty."),
    ("case-large", "Hold Suitcase", "Suitcases", 90, "Measures 79 x 47 x 31 cm. 10 year warranty."),
    ("pump-cheap", "Mini Pump", "Pumps", 15, "Fits a pocket."),
    ("pump-dear", "Track Pump", "Pumps", 55, "Has a gauge."),
    ("lock-cheap", "Cable Lock", "Locks", 20, "Coils up."),
    ("lock-dear", "Chain Lock", "Locks", 70, "Hardened links."),
    ("pods-few", "Espresso Coffee Pods, 10 Pack", "Coffee Pods", 4, "Dark."),
    ("pods-many", "Lungo Coffee Pods, 60 Pack", "Coffee Pods", 20, "Mild."),
    ("bar-milk", "Fudge Snack Bar", "Snacks", 2, "Ingredients: sugar, milk, butter."),
    ("bar-oat", "Oat Snack Bar", "Snacks", 2, "Dairy free. Ingredients: oats, dates."),
    ("bar-rye", "Seed Snack Bar", "Snacks", 2, "Not dairy free. Not suitable for nut allergy sufferers."),
    ("bar-fig", "Fig Snack Bar", "Snacks", 2, "Nut free. Not suitable for vegans."),
    ("drink-milk", "Malt Drink", "Drinks", 3, "Ingredients: milk, barley."),
    ("drink-apple", "Apple Drink", "Drinks", 3, "Dairy free. Ingredients: apples."),
    ("desk", "Writing Desk", "Desks", 120, "One drawer."),
    ("chair", "Swivel Desk Chair", "Desk Chairs", 80, "Five castors."),
    ("cream", "Oil Free Moisturizer", "Moisturizers", 14, "Sinks in fast."),
    ("nest", "Cedar Bird House", "Bird Houses", 22, "Hangs from a branch."),
    ("feeder", "Bird Feeder", "Bird Feeders", 9, "Takes seed."),
    ("tin", "Round Cake Tin", "Cake Tins", 11, "Loose base."),
    ("rum", "Harbour Rum 12 Year Old", "Spirits", 38, "Dark."),
    ("hoops", "Small Hoop Earrings", "Earrings", 160, "Ten millimetres across, and made in 14k gold."),
    ("studs", "Dot Stud Earrings", "Earrings", 19, "Polished steel."),
    ("tee-pure", "Crew T-Shirt", "T-Shirts", 18, "100% cotton."),
    ("tee-blend", "Pocket T-Shirt", "T-Shirts", 16, "60% cotton, 40% polyester."),
]
HOODIES = [variant(color, size, 40) for color in ("Green", "Grey") for size in ("M", "L")]


@pytest.fixture(scope="module", params=[True, False], ids=["meaning", "words"])
def agent(request, tmp_path_factory):
    rows = [row(*each[:4], description=f"{each[4]}\n{FOOTER}") for each in LISTINGS]
    rows.append(row("hoodie", "Harbour Hoodie", "Hoodies", 40, variants=HOODIES))
    agent = agent_for(tmp_path_factory.mktemp("shop"), rows, use_vectors=request.param)
    assert agent.clerk.build_vectors() == request.param
    return agent


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("a puzzle for my 3 year old", {"puzzle-toddler"}),
        ("puzzles for ages 8 and up", {"puzzle-school"}),
        ("a kite for my 7 year old", {"kite-plain", "kite-box"}),
        ("a suitcase under 68 cm", {"case-small"}),
        ("coffee pods|at least 50 pods", {"pods-many"}),
        ("I need at least 50 coffee pods", {"pods-many"}),
        ("a 100% cotton t-shirt", {"tee-pure"}),
        ("I need a pump and a lock|under $30 each", {"pump-cheap", "lock-cheap"}),
        ("snacks|my son can't have dairy|what about drinks", {"drink-apple"}),
        ("dairy free snacks", {"bar-oat"}),
        ("nut free snacks", {"bar-fig", "bar-milk", "bar-oat"}),
        ("gold earrings", {"hoops"}),
        ("a bird house", {"nest"}),
        ("I only bake three cakes a year. I need a cake tin", {"tin"}),
        ("the Track Pump|one that doesn't cost as much", {"pump-cheap"}),
        ("tell me about the Chain Lock|is there a cheaper one?", {"lock-cheap"}),
        ("desks|I need a desk chair|go back to the desks", {"desk"}),
    ],
)
def test_what_is_called_a_match(agent, said, expected):
    assert matching(last_reply(agent, said)) == expected


def test_a_drinks_age_is_no_childs(agent):
    reply = last_reply(agent, "a 12 year old rum")
    assert matching(reply) == {"rum"}
    assert "kids" not in str(reply["understood"])


def test_an_age_that_could_not_be_checked_is_admitted(agent):
    assert "None of these gives an age" in last_reply(agent, "a kite for my 7 year old")["message"]
    assert "couldn't check" not in last_reply(agent, "a puzzle for my 3 year old")["message"]


@pytest.mark.parametrize("asked", ["which has the longest warranty?", "the one with the best warranty"])
def test_advice_goes_by_the_figure_beside_the_word(agent, asked):
    reply = last_reply(agent, f"suitcases|{asked}")
    assert shown(reply)[0] == "case-large"
    assert "10 year" in reply["message"]


def test_a_products_name_can_answer(agent):
    assert "Its name says so" in last_reply(agent, "moisturizer|is the first one oil free?")["message"]


def test_what_every_listing_says_is_quoted_only_when_asked_for(agent):
    assert "gift" not in last_reply(agent, "desks|tell me about the first one")["message"]
    assert "gift wrapped" in last_reply(agent, "desks|is the first one gift wrapped?")["message"]


def test_a_size_that_was_asked_about_is_kept_for_the_purchase(agent):
    reply = last_reply(agent, "hoodie|do you have the first one in L?|I'll take the green")
    assert reply["purchase"]["sku"] == "Green-L"
