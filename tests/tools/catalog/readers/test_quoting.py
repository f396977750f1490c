import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tools.catalog.readers.reading import skipped
from tools.catalog.readers.containers import csv_rows


def around(row):
    return f'id,title,price\n1,"Kite, red",5\n{row}\n3,"Drum",7\n'


@pytest.mark.parametrize(
    ("cell", "title"),
    [
        (r'"12\" pan"', '12" pan'),
        (r'"Pan 12\""', 'Pan 12"'),
        (r'"Pan 12\", deep"', 'Pan 12", deep'),
        ('"12" pan"', '12" pan'),
        ('"The "Big" pan"', 'The "Big" pan'),
        ('"The\n"Big" pan"', 'The "Big" pan'),
        ('"Big" pan', "Big pan"),
    ],
)
def test_a_stray_quote_is_mended_and_reported(read_text, cell, title):
    products, report = read_text(around(f"2,{cell},6"))
    assert [(p.title, p.price) for p in products.values()] == [("Kite, red", 5), (title, 6), ("Drum", 7)]
    assert report.warnings == ["Rows with stray quotes that were mended: 1 (from line 3)."]


def test_mending_leaves_the_other_cells_of_the_row_alone(read_text):
    pan = read_text('title,description,price\n12" pan,"The "best" we ""think""",6\n')[0]
    assert [(p.title, p.description) for p in pan.values()] == [('12" pan', 'The "best" we "think"')]


def test_a_quote_that_is_never_closed_costs_only_its_row(read_text):
    products, report = read_text(around('2,"Pan\nwith lid,6\n4,Pot,8'))
    assert list(products) == ["1", "4", "3"]
    assert skipped(report) == [(3, "a quote is not closed properly"), (4, "part of a broken row")]


@given(st.text('ab "\\', min_size=1, max_size=8))
def test_no_quotes_in_one_row_harm_the_others(read_text, cell):
    products, _ = read_text(around(f"2,{cell},6"))
    assert (products["1"].price, products["3"].title, products["3"].price) == (5, "Drum", 7)


def test_open_quotes_throughout_are_refused_before_they_take_long(refuse, monkeypatch):
    monkeypatch.setattr(csv_rows, "MAX_REREAD", 1_000)
    assert "too many quotes" in refuse("title,price\n" + 'a","b\n' * 500)
