"""Every price and every stock verdict in the real exports, worked out again without the readers' code."""

import csv
import json
import re
from collections import Counter, defaultdict
from decimal import Decimal
from math import prod
from xml.etree import ElementTree

import pytest

from tests.tools.catalog.readers.reading import read_once

pytestmark = pytest.mark.slow


def rows_in(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def groups_in(rows, column):
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups.values()


def squarespace(path):
    for row in rows_in(path):
        if row["Title"]:
            head = row
        if head["Visible"] == "Yes":
            price = row["Sale Price"] if row["On Sale"] == "Yes" else row["Price"]
            yield head["Title"], price, row["Stock"] == "Unlimited" or int(row["Stock"]) > 0


def wix(path):
    for head, *variants in groups_in(rows_in(path), "handleId"):
        choices = (set(head[f"productOptionDescription{number}"].split(";")) for number in range(1, 7))
        for row in variants or [head] * prod(map(len, choices)):
            price, off = (
                Decimal(head["price"]) + Decimal(row["surcharge"] or 0),
                Decimal(head["discountValue"]),
            )
            price -= price * off / 100 if head["discountMode"] == "PERCENT" else off
            if head["visible"] == row["visible"] == "true":
                yield head["name"], price, row["inventory"] == "InStock" or int(row["inventory"]) > 0


def bigcommerce(path):
    families = []
    for row in rows_in(path):
        if row["Item"] == "Product":
            families.append((row, []))
        elif row["Item"] == "Variant":
            families[-1][1].append(row)
    for head, variants in families:
        for row in variants or [head]:
            price = row["Price"] or head["Price"]
            in_stock = head["Inventory Tracking"] == "none" or int(row["Current Stock"]) > 0
            yield head["Name"], float(row["Sale Price"] or head["Sale Price"]) or price, in_stock


def square(path):
    for row in rows_in(path):
        counts = [int(cell) for name, cell in row.items() if name.startswith("Current Quantity") and cell]
        if row["Square Online Item Visibility"] == "visible" and row["Archived"] == "N":
            yield row["Item Name"], row["Online Sale Price"] or row["Price"], not counts or max(counts) > 0


def etsy(path):
    for row in rows_in(path):
        count = prod(len(row[f"VARIATION {number} VALUES"].split(",")) for number in (1, 2))
        yield from [(row["TITLE"], row["PRICE"], int(row["QUANTITY"]) > 0)] * count


def odoo(path):
    return ((row["Name"], row["Sales Price"], float(row["Quantity On Hand"]) > 0) for row in rows_in(path))


def grocery(path):
    # Of a range, such as "$32.99through-$83.99", the lowest.
    return ((row["Title"], re.sub(r"[$, ]|through.*", "", row["Price"]), True) for row in rows_in(path))


def furniture(path):
    for row, *_ in groups_in(rows_in(path, ";"), "item_id"):
        yield row["name"], row["price"].replace(",", "."), True


def cosmetics(path):
    return ((row["Name"], row["Price"], True) for row in rows_in(path))


def myntra(path):
    return ((row["ProductName"], row["Price"], True) for row in rows_in(path))


def shopify(path):
    for rows in groups_in(rows_in(path), "Handle"):
        for row in rows:
            counted = row["Variant Inventory Tracker"] and row["Variant Inventory Policy"] == "deny"
            if rows[0]["Published"] == "true" and row["Variant Price"]:
                yield (
                    rows[0]["Title"],
                    row["Variant Price"],
                    not counted or int(row["Variant Inventory Qty"]) > 0,
                )


def shopify_json(path):
    for product in json.loads(path.read_bytes()):
        for variant in product["variants"]:
            counted = variant["inventory_management"] and variant["inventory_policy"] == "deny"
            yield product["title"], variant["price"], not counted or variant["inventory_quantity"] > 0


def magento(path):
    by_sku = {row["sku"]: row for row in rows_in(path)}
    for head in by_sku.values():
        for row in map(by_sku.get, re.findall(r"sku=([^,|]+)", head["configurable_variations"])):
            yield head["name"], row["special_price"] or row["price"], row["is_in_stock"] == "1"


def google(path):
    for item in ElementTree.parse(path).iter("item"):
        fields = {child.tag.rpartition("}")[2]: child.text for child in item}
        price = fields.get("sale_price") or fields["price"]
        yield fields["id"], price.split()[0], fields["availability"].replace("_", " ") == "in stock"


def woocommerce(path):
    for row in rows_in(path):
        if row["Regular price"] and row["Visibility in catalog"] != "hidden":
            yield row["SKU"], row["Sale price"] or row["Regular price"], row["In stock?"] == "1"


def letters(title):
    return re.sub(r"&\w+;|\W", "", title)


BY_TITLE = {
    **{f"{each.__name__}.csv": each for each in (squarespace, wix, bigcommerce, square, etsy, odoo)},
    **{f"{each.__name__}.csv": each for each in (grocery, furniture, cosmetics, myntra)},
    **{f"shopify_{name}.csv": shopify for name in ("fashion", "snowdevil", "bicycles")},
    "shopify_admin_products.json": shopify_json,
    "magento_luma_products.csv": magento,
}
BY_SKU = {"google_merchant_apparel.xml": google, "woocommerce_sample_products.csv": woocommerce}


@pytest.mark.parametrize("name", BY_TITLE)
def test_every_offer_of_every_product(bench_data, name):
    path = bench_data / "feeds" / name
    expected = Counter(
        (letters(title), None if price == "" else float(price), stock)
        for title, price, stock in BY_TITLE[name](path)
    )
    products = read_once(path)[0].values()
    assert Counter((letters(p.title), o.price, o.available) for p in products for o in p.offers()) == expected


@pytest.mark.parametrize("name", BY_SKU)
def test_every_sku(bench_data, name):
    path = bench_data / "feeds" / name
    expected = {(sku, float(price), stock) for sku, price, stock in BY_SKU[name](path)}
    # A grouped product has no row with a price of its own.
    products = (product for product in read_once(path)[0].values() if product.id != "cc-logo-collection")
    assert {(o.sku, o.price, o.available) for product in products for o in product.offers()} == expected
