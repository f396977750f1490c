"""What the general reader does not understand, it reads rightly or names in a warning."""

import tomllib

import pytest

from tests.tools.catalog.readers.reading import offers, skipped


def advice(message):
    """The [columns] table that a message shows."""
    return tomllib.loads(message.partition("\n")[2])["columns"]


def test_typed_rows_join_the_product_above_them(read_text):
    content = (
        "Row,id,name,size,price,image\nProduct,1,Sock,,5,\nVariant,1,,S,,\nVariant,2,,L,6,\n"
        "Image,9,,,,https://example.com/s.jpg\nProduct,3,Hat,,9,\n"
    )
    products, report = read_text(content)
    assert (list(products), products["1"].image) == (["1", "3"], "https://example.com/s.jpg")
    assert offers(products["1"]) == [
        (None, {"Size": "S"}, 5, None, True),
        (None, {"Size": "L"}, 6, None, True),
    ]
    assert advice(report.warnings[0]) == {"details": "Row"}


def test_typed_rows_that_share_an_id_may_lie_anywhere(read_text):
    products, report = read_text(
        "type,id,name,size,price\nvariant,1,,S,5\nproduct,2,Hat,,9\nproduct,1,Sock,,\n"
    )
    assert (offers(products["1"]), report.warnings) == ([(None, {"Size": "S"}, 5, None, True)], [])


@pytest.mark.parametrize("column", ["Type,Product,Video", "For,Parent,Child"])
def test_a_column_of_kinds_of_product_is_no_row_type(read_text, column):
    assert len(read_text("name,price,{}\nYoga,5,{}\nRun,6,{}\n".format(*column.split(",")))[0]) == 2


def test_untitled_rows_with_prices_are_named(read_text):
    content = "Model,Title,Size,Price\nS1,Sock,S,5\nS1,,L,6\n"
    (warning,) = read_text(content)[1].warnings
    assert 'nothing under "Title" were skipped: 1 (from line 3)' in warning
    products, report = read_text(content, columns=advice(warning.replace("THAT COLUMN", "Model")))
    assert ([offer.price for offer in products["S1"].variants], report.warnings) == ([5, 6], [])


def test_a_sale_flag_switches_the_sale_price(read_text):
    products, _ = read_text("title,price,sale price,on sale\nA,9,5,yes\nB,9,5,no\nC,9,5,\n")
    assert [product.price for product in products.values()] == [5, 9, 9]


@pytest.mark.parametrize(
    ("columns", "cells", "before", "after"),
    [
        ("price,sale price,promo running", "9,5,no", 5, 9),
        ("price,discount", "80,25%", 80, 60),
        ("price,discount", "80,7.50", 80, 72.5),
        ("price,web price", "9,7", 9, 7),
        ("price,sales price", "9,7", 9, 7),
        ("price,brutto", "10,11.90", 10, 11.9),
        ("price excl. VAT", "10", 10, 10),
    ],
)
def test_the_line_in_a_warning_settles_the_price(read_text, columns, cells, before, after):
    content = f"title,{columns}\nKite,{cells}\n"
    products, report = read_text(content)
    settled, second_report = read_text(content, columns=advice(report.warnings[0]))
    assert (products["kite"].price, settled["kite"].price) == (before, after)
    assert not any("\n" in warning for warning in second_report.warnings)


@pytest.mark.parametrize(
    "columns",
    ["price_net,price_gross", "Price (net),Price (gross)", "Price,Price incl. VAT", "Price ex VAT,Price",
     "Nettopreis,Bruttopreis", "Prix HT,Prix TTC", "netPrice,grossPrice",
     "Net price (EUR),Gross price (EUR)"],
)  # fmt: skip
def test_beside_a_net_price_the_gross_one_is_quoted(read_text, columns):
    for heading, cells in ((columns, "10,12"), (",".join(columns.split(",")[::-1]), "12,10")):
        kite = read_text(f"title,{heading}\nKite,{cells}\n")[0]["kite"]
        assert (kite.price, kite.details) == (12, {})


@pytest.mark.parametrize(
    "column",
    ["hidden,0,1", "Archived,N,Y", "Visibility,both,none", "Online Store Visibility,visible,unavailable",
     "Show on website,yes,no", "Hide from shop?,,TRUE"],
)  # fmt: skip
def test_a_column_that_hides_products(read_text, column):
    products, report = read_text("title,price,{}\nKite,5,{}\nDrum,7,{}\n".format(*column.split(",")))
    assert (list(products), skipped(report), report.warnings) == (["kite"], [(3, "not published")], [])


def test_a_feature_that_sounds_like_visibility_is_a_flag(read_text):
    coat = read_text("title,Hidden pocket,High visibility\nCoat,yes,no\n")[0]["coat"]
    assert coat.flags == {"Hidden pocket": True, "High visibility": False}


def test_a_visibility_that_is_not_understood(read_text):
    products, report = read_text("title,price,visibility\nKite,5,trade only\n")
    assert list(products) == ["kite"]
    assert '"visibility"' in report.warnings[0] and "'trade only'" in report.warnings[0]


@pytest.mark.parametrize(
    "content", ["title,price,active\nKite,5,0\n", "Type,Name,Regular price,Published\nsimple,Kite,5,2\n"]
)
def test_a_column_that_hides_everything_is_named(read_text, refuse, content):
    assert list(read_text(content, columns=advice(refuse(content)))[0]) == ["kite"]


def test_a_column_that_sells_out_nearly_everything_is_named(read_text):
    content = "title,price,quantity\n" + "".join(f"Kite {number},5,0\n" for number in range(10))
    products, _ = read_text(content, columns=advice(read_text(content)[1].warnings[0]))
    assert all(product.available for product in products.values())


@pytest.mark.parametrize(("cells", "price"), [("0,", 0), ("5,8", 8)])
def test_a_price_of_nothing_and_a_sale_price_that_is_higher(read_text, cells, price):
    products, report = read_text(f"title,price,sale price\nKite,{cells}\n")
    assert products["kite"].price == price
    assert "on line 2" in report.warnings[0]


@pytest.mark.parametrize(
    ("cell", "paths"),
    [
        ("Men > Hats, Men > Sale", [["Men", "Hats"], ["Men", "Sale"]]),
        ("Men > Hats|Gifts", [["Men", "Hats"], ["Gifts"]]),
        ("Sale; Hats", [["Hats"], ["Sale"]]),
        ("Home > Pots, Pans > Lids", [["Home", "Pots, Pans", "Lids"]]),
        ("Home | Pots &amp; Pans", [["Home", "Pots & Pans"]]),
    ],
)
def test_several_categories_in_one_cell(read_text, cell, paths):
    kite = read_text(f"title\tprice\tcategories\nKite\t5\t{cell}\n")[0]["kite"]
    assert [kite.categories, *kite.other_categories] == paths
