import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.language.numbers import numbers_in


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Twenty-five bucks tops", [("Twenty-five", 25)]),
        ("a hundred and fifty", [("a hundred and fifty", 150)]),
        ("two thousand five hundred", [("two thousand five hundred", 2500)]),
        ("a couple of hundred", [("a couple of hundred", 200)]),
        ("half a dozen", [("half a dozen", 6)]),
        ("2 grand", [("2 grand", 2000)]),
        ("between ten and twenty", [("ten", 10), ("twenty", 20)]),
        ("between one hundred and two hundred", [("one hundred", 100), ("two hundred", 200)]),
        ("$1,249.00", [("1,249.00", 1249)]),
        ("1.249,00 or 24,90", [("1.249,00", 1249), ("24,90", 24.9)]),
        ("1,50,000", [("1,50,000", 150_000)]),
        ("15-25", [("15", 15), ("25", 25)]),
        ("1,2", [("1", 1), ("2", 2)]),
        ("9 1/2", [("9 1/2", 9.5)]),
        ("nine and a half", [("nine and a half", 9.5)]),
        ("64GB", [("64", 64)]),
        ("someone often wants a tent", []),
    ],
)
def test_numbers(text, expected):
    assert [(text[start:end], value) for value, start, end in numbers_in(text)] == expected


@given(st.integers(0, 10**11))
def test_written_prices_read_back(cents):
    assert [number.value for number in numbers_in(f"under ${cents / 100:,.2f}.")] == [cents / 100]


@given(st.text() | st.text("0123456789,. -/½"))
def test_spans_are_in_order_and_apart(text):
    edges = [edge for number in numbers_in(text) for edge in number[1:]]
    assert edges == sorted(edges)


@pytest.mark.parametrize(
    ("text", "values"), [("a tenner", [10]), ("three fifty", [350]), ("two twenty inch screens", [2, 20])]
)
def test_colloquial_amounts(text, values):
    assert [number.value for number in numbers_in(text)] == values
