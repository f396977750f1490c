import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.language.lost_breaks import lines_in


def test_items_that_ran_together_are_parted():
    assert lines_in("Padded backZip closureHolds 20 litresNo leather") == [
        "Padded back",
        "Zip closure",
        "Holds 20 litres",
        "No leather",
    ]


@pytest.mark.parametrize("text", ["Fits a MacBook or a ThinkPad", "For iPhone and PlayStation", "mp3 player"])
def test_a_name_with_a_capital_inside_stays_whole(text):
    assert lines_in(text) == [text]


@given(st.text("abcNoZip 12.)%", max_size=40))
def test_nothing_is_lost(text):
    assert "".join(lines_in(text)) == text
