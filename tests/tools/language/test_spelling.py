import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.language.spelling import Speller

COUNTS = {"jacket": 50, "waterproof": 30, "shirt": 400, "skirt": 4, "boots": 60, "sandals": 9}
SPELLER = Speller(COUNTS)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("jakcet", "jacket"),
        ("ajcket", "jacket"),
        ("jackett", "jacket"),
        ("watrprof", "waterproof"),
        ("sjirt", "shirt"),
        ("skrit", "skirt"),
        ("boats", "boats"),
        ("scandals", "scandals"),
        ("jkct", "jkct"),
    ],
)
def test_only_a_near_miss_that_is_no_word_is_corrected(typed, meant):
    assert SPELLER.correct(typed) == meant


@given(st.text("abcehijkrst", max_size=8))
def test_correcting_twice_changes_nothing_more(typed):
    once = SPELLER.correct(typed)
    assert SPELLER.correct(once) == once
