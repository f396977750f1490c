import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.language.words import phrase, stem, tokens, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Men's T-Shirt, 27\"", "men s t shirt 27"),
        ("snake_case\0tab\there", "snake case tab here"),
        ("CRÈME brûlée 🧥", "creme brulee"),
        ("cre\u0300me", "creme"),
        ("*** \ud800", ""),
    ],
)
def test_phrase(text, expected):
    assert phrase(text) == expected
    assert [token.word for token in tokens(text)] == expected.split()


@given(st.text(st.characters(max_codepoint=127)))
def test_the_quick_way_for_ascii_splits_like_the_general_one(text):
    assert words(f"{text} é") == [*words(text), "e"]


@given(st.text("abZ9 -'é\u0301İß🧥"))
def test_a_token_points_at_its_word(text):
    for token in tokens(text):
        assert words(text[token.start : token.end]) == [token.word]


def test_forms_of_a_word_share_a_stem_and_men_are_not_women():
    assert stem("stripes") == stem("striped") == stem("stripe") != stem("strip")
    assert stem("men") != stem("women")
