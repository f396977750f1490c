"""The type and the unit of a shop's own columns."""

import pytest

from agent import Agent
from tests.agent.cli.running import run

HEADER = "id,title,price,Width,Finish,Foldable\n"


def schema_of(folder, rows, shop=""):
    (folder / "desks.csv").write_text(HEADER + "\n".join(rows))
    (folder / "shop.toml").write_text(shop)
    return Agent(folder / "desks.csv").clerk.catalog.attributes.schema.attributes


def desks(title="Desk {}"):
    finishes = ["matt", "gloss"] * 3
    return [f"d{n},{title.format(100 + n)},50,{100 + n},{finishes[n]},{n % 2}" for n in range(6)]


def test_each_column_gets_a_type_from_its_values(tmp_path):
    schema = schema_of(tmp_path, desks())
    assert [schema[name].type for name in ("width", "finish", "foldable")] == ["quantity", "choice", "yes/no"]


@pytest.mark.parametrize(
    ("title", "shop", "unit"),
    [
        ("Desk {}", "", (None, None)),
        ("Desk 60x{} cm", "", ("cm", "listings")),
        ("Desk {}", '[attributes]\nWidth = {unit = "mm"}', ("mm", "shop.toml")),
    ],
)
def test_a_column_without_a_unit_takes_one_only_where_it_is_borne_out(tmp_path, title, shop, unit):
    width = schema_of(tmp_path, desks(title), shop)["width"]
    assert (width.unit, width.unit_from) == unit


def test_the_shop_file_overrules_the_type(tmp_path):
    assert schema_of(tmp_path, desks(), '[attributes]\nFinish = {type = "text"}')["finish"].type == "text"


def test_a_value_that_cannot_be_read_is_not_stated(tmp_path):
    schema_of(tmp_path, [*desks("Desk 60x{} cm"), "odd,Corner Desk,50,ask us,matt,0"])
    reply = Agent(tmp_path / "desks.csv").chat("a desk at least 90 cm wide")
    odd = next(product for product in reply["products"] if product["id"] == "odd")
    assert (reply["total"], odd["meets_all"], odd["not_stated"]) == (6, False, ["at least 90 cm wide"])


def test_indexing_prints_the_schema_and_where_a_unit_came_from(tmp_path):
    schema_of(tmp_path, desks("Desk 60x{} cm"))
    printed = " ".join(run("index", tmp_path / "desks.csv", "--no-vectors").stdout.split())
    assert "Finish" in printed
    assert "listings" in printed
