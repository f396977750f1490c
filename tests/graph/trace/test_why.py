import pytest

from graph.trace import trace_of
from graph.trace.funnel import funnel_of
from graph.trace.lookup import explained, lookup_data, whys_of
from tests.agent.cli.running import row, write_catalog
from tests.graph.trace.traced import produced, records_of, traces_of

WISHES = "green mugs under $20"
COUNTS = "Products left after each step"


def mug(product_id, title, price, **fields):
    return row(product_id, title, price, categories=["Kitchen", "Mugs"], **fields)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return write_catalog(
        tmp_path_factory.mktemp("why"),
        mug("fern", "Fern Green Mug", 12, rating_number=900, description="It comes with a bamboo lid."),
        mug("twin", "Fern Green Mug", 12, rating_number=900, description="It comes with a bamboo lid."),
        mug("moss", "Moss Green Mug", 15),
        mug("jade", "Jade Green Mug", 45),
        mug("sky", "Blue Mug", 9),
        mug("plain", "Plain Mug", 8),
        row("pen", "Green Pen", 2, categories=["Office", "Pens"]),
    )


@pytest.fixture(scope="module")
def trace(shop):
    return traces_of(WISHES, catalog=shop)[0]


def test_the_count_after_each_wish(trace):
    assert produced(trace, "select")[COUNTS] == (
        ("in the catalog", "7", ""),
        ("is the kind “mugs”", "6", "1"),
        ("“green” (color)", "4", "1 broken, 1 not stated"),
        ("“under $20” (budget)", "3", "1 broken"),
        ("identical listings once", "2", "1"),
    )


@pytest.mark.parametrize(
    ("name", "conclusion", "check"),
    [
        ("moss", "On the page as #2: a match.", "met: listed as 15"),
        ("JADE mug", "Left out by select: it breaks “under $20” (budget).", "broken: listed as 45"),
        ("sky", "Left out by select: it breaks “green” (color).", "broken: listed as blue"),
        ("plain", "an alternative. It is no match because its listing does not state “green”", "not stated"),
        ("twin", "Left out by select: an identical listing is a match in its place.", "a candidate"),
        ("pen", "it is not taken to be the kind “mugs”", "met: listed as green"),
    ],
)
def test_a_products_fate_has_its_cause(trace, name, conclusion, check):
    [section] = explained(trace, name)
    assert conclusion in section.text
    assert check in dict(section.rows).values()


def test_a_name_that_finds_none_or_too_many_says_so(trace):
    assert [section.text[:10] for section in explained(trace, "teapot")] == ["No product"]
    assert [section.text for section in explained(trace, "mug")][5:] == [
        "1 more have these words. Add a word."
    ]


def test_a_refused_word_is_quoted_from_the_listing(shop):
    [trace] = traces_of("a mug without a lid", catalog=shop)
    assert (
        "broken: first mentioned in “It comes with a bamboo lid.”"
        in dict(next(explained(trace, "fern")).rows).values()
    )


def test_a_rejected_product_and_a_turn_without_a_search(shop):
    _, rejecting, asking = traces_of(WISHES, "not the first one", "thanks", catalog=shop)
    assert next(explained(rejecting, "fern")).text == "Left out by select: the shopper rejected it."
    assert "without a search" in next(explained(asking, "fern")).text


def test_the_owners_rules_show_in_select_and_in_a_products_why(shop, tmp_path):
    (tmp_path / "shop.toml").write_text('[[rules]]\nwhen = ["mug"]\npin = ["moss", "jade"]\nhide = ["sky"]')
    [trace] = traces_of(WISHES, catalog=shop, shop=tmp_path / "shop.toml")
    shown = produced(trace, "select")
    assert shown[COUNTS][1] == ("not hidden by the owner", "6", "1")
    assert shown["The owner's rules"][0] == ("1", "pin", "moss", "jade breaks “under $20”")
    assert "owner's hides it" in next(explained(trace, "sky")).text
    rulings = [dict(next(explained(trace, name)).rows)["the owner's rule 1"] for name in ("moss", "jade")]
    assert rulings == ["pin: applied", "pin: not applied, as it breaks “under $20”"]


def test_a_page_about_a_large_catalog_holds_the_page_and_what_was_asked_about(trace, monkeypatch):
    monkeypatch.setattr("graph.trace.lookup.MOST_IN_A_PAGE", 2)

    def held(*names):
        return {entry.id for entry in lookup_data([trace], names)["catalogs"][0]["products"]}

    assert {"fern", "moss"} <= held()
    assert held("jade green") - held() == {"jade"}


@pytest.mark.parametrize("list_policy", ["full", "planned"])
def test_the_explanations_agree_with_every_page(list_policy):
    """This fails when selection gains a step that the funnel does not know."""
    records, catalog = records_of(
        "a dress under $80, not black",
        "in cotton if possible",
        "show me more",
        "not the first one",
        "more like the second one",
        "forget that, a gift for my dad",
        "the cheapest boots in size 9",
        "go back to the dresses",
        "a trombone",
        list_policy=list_policy,
    )
    for record in records:
        selection, trace = record.state["selection"], trace_of(record, catalog)
        stages = funnel_of(record.state["search"], selection)
        assert catalog.size - sum(stage.removed.sum() for stage in stages) == selection.total
        said = {catalog.at(n).id: whys_of(trace, n)[0].conclusion for n in range(catalog.size)}
        assert not any("not traced" in conclusion for conclusion in said.values())
        on_the_page = {id_: text.partition(":")[0] for id_, text in said.items() if text.startswith("On the")}
        products = enumerate(record.state["reply"].products, 1)
        assert on_the_page == {product.id: f"On the page as #{place}" for place, product in products}
