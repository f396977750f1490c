import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.language.measures import measures_in
from tools.language.units import UNITS


def read(text):
    return [(each.low, each.high, each.unit and each.unit.name) for row in measures_in(text) for each in row]


@pytest.mark.parametrize(
    ("text", "measures"),
    [
        ("54cm", [(54, 54, "cm")]),
        ("1-1/2 in. wide", [(1.5, 1.5, "inch")]),
        ("half-inch", [(0.5, 0.5, "inch")]),
        ("1,5 kg", [(1.5, 1.5, "kg")]),
        ("15,000mm", [(15000, 15000, "mm")]),
        ("80x28x202 cm", [(80, 80, "cm"), (28, 28, "cm"), (202, 202, "cm")]),
        ("700x23-25", [(700, 700, None), (23, 25, None)]),
        ("3 in 1", [(3, 3, None), (1, 1, None)]),
        ("$20", []),
    ],
)
def test_a_measure_is_read_as_listings_write_it(text, measures):
    assert read(text) == measures


@given(
    st.integers(1, 99_999), st.sampled_from(["cm", "kg", "ml", "gb", "lb"]), st.sampled_from(["", " ", "-"])
)
def test_any_number_with_a_unit_is_read_exactly(tenths, unit, gap):
    assert read(f"holds {tenths / 10:g}{gap}{unit} or so") == [(tenths / 10, tenths / 10, UNITS[unit].name)]


@given(st.text("0123456789 ./-,x½cmin\"'", max_size=30))
def test_no_text_gives_a_backward_or_misplaced_measure(text):
    for row in measures_in(text):
        assert all(0 <= each.low <= each.high and 0 <= each.start < each.end <= len(text) for each in row)
