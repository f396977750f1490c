import json
import runpy

import pytest

from tools.catalog.demo import DEMO_CATALOG


@pytest.fixture(scope="module")
def rows():
    return [json.loads(line) for line in DEMO_CATALOG.read_text(encoding="utf-8").splitlines()]


def test_the_file_is_what_the_generator_writes():
    generator = runpy.run_path(str(DEMO_CATALOG.parent / "demo" / "generate.py"))
    written = generator["catalog_text"]().splitlines()
    assert DEMO_CATALOG.read_text(encoding="utf-8").splitlines() == written


def test_it_is_a_whole_shop_and_small_enough_to_ship(rows):
    assert len(rows) >= 600
    assert len({row["categories"][-1] for row in rows}) >= 50
    assert DEMO_CATALOG.stat().st_size < 1_500_000


def test_ids_titles_and_skus_are_unique(rows):
    skus = [variant["sku"] for row in rows for variant in row["variants"]]
    assert len({row["parent_asin"] for row in rows}) == len({row["title"] for row in rows}) == len(rows)
    assert len(set(skus)) == len(skus)


def test_it_has_sales_and_sold_out_stock(rows):
    stock = [{variant["available"] for variant in row["variants"]} for row in rows]
    sales = [variant for row in rows for variant in row["variants"] if "regular_price" in variant]
    assert {False} in stock
    assert {True, False} in stock
    assert sales
    assert all(variant["price"] < variant["regular_price"] for variant in sales)
