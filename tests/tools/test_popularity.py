import pytest

from tests.shops import agent_for, play, row, shown, talk

BROWSING = "I'm looking for Kitchen Mugs, but I'm still exploring."


def mugs(*reviews):
    return [row(f"M{n}", "Plain Mug", "Kitchen > Mugs", reviews=count) for n, count in enumerate(reviews)]


@pytest.mark.parametrize("message", [BROWSING, "a mug"])
def test_popularity_orders_what_words_cannot_separate(tmp_path, message):
    agent = agent_for(tmp_path, mugs(3, 9000, 0, 250), list_policy="full")
    assert play(agent, message) == [["M1", "M3", "M0", "M2"]]


@pytest.mark.parametrize(
    "message",
    [
        "I'm looking for Kitchen Mugs. A key requirement is: Speckled glaze with a thumb rest.",
        "hiya, after some Kitchen Mugs, must have Speckled glaze with a thumb rest",
        "a speckled mug with a thumb rest",
        "a speckled mug",
    ],
)
def test_popularity_never_outweighs_the_words(tmp_path, message):
    obscure = row("obscure", "Plain Mug", "Kitchen > Mugs", features=["Speckled glaze with a thumb rest"])
    agent = agent_for(tmp_path, [*mugs(500_000, *[20] * 60), obscure])
    assert play(agent, message)[0][0] == "obscure"
    assert shown(agent.chat(message))[0] == "obscure"


def test_a_catalog_with_no_ratings_claims_none(tmp_path):
    priced = [mug | {"price": 5 + n} for n, mug in enumerate(mugs(None, None, None))]
    agent = agent_for(tmp_path, priced[::-1])
    assert play(agent, BROWSING)[0][0] == "M0"
    for message in ("best rated mug", "your most popular mug"):
        [reply] = talk(agent, message)
        assert "no ratings" in reply["message"]
        assert len(reply["products"]) == 3
    for reply in talk(agent, "", "best rated"):
        for product in reply["products"]:
            assert product["rating"] is None
            assert not any("popular" in reason or "rating" in reason for reason in product["why"])


def test_one_five_star_vote_is_not_the_best_rated(tmp_path):
    ratings = [(5.0, 1), (4.8, 400), (3.1, 90_000), (None, None)]
    rows = [
        mug | {"average_rating": stars, "rating_number": votes}
        for mug, (stars, votes) in zip(mugs(0, 0, 0, 0), ratings, strict=True)
    ]
    assert shown(agent_for(tmp_path, rows).chat("best rated mug")) == ["M1", "M0", "M2", "M3"]
