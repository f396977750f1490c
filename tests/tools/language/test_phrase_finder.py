import pytest

from tools.language.phrase_finder import PhraseFinder

FINDER = PhraseFinder(
    {"leather": "real", "faux leather": "fake", "cast iron": "iron"}, unless=["leather look"]
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a leather bag", {"real"}),
        ("faux leather bag", {"fake"}),
        ("faux leather with leather trim", {"fake", "real"}),
        ("faux fur and leather", {"real"}),
        ("leather look", set()),
        ("iron", set()),
        ("cast iron", {"iron"}),
    ],
)
def test_the_longest_phrase_wins(text, expected):
    assert FINDER.find(text.split()) == expected
