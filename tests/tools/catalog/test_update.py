"""An index that is updated must equal one that is built from nothing."""

import sqlite3
from contextlib import closing

import pytest

from tests.shops import row, write_catalog
from tools.attributes import attribute_writer
from tools.attributes.attribute_file import attributes_path
from tools.catalog import build
from tools.catalog.index import open_catalog
from tools.catalog.shop import Shop


def boots(**large):
    sizes = [{"options": {"Size": "8"}, "price": 80}, {"options": {"Size": "9"}, "price": 80} | large]
    return row("C", "Leather Boots", "Boots", 80) | {"variants": sizes}


MUG, TWIN = row("A", "Stoneware Mug 12 oz", "Mugs", 10), row("B", "Stoneware Mug 12 oz", "Mugs", 10)
BEFORE = [MUG, TWIN, boots()]


@pytest.fixture
def builds(monkeypatch):
    """The names of the builds from nothing."""
    called = []
    for module, name in ((build, "build_index"), (attribute_writer, "build_attributes")):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, real=real: called.append(real.__name__) or real(*a))
    return called


def contents(catalog):
    tables = {}
    for path in (catalog.index_path, attributes_path(catalog.index_path)):
        with closing(sqlite3.connect(path)) as database:
            query = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'listings%'"
            for (name,) in database.execute(query).fetchall():
                tables[name] = sorted(database.execute(f"SELECT * FROM {name}"), key=repr)
    return tables


def assert_as_if_built_anew(catalog, path, shop=None):
    assert contents(catalog) == contents(open_catalog(path, path.parent / "another home", shop))


@pytest.mark.parametrize(
    "after",
    [
        [MUG | {"price": 11}, TWIN, boots()],
        [MUG | {"price": None}, TWIN, boots()],
        [MUG, TWIN | {"available": False}, boots()],
        [MUG | {"average_rating": 1.5, "rating_number": 7}, TWIN, boots()],
        [MUG, TWIN, boots(available=False)],
        [MUG, TWIN, boots(price=60, regular_price=80)],
    ],
    ids=["price", "no price", "stock", "rating", "a variant's stock", "a sale"],
)
def test_new_figures_are_put_into_the_last_index(tmp_path, builds, after):
    before = contents(open_catalog(write_catalog(tmp_path, BEFORE), tmp_path))
    builds.clear()
    updated = open_catalog(path := write_catalog(tmp_path, after), tmp_path)
    assert builds == []
    assert contents(updated) != before
    assert_as_if_built_anew(updated, path)


@pytest.mark.parametrize(
    ("after", "shop"),
    [
        ([MUG | {"title": "Enamel Jug", "price": 11}, TWIN, boots()], None),
        ([MUG, TWIN, boots(options={"Size": "10"})], None),
        ([MUG, TWIN], None),
        ([*BEFORE, row("D", "Oak Tray", "Trays", 20)], None),
        ([TWIN, MUG, boots()], None),
        (BEFORE, Shop(synonyms={"mug": ["beaker"]})),
    ],
    ids=["title", "option", "fewer", "more", "order", "shop file"],
)
def test_any_other_change_is_built_anew(tmp_path, builds, after, shop):
    open_catalog(write_catalog(tmp_path, BEFORE), tmp_path)
    builds.clear()
    catalog = open_catalog(path := write_catalog(tmp_path, after), tmp_path, shop)
    assert builds == ["build_index", "build_attributes"]
    assert_as_if_built_anew(catalog, path, shop)


@pytest.mark.parametrize("damaged", [lambda index: index, attributes_path], ids=["index", "attributes"])
def test_damage_is_not_copied(tmp_path, damaged):
    file = damaged(open_catalog(write_catalog(tmp_path, BEFORE), tmp_path).index_path)
    file.write_bytes(file.read_bytes()[:-20_000].ljust(file.stat().st_size, b"\xff"))
    path = write_catalog(tmp_path, [MUG | {"price": 11}, TWIN, boots()])
    assert_as_if_built_anew(open_catalog(path, tmp_path), path)
