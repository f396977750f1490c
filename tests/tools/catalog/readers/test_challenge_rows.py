import gzip
import json
import subprocess
import sys

import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tools.catalog.readers.reading import FIXTURES, offers, read, skipped
from tools.catalog.card import card_of_row

ROWS = FIXTURES / "challenge.jsonl"
GOOD = b'{"parent_asin": "A", "title": "Kite"}\n'
FIELDS = (
    "title", "features", "description", "price", "categories", "details", "average_rating", "rating_number",
    "store", "images", "variants", "currency", "url",
)  # fmt: skip
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=5,
)


def test_odd_fields_and_the_optional_ones():
    products, report = read(ROWS)
    assert report.format == "Amazon JSON Lines"
    assert products["T001"].details == {"Color": "Blue", "Rank": "Aprons: 12"}
    assert (products["T002"].price, products["T002"].details) == (8.5, {"Fit": "Snug"})
    assert offers(products["T003"]) == [
        ("FB-8", {"Size": "8"}, 70.5, 90.5, False),
        ("FB-9", {"Size": "9"}, 90.5, None, True),
    ]
    assert (products["T003"].currency, products["T003"].url) == ("GBP", "https://shop.example.com/boot")
    assert report.warnings == ["Prices are in GBP, USD; they are compared without conversion."]


def test_the_card_is_that_of_the_row_before_cleaning(read_text):
    product = read_text('{"parent_asin": "A", "features": ["<b>Soft</b>"], "price": "—"}')[0]["A"]
    assert (product.title, product.bullets, product.price) == ("Product A", ["Soft"], None)
    assert product.card().values[:2] == ("<b>Soft</b>", "budget around $—")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b'{"parent_asin": "B", "tit', "not valid JSON"),
        (b"{", "not valid JSON"),
        (b"garbage, and more", "not valid JSON"),
        (b'{"parent_asin": "B", "title": "\xff"}', "not UTF-8"),
        (b"[1, 2]", "not a JSON object"),
        (b'{"title": "Nameless"}', "no id"),
        (b'{"parent_asin": "B", "details": ' + b"[" * 500 + b"]" * 500 + b"}", "nested deeper"),
    ],
)
@pytest.mark.parametrize("place", [1, 2])
def test_a_broken_row_costs_only_itself(read_text, line, reason, place):
    products, report = read_text(line + b"\n" + GOOD if place == 1 else GOOD + line + b"\n")
    assert list(products) == ["A"]
    assert [(number, reason in text) for number, text in skipped(report)] == [(place, True)]


def test_the_first_of_two_equal_ids_is_kept(read_text):
    products, report = read_text(GOOD + b"\n" + GOOD.replace(b"Kite", b"Drum"))
    assert products["A"].title == "Kite"
    assert skipped(report) == [(3, "duplicate id 'A', first on line 1")]


def test_gzip_and_a_json_array_give_the_same_products(read_text):
    expected, _ = read(ROWS)
    assert read_text(gzip.compress(ROWS.read_bytes()))[0] == expected
    assert read_text("[\n" + ",\n".join(ROWS.read_text("utf-8").splitlines()) + "\n]")[0] == expected


def test_parquet_with_details_as_a_map_of_json(tmp_path):
    details = pyarrow.array([[("Fit", '"Snug"')]], pyarrow.map_(pyarrow.string(), pyarrow.string()))
    columns = {
        "parent_asin": ["A"],
        "title": ["Hat"],
        "details": details.cast(pyarrow.map_(pyarrow.string(), pyarrow.json_())),
        "images": [
            [
                {"variant": "PT01", "large": "https://a.example/2"},
                {"variant": "MAIN", "large": "https://a.example/1"},
            ]
        ],
    }
    pyarrow.parquet.write_table(pyarrow.table(columns), tmp_path / "export")
    products, report = read(tmp_path / "export")
    assert report.format == "Amazon Parquet"
    assert (products["A"].details, products["A"].image) == ({"Fit": "Snug"}, "https://a.example/1")


@given(st.dictionaries(st.sampled_from(FIELDS), ANY_JSON))
def test_any_row_with_an_id_is_read(read_text, fields):
    row = {"parent_asin": "B", **fields}
    products, _ = read_text(GOOD + json.dumps(row).encode())
    assert products["B"].title
    assert products["B"].card() == card_of_row(row)


def test_clean_rows_load_no_other_format_s_library(tmp_path):
    (tmp_path / "rows").write_bytes(GOOD * 2)
    program = (
        "import pathlib, sys; from tools.catalog import readers, report, shop;"
        "list(readers.read_products(pathlib.Path(sys.argv[1]), shop.Shop(), report.ImportReport()));"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program, tmp_path / "rows"], text=True).split()
    assert not {"chardet", "openpyxl", "pyarrow", "selectolax", "price_parser", "defusedxml"} & set(loaded)
