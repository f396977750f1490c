import pytest

from tests.shops import agent_for, candidate_ids, play, recorded, row, shown, talk

CROWD = 600
SHOP = [
    *(
        row(f"mug{n}", "Stoneware Mug", "Kitchen > Mugs", 30, features=["Dishwasher safe"], reviews=50 + n)
        for n in range(CROWD)
    ),
    row("cheap", "Old Chipped Seconds Mug", "Kitchen > Mugs", 4),
    row("rare", "Tall Mug", "Kitchen > Mugs", 30, description=["It has a moustache guard."]),
    row("coded", "Plain Bowl", "Kitchen > Bowls", 30, sku="KT.204-15"),
    row("near code", "Bowl KT 204", "Kitchen > Bowls", 30, sku="KT.204-16", reviews=9000),
    row(
        "jug",
        "Tall Jug",
        "Kitchen > Jugs",
        30,
        features=["Dishwasher safe", "Hand thrown in a small Cornish pottery"],
    ),
    row("flask", "Steel Flask", "Outdoors > Flasks", 30, features=["Keeps tea hot all day"]),
]


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    return agent_for(tmp_path_factory.mktemp("crowd"), SHOP)


@pytest.fixture
def records(agent):
    yield recorded(agent)
    agent.clerk.observers.clear()


@pytest.mark.parametrize(
    "message",
    [
        "I'm looking for Kitchen Mugs. A key requirement is: Dishwasher safe.",
        "Kitchen Mugs please, Dishwasher safe",
    ],
)
def test_a_certain_shelf_holds_the_search_and_no_depth_cut_loses_a_member(agent, records, message):
    play(agent, message)
    found = candidate_ids(records[0])
    assert {f"mug{n}" for n in range(CROWD)} <= found
    assert not {"jug", "flask", "coded"} & found


def test_the_search_widens_when_the_shelf_has_none_of_the_words(agent, records):
    play(agent, "Kitchen Mugs please, Cornish")
    assert "jug" in candidate_ids(records[0])


@pytest.mark.parametrize(
    ("conversation", "target"),
    [
        (["a mug under $5"], "cheap"),
        (["a mug with a moustache guard"], "rare"),
        (["moustache guard", "it's a mug", "tall please"], "rare"),
        (["KT.204-15"], "coded"),
        (["do you have kt.204-15?"], "coded"),
    ],
)
def test_one_obscure_product_is_found_in_a_crowd(agent, conversation, target):
    assert shown(talk(agent, *conversation)[-1])[0] == target


def test_another_kind_is_no_match_however_many_words_it_shares(agent):
    [reply] = talk(agent, "a steel jug that keeps tea hot all day")
    assert (reply["kind"], shown(reply)[0]) == ("no_match", "jug")


def test_total_counts_all_that_fits_however_few_were_ranked(agent):
    assert talk(agent, "a mug")[0]["total"] == CROWD + 2


def test_the_route_is_chosen_again_each_turn(agent, records):
    talk(agent, "something for hot tea", "a mug under $40", "don't really mind", "stoneware")
    assert [record.state["search"].route for record in records] == [
        "browsing",
        "buying",
        "recovery",
        "buying",
    ]


def test_recovery_looks_wider(agent, records):
    play(agent, "a stoneware mug", "don't really mind")
    assert candidate_ids(records[0]) < candidate_ids(records[1])


def test_browsing_shows_several_kinds_of_product(tmp_path):
    rows = [
        row(f"{kind}{n}", f"Cosy {kind}", kind, reviews=reviews)
        for kind, reviews in (("Blankets", 300), ("Slippers", 100), ("Candles", 80))
        for n in range(12)
    ]
    [reply] = talk(agent_for(tmp_path, rows), "something cosy")
    assert len({product["title"] for product in reply["products"]}) == 3
