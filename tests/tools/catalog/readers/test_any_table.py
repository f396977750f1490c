import json

import pytest

from tests.tools.catalog.readers.reading import FIXTURES, in_full_width, offers, read, skipped
from tools.catalog.shop import Shop


def test_common_headings_are_recognised_and_private_columns_left_out():
    products, report = read(FIXTURES / "own_columns.csv")
    assert products["007"].model_dump(exclude_defaults=True) == {
        "id": "007",
        "sku": "007",
        "title": "Crème Jug",
        "brand": "Loam & Kiln",
        "categories": ["Tableware", "Jugs"],
        "description": "Pours well, never drips.",
        "details": {"Material": "Stoneware", "Dishwasher safe": "yes", "Colour": "Cream"},
        "flags": {"Dishwasher safe": True},
        "price": 24.9,
        "currency": "EUR",
        "rating": 4.5,
        "rating_count": 1200,
    }
    assert not products["008"].available
    assert "Dishwasher safe" not in products["008"].details
    assert '"Unit Cost", "Updated At"' in report.warnings[0]


@pytest.mark.parametrize(
    "heading", ["cost_price", "Supplier", "Internal notes", "Notes", "Margin %", "Price (cost)"]
)
def test_a_private_column_reaches_no_field(read_text, heading):
    products, _ = read_text(f"title,{heading}\nKite,4242\n")
    assert "4242" not in products["kite"].model_dump_json()


def test_the_shop_file_settles_columns(read_text):
    columns = {
        "id": "Nr",
        "title": "Ware",
        "price": "VK",
        "category": ["A", "B"],
        "details": "EAN",
        "ignore": "Shelf",
    }
    products, _ = read_text(
        "Nr;Ware;VK;A;B;EAN;Shelf\n1/2;Kite;9,50;Toys;Outdoor;400;C3\n",
        columns=columns,
        currency="chf",
        url_template="https://example.com/p/{id}",
    )
    kite = products["1/2"]
    assert (kite.title, kite.price, kite.currency) == ("Kite", 9.5, "CHF")
    assert (kite.categories, kite.details) == (["Toys", "Outdoor"], {"Ean": "400"})
    assert kite.url == "https://example.com/p/1%2F2"


def test_rows_with_one_id_and_different_options_are_variants(read_text):
    products, _ = read_text("id,title,size,price,stock\n1,Sock,S,5,0\n2,Hat,M,9,1\n1,Sock,L,6,3\n")
    assert offers(products["1"]) == [
        (None, {"Size": "S"}, 5, None, False),
        (None, {"Size": "L"}, 6, None, True),
    ]
    assert (products["2"].variants, products["2"].details) == ([], {"Size": "M"})


def test_a_parent_row_describes_its_variants_and_lends_its_price(read_text):
    products, _ = read_text("sku,parent sku,name,scent,price\nC1,C,,Fig,\nC,,Candle,,8\nC2,C,,Oak,9\n")
    assert products["C"].title == "Candle"
    assert offers(products["C"]) == [
        ("C1", {"Scent": "Fig"}, 8, None, True),
        ("C2", {"Scent": "Oak"}, 9, None, True),
    ]


@pytest.mark.parametrize(("yes", "no"), [("1", "0"), ("Y", "N"), ("TRUE", "FALSE"), ("yes", "no")])
def test_a_yes_or_no_column_is_a_flag_and_only_a_yes_is_a_detail(read_text, yes, no):
    products, _ = read_text(f"title,vegan,pack size,shelves\nSoap,{yes},1,1\nBalm,{no},1,2\nOil,,1,0\n")
    assert [product.flags for product in products.values()] == [{"Vegan": True}, {"Vegan": False}, {}]
    assert products["soap"].details == {"Vegan": "yes", "Pack size": "1", "Shelves": "1"}
    assert "Vegan" not in products["balm"].details


@pytest.mark.parametrize(
    ("text", "rating", "count"),
    [("Rated 4.3 out of 5 stars based on 1,265 reviews.", 4.3, 1265), ("9/10", 4.5, None),
     ("4,5 stars (12 ratings)", 4.5, 12), ("0", None, None), ("No Reviews", None, None)],
)  # fmt: skip
def test_ratings_in_words(read_text, text, rating, count):
    kite = read_text(f"title\trating\nKite\t{text}\n")[0]["kite"]
    assert (kite.rating, kite.rating_count) == (rating, count)


def test_barcodes_belong_to_the_product_or_its_variants(read_text):
    products, report = read_text(
        "id,title,size,price,EAN\n1,Sock,S,5,0400001\n1,Sock,L,5,0400002\n2,Hat,,9,0400003\n3,Cap,,9,4.01E+12\n"
    )
    assert [variant.barcode for variant in products["1"].variants] == ["0400001", "0400002"]
    assert [product.barcode for product in products.values()] == [None, "0400003", None]
    assert "rounded" in report.warnings[0]


def test_a_barcode_that_a_spreadsheet_wrote_in_thousands(read_text):
    assert read_text("title;ean\nKite;5.012.345.000.015\n")[0]["kite"].barcode == "5012345000015"


def test_a_product_listed_once_for_each_category_keeps_them_all(read_text):
    products, report = read_text("id,title,breadcrumb,price\n1,Bench,Hall > Seats,5\n1,Bench,Garden,5\n")
    (bench,) = products.values()
    assert (bench.categories, bench.other_categories) == (["Hall", "Seats"], [["Garden"]])
    assert (bench.variants, report.skipped) == ([], [])


def test_rows_of_one_parent_with_other_titles_stay_variants_whatever_their_categories(read_text):
    products, _ = read_text("parent,title,category,price\nB,Oak Bench,Hall,5\nB,Ash Bench,Garden,5\n")
    assert len(products["B"].variants) == 2


def test_a_former_price_written_another_way_than_the_price(read_text):
    products, report = read_text("title;price;old price\nSofa;995,0;SR 1,385\nStool;69,5;No old price\n")
    assert offers(products["sofa"]) == [(None, {}, 995, 1385, True)]
    assert (products["stool"].variants, report.warnings) == ([], [])


def test_features_are_one_bullet_a_line(read_text):
    products, _ = read_text('title,feature\nTea,"Loose leaf\nSmoked   In a tin"\n')
    assert products["tea"].bullets == ["Loose leaf", "Smoked", "In a tin"]


def test_nested_json(read_text):
    item = {
        "name": "Tent",
        "brand": {"name": "Tarnwick"},
        "price": {"amount": 99.5, "currency": "GBP"},
        "specs": {"Poles": "Alloy", "cost": 40},
        "variants": [
            {"sku": "T2", "options": {"Berths": 2}},
            {"sku": "T3", "options": {"Berths": 3}, "price": 120},
        ],
    }
    tent = read_text(json.dumps({"data": {"items": [item]}}))[0]["tent"]
    assert (tent.brand, tent.currency, tent.details) == ("Tarnwick", "GBP", {"Poles": "Alloy"})
    assert offers(tent) == [
        ("T2", {"Berths": "2"}, 99.5, None, True),
        ("T3", {"Berths": "3"}, 120, None, True),
    ]


def test_namesakes_without_ids_are_both_kept(read_text):
    products, _ = read_text("title,price\nKite,5\nKite,7\n")
    assert {key: product.price for key, product in products.items()} == {"kite": 5, "kite~2": 7}


def test_each_skipped_row_has_its_line_and_reason(read_text):
    products, report = read_text(
        'id,title,status\n1,"Two\nlines",active\n2,,active\n1,Again,active\n'
        "3,Old,draft\n4,Big, red,active\nTotal,,4\n"
    )
    assert list(products) == ["1"]
    assert skipped(report) == [
        (4, "no title"),
        (5, "duplicate id '1', first on line 2"),
        (6, "not published"),
        (7, "4 cells under 3 headings (is a quote missing?)"),
        (8, "a row of totals"),
    ]


@pytest.mark.parametrize(
    ("stock", "available"),
    [("in stock", True), ("in_stock", True), ("", True), ("3", True), ("preorder", True), ("Sold out", False),
     ("https://schema.org/OutOfStock", False), ("not available", False), ("0", False),
     ("-1", False), ("−1", False), ("(2)", False), ("2-", False), ("FALSCH", False)],
)  # fmt: skip
def test_stock_words(read_text, stock, available):
    products, report = read_text(f"title,price,availability\nKite,5,{stock}\n")
    assert (products["kite"].available, report.warnings) == (available, [])


@pytest.mark.parametrize(
    "link", ["javascript:alert(1)", "data:image/png;base64,AA", "file:///etc/hosts", "/a.jpg"]
)
def test_only_web_addresses_are_kept(read_text, link):
    kite = read_text(f"title\turl\timage\nKite\t{link}\t{link}\n")[0]["kite"]
    assert (kite.url, kite.image) == (None, None)


@pytest.mark.parametrize(
    "stock", ["Qty in stock", "qty_available", "Units left", "Stock on hand", "No. in stock"]
)
def test_headings_that_are_put_together_from_usual_words_are_recognised(tmp_path, stock):
    path = tmp_path / "shop.csv"
    path.write_text(
        f"Name,Price,{stock},Customer rating,No. of reviews,Department,Details\n"
        "Orbit,5,0,4.5,12,Lamps,A small lamp.\nHalo,6,3,,,Lamps,\n"
    )
    orbit, halo = read(path)[0].values()
    assert (orbit.available, halo.available) == (False, True)
    assert (orbit.rating, orbit.rating_count, orbit.categories) == (4.5, 12, ["Lamps"])
    assert orbit.description == "A small lamp."


def test_a_stock_number_is_no_count_and_a_listed_heading_comes_first(tmp_path):
    path = tmp_path / "shop.csv"
    path.write_text("Name,Price,Stock No,Category,Department\nOrbit,5,0,Lamps,Women\n")
    (orbit,) = read(path)[0].values()
    assert (orbit.available, orbit.categories, orbit.details["Department"]) == (True, ["Lamps"], "Women")


@pytest.mark.parametrize(
    ("heading", "price"), [("Our price (£)", 5), ("Retail Inc VAT", 5), ("Retail ex VAT", None)]
)
def test_a_price_under_an_unusual_heading_is_read_unless_it_lacks_tax(tmp_path, heading, price):
    path = tmp_path / "shop.csv"
    path.write_text(f"Name,{heading},How many left,Make\nOrbit,5,0,Loam\n", encoding="utf-8")
    (orbit,) = read(path)[0].values()
    assert (orbit.price, orbit.available, orbit.brand) == (price, False, "Loam")


def test_a_title_loses_the_whole_of_an_option_that_varies(tmp_path):
    path = tmp_path / "shop.csv"
    path.write_text(
        "sku,parent,title,size,price\nA,R,Fell Rug - 1 x 2 m,1 x 2 m,5\nB,R,Fell Rug - 3 x 4 m,3 x 4 m,9\n"
    )
    assert read(path)[0]["R"].title == "Fell Rug"


def test_full_width_names_are_read_as_ordinary_ones_so_private_ones_stay_private(read_text):
    heading, color, cost, supplier = map(in_full_width, ("What it is", "Color", "Cost", "Supplier name"))
    row = {"id": "1", heading: "Kite", cost: "3", "specs": {color: "Red", supplier: "Acme", "Area m²": "2"}}
    for written in (heading, "What it is"):
        product = read_text(json.dumps([row]), columns={"title": written})[0]["1"]
        assert (product.title, product.details) == ("Kite", {"Color": "Red", "Area m²": "2"})


def test_the_shop_file_may_name_an_attribute_in_full_width(read_text):
    span = in_full_width("Span")
    exports = (
        f"id,title,{span}\n1,Kite,2\n",
        f"Handle,Title,Option1 Name,Option1 Value\n1,Kite,{span},2\n1,,,3\n",
        json.dumps({"parent_asin": "1", "title": "Kite", "details": {span: "2"}}),
    )
    for export in exports:
        product = read_text(export)[0]["1"]
        labels = product.offers()[0].options or product.details
        assert list(labels) == list(Shop(attributes={span: {}}).attributes) == ["Span"]
