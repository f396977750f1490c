"""What a category says about a product is not always what the product is."""

from tests.shops import agent_for, row, shown, talk, write_catalog
from tools.catalog.index import open_catalog
from tools.search.wordings import wordings_of


def test_an_accessory_is_not_the_product_it_is_filed_under(tmp_path):
    rows = [
        row("camera", "Compact Camera", "Shop > Camera & Photo > Cameras", 200),
        row("case", "Padded Camera Case", "Shop > Camera & Photo > Cases", 9),
        row("strap", "Camera Neck Strap", "Shop > Cameras > Accessories > Straps", 5),
    ]
    [reply] = talk(agent_for(tmp_path, rows), "cheapest camera")
    assert (shown(reply)[0], reply["total"]) == ("camera", 1)


def test_refusing_one_kind_keeps_the_other_on_a_shared_shelf(tmp_path):
    shelf = "Audio > Headphones & Earbuds"
    rows = [row("over", "Studio Headphones", shelf, 50), row("in", "Sport Earbuds", shelf, 20, reviews=900)]
    assert shown(talk(agent_for(tmp_path, rows), "headphones, no earbuds")[0]) == ["over"]


def test_a_bare_number_finds_the_listing_that_joins_it_to_a_unit(tmp_path):
    rows = [row(f"{volts}V", f"{volts}V Transformer", "Parts > Transformers", 20) for volts in (12, 24, 48)]
    agent = agent_for(tmp_path, rows)
    for volts in (12, 24, 48):
        assert shown(talk(agent, f"a transformer, our lights run on {volts} I think")[0])[0] == f"{volts}V"


def test_only_the_end_of_an_endless_name_is_tested(tmp_path):
    catalog = open_catalog(write_catalog(tmp_path, [row("A", "Enamel Jug", "Jugs", 5)]), tmp_path)
    own = wordings_of(catalog, "1 " * 900 + "enamel jug")[0]
    assert (own.head, own.modifiers) == ("jug", ("1",) * 6 + ("enamel",))
