import hashlib

import pytest

from tests.tools.catalog.readers.reading import read, read_once

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("name", "format", "count", "variants", "priced", "unpublished"),
    [
        ("shopify_fashion.csv", "Shopify CSV", 997, 3684, 997, 0),
        ("shopify_snowdevil.csv", "Shopify CSV", 277, 618, 277, 1),
        ("shopify_admin_products.json", "Shopify JSON", 25, 96, 25, 0),
        ("woocommerce_sample_products.csv", "WooCommerce CSV", 14, 19, 14, 1),
        ("google_merchant_apparel.xml", "Google Merchant XML", 73, 317, 73, 0),
        ("google_merchant_small.tsv", "Google Merchant TSV", 3, 0, 3, 0),
        ("magento_luma_products.csv", "Magento CSV", 147, 1847, 147, 0),
        ("myntra.csv", "CSV", 12_491, 0, 12_491, 0),
        ("shopify_bicycles.csv", "Shopify CSV", 226, 950, 226, 58),
        ("squarespace.csv", "Squarespace CSV", 36, 6, 36, 51),
        # 66 hidden products, and 19 hidden variants of others.
        ("wix.csv", "Wix CSV", 146, 1068, 146, 85),
        # 57 variants, and one that only carries a product's price before its sale.
        ("bigcommerce.csv", "BigCommerce CSV", 13, 58, 13, 0),
        ("square.csv", "Square CSV", 49, 4, 49, 8),
        ("etsy.csv", "Etsy CSV", 92, 1012, 92, 0),
        ("odoo.csv", "Odoo CSV", 744, 0, 744, 0),
        ("grocery.csv", "CSV", 1757, 0, 1754, 0),
        ("furniture.csv", "CSV", 2962, 574, 2962, 0),
        ("cosmetics.csv", "CSV", 1472, 0, 1472, 0),
        ("amazon_2023_fashion.jsonl", "Amazon JSON Lines", 500, 0, 41, 0),
        ("amazon_2023_electronics.parquet", "Amazon Parquet", 500, 0, 227, 0),
    ],
)
def test_a_real_export_needs_no_configuration(bench_data, name, format, count, variants, priced, unpublished):
    products, report = read_once(bench_data / "feeds" / name)
    assert (report.format, len(products)) == (format, count)
    assert sum(len(product.variants) for product in products.values()) == variants
    assert sum(product.price is not None for product in products.values()) == priced
    assert [row.reason for row in report.skipped] == ["not published"] * unpublished


@pytest.mark.parametrize(
    ("name", "digest"), [("apparel", "d15eabd8e0407b4f"), ("electronics", "3d80a19a3f8ddb80")]
)
def test_cards_match_the_reference_digest(bench_data, name, digest):
    products, _ = read(bench_data / "catalogs" / f"{name}.jsonl.gz")
    lines = ("\t".join([p.id, p.card().shelf, *p.card().values]) + "\n" for p in products.values())
    assert hashlib.sha256("".join(lines).encode()).hexdigest().startswith(digest)
