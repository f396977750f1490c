from tests.tools.catalog.readers.reading import FIXTURES, offers, read, skipped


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
