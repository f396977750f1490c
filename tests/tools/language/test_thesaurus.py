import pytest

from tools.language import word_lists
from tools.language.lexicon import is_phrase_start, related, synonyms


@pytest.mark.parametrize(
    ("said", "listed"),
    [
        ("jumpers", "sweater"),
        ("T-Shirts", "tee"),
        ("tshirt", "t shirt"),
        ("trainer", "sneakers"),
        ("nappies", "diaper"),
        ("torches", "flashlight"),
        ("dressing gowns", "robe"),
        ("terabytes", "tb"),
    ],
)
def test_synonyms_hold_in_either_number(said, listed):
    assert listed in synonyms(said)


@pytest.mark.parametrize("word", ["tight", "sunny", "rugged", "comfort", "cord less", "short", "", "?"])
def test_a_word_that_only_resembles_an_entry_has_no_synonyms(word):
    assert synonyms(word) == ()


def test_synonyms_go_both_ways():
    for group in word_lists.groups("synonyms/*.txt"):
        for name in group:
            assert set(group) - {name} <= set(synonyms(name))
            assert is_phrase_start(name.split()[0])


def test_hints_go_one_way_and_are_no_synonyms():
    assert "sleeveless" in related("bare arms")
    assert "bare arms" not in related("sleeveless") + synonyms("sleeveless")


@pytest.mark.parametrize("said", ["keeps water out", "keep the water out", "keeping my feet dry"])
def test_phrases_hold_in_any_form(said):
    assert "waterproof" in related(said)
