import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.language.ages import OLDEST, ages_in


def read(text):
    return [(each.low, each.high) for each in ages_in(text)]


@pytest.mark.parametrize(
    ("text", "ages"),
    [
        ("ages 3 and up", (3, OLDEST)),
        ("age range: 6-24 months", (0.5, 2)),
        ("for 4 to 8 year olds", (4, 8)),
        ("18 months+", (1.5, OLDEST)),
        ("not suitable for children under 3 years", (3, OLDEST)),
        ("ages 3, 4, 5 and 6", (3, 6)),
    ],
)
def test_an_age_is_read_as_listings_write_it(text, ages):
    assert read(text) == [ages]


@pytest.mark.parametrize(
    "text", ["aged 18 months", "lasts 6-12 months", "5 years or over of warranty", "30 years and older"]
)
def test_another_span_of_time_is_no_age(text):
    assert read(text) == []


@given(st.integers(0, 17), st.integers(1, 9), st.sampled_from(["-", " - ", " to ", "–"]))
def test_any_span_after_its_label_is_read_exactly(low, more, link):
    assert read(f"great fun. ages {low}{link}{low + more}.") == [(low, low + more)]
