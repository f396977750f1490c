from graph.answers.comparison import MOST_COMPARED
from graph.commands import AskAbout, Compare
from tests.graph.answers.shop import answered, open_shop, showing


def test_only_differences_are_shown(catalog, dialogue):
    answer = answered([Compare(product_ids=("parka", "shell"))], dialogue, catalog)
    assert answer.kind == "comparison"
    assert answer.comparison.product_ids == ["parka", "shell"]
    assert [product.id for product in answer.products] == ["parka", "shell"]
    assert {row.attribute: row.values for row in answer.comparison.rows} == {
        "Price": ["$80", "$120"],
        "Rating": ["4.6 stars from 1,200 ratings", "4.1 stars from 1 rating"],
        "Material": ["100% nylon", "Fully waterproof polyester"],
        "Color": ["Red and Teal", "Grey"],
        "Item weight": ["640 g", "310 g"],
        "Size": ["Large and Medium", None],
        "Highlights": ["Showerproof but not waterproof; Detachable hood", None],
    }
    assert answer.message.endswith("#1 costs less: $80, against $120. #1 is rated higher.")


def test_an_unknown_price_is_not_the_lowest(catalog, dialogue):
    answer = answered([Compare(product_ids=("shell", "mug"))], dialogue, catalog)
    assert answer.comparison.rows[0].values == ["$120", None]
    assert "costs" not in answer.message


def test_listings_that_do_not_differ(catalog, dialogue):
    answer = answered([Compare(product_ids=("mug", "twin"))], dialogue, catalog)
    assert answer.comparison.rows == []
    assert "no difference" in answer.message


def test_it_takes_two(catalog, dialogue):
    answer = answered([Compare(product_ids=("mug", "mug"))], dialogue, catalog)
    assert (answer.kind, answer.comparison) == ("answer", None)
    assert answer.message.startswith("Which ones")


def test_too_many_are_cut_and_it_says_so(tmp_path):
    rows = [{"parent_asin": f"m{number}", "title": "Mug", "price": 5 + number} for number in range(8)]
    catalog = open_shop(tmp_path, rows)
    ids = tuple(row["parent_asin"] for row in rows)
    answer = answered([Compare(product_ids=ids)], showing(catalog, *ids), catalog)
    assert len(answer.products) == MOST_COMPARED
    assert f"{MOST_COMPARED} at a time" in answer.message


def test_a_question_beside_a_comparison_is_answered_too(catalog, dialogue):
    commands = [Compare(product_ids=("parka", "shell")), AskAbout(product_ids=("parka",), topic="hood")]
    answer = answered(commands, dialogue, catalog)
    assert answer.kind == "comparison"
    assert "“Detachable hood”" in answer.message
    assert len(answer.products) == 2
