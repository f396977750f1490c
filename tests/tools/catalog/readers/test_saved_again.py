"""An export that went through a spreadsheet or an editor must give the same products."""

import csv
import gzip
import io
import re

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tools.catalog.readers.reading import FIXTURES, as_csv, in_full_width, read

pytestmark = pytest.mark.slow

TABLES = [
    "shopify_older.csv",
    "shopify_current.csv",
    "woocommerce.csv",
    "magento.csv",
    "google.tsv",
    "own_columns.csv",
    "woocommerce_german.csv",
    "squarespace.csv",
    "wix.csv",
    "wix_newer.csv",
    "bigcommerce.csv",
    "square.csv",
    "etsy.csv",
    "prestashop.csv",
    "shopware.csv",
    "odoo.csv",
]
# Nothing but its place ties a variant's row to its product.
ORDERED = ("squarespace.csv", "bigcommerce.csv")


def rows_of(name):
    with (FIXTURES / name).open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t" if name.endswith("tsv") else ","))


def with_decimal_commas(rows):
    return [[re.sub(r"^(-?\d+)\.(\d+)", r"\1,\2", cell) for cell in row] for row in rows]


def as_workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([float(cell) if re.fullmatch(r"[1-9]\d*(\.\d+)?", cell) else cell for cell in row])
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def in_order(products):
    for product in products.values():
        product.variants.sort(key=repr)
    return products


SAVINGS = {
    "bom": lambda rows: as_csv(rows).encode("utf-8-sig"),
    "old mac": lambda rows: as_csv(rows).replace("\r\n", "\r"),
    "unicode text": lambda rows: as_csv(rows, delimiter="\t").encode("utf-16"),
    "windows-1252": lambda rows: as_csv(rows).encode("cp1252"),
    "decimal commas": lambda rows: as_csv(with_decimal_commas(rows), delimiter=";"),
    "sep line": lambda rows: "sep=;\r\n" + as_csv(rows, delimiter=";"),
    "all quoted": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL),
    "upper header": lambda rows: as_csv([[cell.upper() for cell in rows[0]], *rows[1:]]),
    "lower header": lambda rows: as_csv([[cell.lower() for cell in rows[0]], *rows[1:]]),
    "full-width header": lambda rows: as_csv([list(map(in_full_width, rows[0])), *rows[1:]]),
    "title": lambda rows: as_csv([["[Our products]"], ["Name", "Tarnwick, May"], [], *rows]),
    "blank rows": lambda rows: as_csv([line for row in rows for line in (row, [], [""] * len(row))]),
    "reversed rows": lambda rows: as_csv([rows[0], *reversed(rows[1:])]),
    "reversed columns": lambda rows: as_csv([row[::-1] for row in rows]),
    "repeated header": lambda rows: as_csv([*rows[:2], rows[0], *rows[2:]]),
    "gzip": lambda rows: gzip.compress(as_csv(rows).encode()),
    "xlsx": lambda rows: as_workbook(Notes=[["Read me"]], Products=[["Spring list"], [], *rows]),
    "xlsx in two sheets": lambda rows: as_workbook(A=rows[:2], B=[rows[0], *rows[2:]]),
}


@pytest.mark.parametrize(
    ("name", "saving"),
    [
        (name, saving)
        for name in TABLES
        for saving in SAVINGS
        if not (name in ORDERED and saving == "reversed rows")
    ],
)
def test_a_table_saved_another_way(read_text, name, saving):
    products, _ = read_text(SAVINGS[saving](rows_of(name)))
    assert in_order(products) == in_order(read(FIXTURES / name)[0])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["challenge.jsonl", "shopify.json", "google.xml"])
def test_json_and_xml_saved_on_windows(read_text, name, encoding):
    text = (FIXTURES / name).read_text("utf-8").replace(' encoding="UTF-8"', "").replace("\n", "\r\n")
    assert read_text(text.encode(encoding))[0] == read(FIXTURES / name)[0]


def test_a_sheet_of_something_else_is_named_and_not_read(read_text):
    content = as_workbook(
        Suppliers=[["Name", "Town"], ["Mill Nine", "Leek"]], Stock=rows_of("own_columns.csv")
    )
    products, report = read_text(content)
    assert list(products) == ["007", "008", "009"]
    assert '"Suppliers"' in report.warnings[0]


WORDS = st.lists(st.text("abcXé日,;|\"'", min_size=1, max_size=6), min_size=1, max_size=4).map(" ".join)


@given(
    st.lists(st.tuples(WORDS, st.integers(1, 10**6)), min_size=1, max_size=6),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_titles_and_prices_are_read_back(read_text, items, delimiter, encoding):
    rows = [[f"p{number}", title, f"{cents / 100:.2f}"] for number, (title, cents) in enumerate(items)]
    products, _ = read_text(as_csv([["id", "title", "price"], *rows], delimiter=delimiter).encode(encoding))
    assert [(p.title, p.price) for p in products.values()] == [(title, cents / 100) for title, cents in items]
