"""The shop systems whose exports look like plain tables, and are misread as such."""

import pytest

from tests.tools.catalog.readers.reading import FIXTURES, as_csv, offers, read, skipped


def prices_and_stock(products):
    return {key: (product.price, product.available) for key, product in products.items()}


def test_squarespace_sells_at_the_sale_price_only_when_on_sale():
    products, report = read(FIXTURES / "squarespace.csv", url_template="https://example.com/shop/p/{slug}")
    throw = products["a1"]
    assert (report.format, report.warnings) == ("Squarespace CSV", [])
    assert offers(throw) == [
        ("TH-S", {"Size": "Small"}, 89.5, None, False),
        ("TH-L", {"Size": "Large"}, 999.5, 1249, True),
    ]
    assert (throw.categories, throw.other_categories) == (["Home goods", "Throws"], [["Gifts"]])
    assert (throw.url, throw.image) == (
        "https://example.com/shop/p/wool-throw",
        "https://img.example.com/a.jpg",
    )
    assert throw.details == {"Tags": "warm", "Also in": "Gifts"}
    assert prices_and_stock(products) == {"a1": (89.5, True), "a3": (45, False)}
    assert skipped(report) == [(4, "not published")]


def test_wix_adds_the_surcharge_and_then_takes_off_the_discount():
    products, report = read(FIXTURES / "wix.csv")
    robe = products["ROBE"]
    assert (report.format, report.warnings) == ("Wix CSV", [])
    assert offers(robe) == [
        ("ROBE-B", {"Color": "Black"}, 68.25, 91, True),
        ("ROBE-W", {"Color": "White"}, 60, 80, False),
    ]
    assert (robe.categories, robe.brand) == (["Robes"], "Tarnwick")
    assert robe.details == {"Ribbon": "New", "Care": "Wash cold", "Also in": "Sale"}
    assert robe.image == "https://static.wixstatic.com/media/ab12_cd~mv2.jpg"
    assert offers(products["felt-slippers"]) == [(None, {"Size": size}, 25.5, 30, True) for size in "SM"]
    assert prices_and_stock(products)["MASK"] == (9, False)
    assert skipped(report) == [(5, "not published"), (8, "not published")]


def test_wix_s_newer_layout():
    products, report = read(FIXTURES / "wix_newer.csv")
    satchel = products["satchel"]
    assert offers(satchel) == [
        ("SA-B", {"Color": "Black"}, 59.5, 79, False),
        ("SA-G", {"Color": "Grey"}, 64, None, True),
    ]
    assert (satchel.categories, satchel.details) == (["Work bags"], {"Also in": "Gifts"})
    assert satchel.image.endswith("/ab12_cd~mv2.png")
    assert (products["fob"].price, products["fob"].image) == (7.5, "https://img.example.com/fob.jpg")
    assert (report.skipped, report.warnings) == ([], [])


@pytest.mark.parametrize(("surcharge", "price"), [("-2", 8), ("(2)", 8), ("$2.50", 12.5), ("ask", None)])
def test_a_wix_surcharge_as_spreadsheets_write_it(read_text, surcharge, price):
    products, report = read_text(
        f"handleId,fieldType,name,price,surcharge\np1,Product,Cap,10,\np1,Variant,,,{surcharge}\n"
    )
    assert (products["cap"].price, bool(report.warnings)) == (price, price is None)


def test_wix_products_that_share_an_sku_are_both_kept(read_text):
    products, _ = read_text("handleId,fieldType,name,sku,price\np1,Product,Cap,A1,5\np2,Product,Hat,A1,6\n")
    assert list(products) == ["A1", "hat"]


def test_bigcommerce_variants_inherit_prices_and_stock_as_the_product_says():
    products, report = read(FIXTURES / "bigcommerce.csv", url_template="https://example.com/{slug}/")
    sheet = products["1"]
    assert (report.format, list(products)) == ("BigCommerce CSV", ["1", "2", "3"])
    assert offers(sheet) == [
        ("LS-S", {"Size": "Single", "Color": "Sand"}, 39.5, 49.5, True),
        ("LS-D", {"Size": "Double", "Color": "Sand"}, 59, 69, False),
    ]
    assert (sheet.image, sheet.url) == (
        "https://img.example.com/front.jpg",
        "https://example.com/linen-sheet/",
    )
    assert (sheet.details, sheet.categories) == ({"Weave": "Plain"}, [])
    assert offers(products["2"]) == [("PB-R", {"Color": "Red"}, 12, 15, False)]
    assert prices_and_stock(products)["3"] == (6.5, True)
    assert [warning.split(",")[0] for warning in report.warnings] == ['"Categories" holds only numbers']


def test_bigcommerce_s_legacy_layout_warns_of_price_rules(read_text):
    products, report = read_text(
        "Item Type,Product ID,Product Name,Product Code/SKU,Price,Track Inventory,Stock Level,Category\n"
        "Product,5,Tote,T,25,by option,0,Bags/Totes;Gifts\n"
        '  SKU,9,"[CS]Color=Red:#ff0000,[RB]Size=Large",T-R,,,4,\n'
        "  Rule,2,,T-R,[ADD]5.00,,,\n"
    )
    assert offers(products["5"]) == [("T-R", {"Color": "Red", "Size": "Large"}, 25, None, True)]
    assert (products["5"].categories, products["5"].other_categories) == (["Bags", "Totes"], [["Gifts"]])
    assert "'[ADD]5.00' on line 4" in report.warnings[0]


def test_square_goes_by_the_locations_that_sell_an_item():
    products, report = read(FIXTURES / "square.csv")
    tart = products["crème-tart"]
    assert (report.format, report.warnings) == ("Square CSV", [])
    assert offers(tart) == [
        (None, {"Variation": "Slice"}, 4.5, None, True),
        (None, {"Variation": "Whole"}, 19.5, 24, False),
    ]
    assert (tart.categories, tart.other_categories) == (["Gifts", "Boxed"], [["Cakes"]])
    assert (tart.flags, products["CID"].details) == ({"Contains alcohol": False}, {"Contains alcohol": "yes"})
    assert prices_and_stock(products) == {
        "crème-tart": (4.5, True),
        "CID": (5.5, True),
        "catering": (None, True),
    }
    assert skipped(report) == [(6, "not published"), (7, "not published")]


def test_square_warns_of_prices_that_differ_by_location_and_keeps_namesakes(read_text):
    products, report = read_text(
        "Token,Item Name,Variation Name,Price,Price Quay,Price Market\n"
        "A,Tea,Regular,3,4,\nB,Tea,Regular,5,,\n"
    )
    assert prices_and_stock(products) == {"tea": (3, True), "tea~2": (5, True)}
    assert "differ between locations" in report.warnings[0]


def test_etsy_sells_every_combination_and_says_that_it_has_one_price():
    products, report = read(FIXTURES / "etsy.csv")
    tee = products["wren-tee"]
    assert report.format == "Etsy CSV"
    assert offers(tee) == [(None, {"Size": size, "Primary color": "Navy"}, 24.5, None, True) for size in "SM"]
    assert (tee.currency, tee.details) == (
        "GBP",
        {"Tags": "garden bird, gift", "Materials": "Organic cotton"},
    )
    assert prices_and_stock(products)["FERN"] == (1249, False)
    assert '"PRICE"' in report.warnings[0]


def test_options_with_too_many_combinations_become_details(read_text):
    values = ",".join(f"v{number}" for number in range(30))
    header = [
        "TITLE",
        "PRICE",
        "VARIATION 1 NAME",
        "VARIATION 1 VALUES",
        "VARIATION 2 NAME",
        "VARIATION 2 VALUES",
    ]
    ring = read_text(as_csv([header, ["Ring", "9", "Size", values, "Stone", values]]))[0]["ring"]
    assert (ring.variants, list(ring.details), ring.price) == ([], ["Size", "Stone"], 9)


def test_prestashop_discounts_count_between_their_dates():
    products, report = read(FIXTURES / "prestashop.csv")
    lamp = products["1"]
    assert (report.format, report.warnings) == ("PrestaShop CSV", [])
    assert prices_and_stock(products) == {
        "1": (72.45, True),
        "2": (60, False),
        "3": (1200, True),
        "4": (300, False),
    }
    assert (lamp.categories, lamp.brand, lamp.barcode) == (["Lighting"], "Lumo", "5012345000015")
    assert lamp.details == {"Tags": "study", "Shade": "Linen", "Bulb": "E27"}


@pytest.mark.parametrize(("statuses", "ids"), [("101", ["1", "3"]), ("001", ["1", "2", "3"])])
def test_prestashop_s_list_whose_status_may_only_repeat_the_stock(read_text, statuses, ids):
    products, report = read_text(
        "Product ID;Name;Reference;Price (tax excl.);Price (tax incl.);Quantity;Status\n"
        "1;Mug;M;10;12;5;{}\n2;Jug;J;20;24;5;{}\n3;Cup;C;5;6;0;{}\n".format(*statuses)
    )
    assert (list(products), products["1"].price) == (ids, 12)
    assert bool(report.warnings) == (len(ids) == 3)


def test_shopware_quotes_the_gross_price_which_variants_inherit():
    products, report = read(FIXTURES / "shopware.csv")
    (pot,) = products.values()
    assert (report.format, report.warnings) == ("Shopware CSV", [])
    assert offers(pot) == [("SW1.1", {}, 59.5, None, True), ("SW1.2", {}, 71.4, None, False)]
    assert (pot.id, pot.brand, pot.categories, pot.details) == ("a1", "Loam", [], {})


def test_odoo_folds_variants_and_keeps_the_staff_s_notes_private():
    products, report = read(FIXTURES / "odoo.csv")
    desk = products["standing-desk"]
    assert (report.format, report.warnings) == ("Odoo CSV", [])
    assert offers(desk) == [
        ("DK-W", {"Legs": "Steel", "Color": "White"}, 750.5, None, True),
        ("DK-B", {"Legs": "Steel", "Color": "Black"}, 1249, None, False),
    ]
    assert (desk.description, desk.categories, desk.details) == ("Lifts to 120 cm.", ["Desks"], {})
    assert prices_and_stock(products) == {"standing-desk": (750.5, True), "FIT": (40, True)}
