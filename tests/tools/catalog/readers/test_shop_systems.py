import pytest

from tests.tools.catalog.readers.reading import FIXTURES, as_csv, offers, read, skipped


def test_shopify_rows_fold_by_handle():
    products, report = read(FIXTURES / "shopify_older.csv")
    jacket = products["fell-jacket"]
    assert report.format == "Shopify CSV"
    assert offers(jacket) == [
        ("0101", {"Size": "S", "Color": "Moss"}, 89.5, 120, True),
        ("0102", {"Size": "M", "Color": "Moss"}, 1249, None, False),
    ]
    assert (jacket.price, jacket.brand, jacket.categories) == (89.5, "Tarnwick", ["Jackets"])
    assert (jacket.description, jacket.bullets) == ("Keeps out wind & rain.", ["Taped seams", "Two pockets"])
    assert jacket.details == {"Type": "Jackets", "Tags": "rain, hiking", "Gender": "female"}
    assert jacket.image == "https://img.example.com/fell-1.jpg"
    assert skipped(report) == [(8, "not published")]


def test_shopify_sells_what_is_untracked_or_may_be_oversold():
    products, _ = read(FIXTURES / "shopify_older.csv")
    assert offers(products["cafe-mug"]) == [(None, {}, 12.9, None, True)]
    assert products["trail-map"].available


def test_shopify_current_headings_without_skus():
    products, report = read(
        FIXTURES / "shopify_current.csv", url_template="https://example.com/products/{slug}"
    )
    (socks,) = products.values()
    assert offers(socks) == [(None, {"Size": "S"}, 9.5, 11, False), (None, {"Size": "L"}, 10.5, None, True)]
    assert socks.categories == ["Apparel & Accessories", "Clothing", "Socks", "Walking socks"]
    assert socks.details == {"Type": "Walking socks", "Tags": "warm", "Fabric": "merino"}
    assert socks.url == "https://example.com/products/beck-socks"
    assert skipped(report) == [(4, "not published")]


def test_shopify_json_from_a_storefront_and_the_admin_api():
    products, report = read(FIXTURES / "shopify.json")
    jacket = products["fell-jacket"]
    assert report.format == "Shopify JSON"
    assert offers(jacket) == [
        ("F-S", {"Size": "S"}, 89.5, 120, True),
        ("F-M", {"Size": "M"}, 95, None, False),
    ]
    assert jacket.image == "https://img.example.com/fell.jpg"
    assert offers(products["cafe-mug"]) == [(None, {}, 12.9, None, True)]
    assert skipped(report) == [(3, "not published")]


def test_woocommerce_variations_find_their_parent_and_fill_in_any():
    products, report = read(FIXTURES / "woocommerce.csv")
    apron = products["APRON"]
    assert report.format == "WooCommerce CSV"
    assert offers(apron) == [
        ("APRON-B", {"Color": "Blue", "Size": "S"}, 19.9, 24.9, True),
        ("APRON-B", {"Color": "Blue", "Size": "L"}, 19.9, 24.9, True),
        ("APRON-R", {"Color": "Red", "Size": "L"}, 26.5, None, False),
    ]
    assert (apron.price, apron.description, apron.bullets) == (19.9, "Stout cloth.", ["Long ties"])
    assert apron.details == {"Tags": "baking", "Also in": "Gifts"}
    assert skipped(report) == [(6, "not published"), (7, "its parent 'LOST' is not in the file")]


def test_woocommerce_escaped_comma_ended_sale_and_backorder():
    pan = read(FIXTURES / "woocommerce.csv")[0]["23"]
    assert (pan.categories, pan.price, pan.available) == (["Kitchen", "Pots, Pans"], 1249, True)


def test_magento_configurable_products():
    products, report = read(FIXTURES / "magento.csv", url_template="https://example.com/{slug}.html")
    tee = products["TEE"]
    assert (report.format, list(products)) == ("Magento CSV", ["TEE", "FLASK"])
    assert offers(tee) == [
        ("TEE-S", {"Size": "S"}, 18.5, 22, True),
        ("TEE-M", {"Size": "M"}, 24, None, False),
    ]
    assert tee.details == {"Material": "Hemp, Cotton", "Care": "Wash cold, dry flat", "Also in": "Offers"}
    assert (tee.categories, tee.bullets) == (["Men", "Tops", "Tees"], ["Flat seams", "Dries fast"])
    assert (tee.url, tee.image) == ("https://example.com/ridge-tee.html", None)
    assert products["FLASK"].brand == "Tarnwick"
    assert skipped(report) == [(5, "only for the store view 'fr'"), (7, "not published")]


def test_google_items_fold_by_group_and_shipping_is_no_price():
    products, report = read(FIXTURES / "google.xml")
    (shell,) = products.values()
    assert report.format == "Google Merchant XML"
    assert (shell.id, shell.title, shell.currency) == ("SHELL", "Rain Shell", "EUR")
    assert offers(shell) == [
        ("SHELL-BM", {"Size": "M", "Color": "Blue"}, 64.5, 80, True),
        ("SHELL-RL", {"Size": "L", "Color": "Red"}, 80, None, False),
    ]
    assert (shell.bullets, shell.details) == (["Weighs 180 g"], {"Hood": "Fixed"})


def test_google_atom_feed(read_text):
    products, _ = read_text(
        '<feed xmlns:g="http://base.google.com/ns/1.0"><entry><g:id>7</g:id><title>Kite</title>'
        '<link href="https://example.com/kite"/><g:price>9.00 GBP</g:price></entry></feed>'
    )
    assert (products["7"].url, products["7"].price) == ("https://example.com/kite", 9)


def test_google_tsv():
    products, report = read(FIXTURES / "google.tsv")
    assert report.format == "Google Merchant TSV"
    assert [
        (p.title, p.price, p.currency, p.available, p.categories, p.details) for p in products.values()
    ] == [
        ('12" Pizza Stone', 900, "HUF", True, [], {}),
        ("Oven Mitt", 2490.5, "HUF", False, ["Home", "Kitchen"], {}),
    ]


def test_shopify_metafields_never_replace_a_column_and_settings_stay_private(read_text):
    metafields = {
        "Price (product.metafields.custom.price)": "1",
        "SKU (product.metafields.custom.sku)": "OTHER",
        "Weight capacity (product.metafields.custom.weight_capacity)": "120 kg",
        "Included accessories (product.metafields.shopify.included-accessories)": "cushion",
        "Search product boosts (product.metafields.shopify--discovery--product_search_boost.queries)": "sofa",
        "Related settings (product.metafields.shopify--discovery--product_recommendation.x)": "ahead",
    }
    row = {"Handle": "stool", "Title": "Stool", "Vendor": "Loam", "Variant SKU": "ST", "Variant Price": "40"}
    row |= metafields | {"Included / Canada": "TRUE"}
    stool = read_text(as_csv([row, row.values()]))[0]["stool"]
    assert (stool.price, stool.sku) == (40, "ST")
    assert stool.details == {"Weight capacity": "120 kg", "Included accessories": "cushion"}


def test_shopify_warns_when_tracked_stock_has_no_quantities(read_text):
    products, report = read_text(
        "Handle,Title,Vendor,Variant Price,Variant Inventory Tracker\nstool,Stool,Loam,40,shopify\n"
    )
    assert products["stool"].available
    assert report.warnings[0].startswith("Stock is unknown")


def test_magento_bundle_percentages_and_unmanaged_stock(read_text):
    products, report = read_text(
        "sku,product_online,product_type,name,price,special_price,is_in_stock,manage_stock,use_config_manage_stock\n"
        "KIT,1,bundle,Kit,200,80,1,1,1\nMAT,1,simple,Mat,200,80,0,0,0\n"
        "BAG,1,simple,Bag,20,30,0,1,0\nCAP,1,simple,Cap,9,,0,0,1\n"
    )
    assert [(p.price, p.available) for p in products.values()] == [
        (160, True),
        (80, True),
        (20, False),
        (9, False),
    ]
    assert "'CAP' on line 5" in report.warnings[0]


def test_google_repeated_and_structured_values_in_a_table(read_text):
    row = {
        "id": "1",
        "structured_title": 'trained_algorithmic_media:"Tent: ""Ridge"" 2"',
        "structured_description": ':"Sleeps two."',
        "image_link": "https://img.example.com/tent.jpg",
        "price": "99.00 GBP",
        "product_highlight": '"Light, yet strong","Packs small"',
        "product_detail": "Frame:Poles:Alloy, anodised,:Doors:2",
        "product_type": "Camping > Tents,Offers > Summer",
        "display_ads_value": "31.5",
        "display_ads_title": "Buy now",
        "return_policy_label": "strict",
        "expiration_date": "2999-01-01T00:00Z",
    }
    expired = row | {"id": "2", "expiration_date": "2020-01-01T13:00-0800"}
    products, report = read_text(
        "".join("\t".join(cells) + "\n" for cells in (row, row.values(), expired.values()))
    )
    (tent,) = products.values()
    assert (tent.title, tent.description) == ('Tent: "Ridge" 2', "Sleeps two.")
    assert tent.bullets == ["Light, yet strong", "Packs small"]
    assert (tent.categories, tent.other_categories) == (["Camping", "Tents"], [["Offers", "Summer"]])
    assert tent.details == {"Poles": "Alloy, anodised", "Doors": "2", "Also in": "Summer"}
    assert skipped(report) == [(3, "expired on 2020-01-01")]


@pytest.mark.parametrize(
    ("cell", "bullets"),
    [("Light,Packs small", ["Light", "Packs small"]), ("Holds 1,500 g, or more", ["Holds 1,500 g, or more"])],
)
def test_google_highlights_without_quotes(read_text, cell, bullets):
    products, _ = read_text(f"id\ttitle\timage_link\tproduct_highlight\n1\tTent\t\t{cell}\n")
    assert products["1"].bullets == bullets


def test_google_structured_title_in_xml(read_text):
    products, _ = read_text(
        '<rss xmlns:g="http://base.google.com/ns/1.0"><item><g:id>7</g:id><g:structured_title>'
        "<g:digital_source_type>default</g:digital_source_type><g:content>Kite</g:content></g:structured_title>"
        "<g:price>9.00 GBP</g:price><g:image_link>https://example.com/k.jpg</g:image_link></item></rss>"
    )
    assert products["7"].title == "Kite"
