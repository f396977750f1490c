import pytest

from tools.language import lexicon, word_lists
from tools.language.words import phrase

# The owner's answers compare these two with a message as it was typed.
LOOKED_UP = [
    path for path in word_lists.ENGLISH.rglob("*.txt") if path.stem not in ("around-a-choice", "shop-matters")
]


@pytest.mark.parametrize("path", sorted(LOOKED_UP), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_entry_is_in_the_form_that_is_looked_up(path):
    rules = word_lists.rules(path.relative_to(word_lists.ENGLISH).as_posix())
    # A size's head is its canonical spelling, in capitals, a unit's has its size, and a need's is prose.
    has_heads = path.stem in ("sizes", "units", "needs")
    entries = [entry for left, right in rules for entry in (right if has_heads else left + right)]
    assert entries
    assert [entry for entry in entries if not entry or entry != phrase(entry)] == []
    assert [
        entry for entry in entries if len(entry.split()) > lexicon.LONGEST_PHRASE + (path.stem == "sizes")
    ] == []


def test_filler_describes_no_product():
    describing = {
        *lexicon.SHADES,
        *lexicon.MATERIALS,
        *lexicon.DEPARTMENT_WORDS,
        *lexicon.STYLES,
        *lexicon.USE_CASES,
    }
    describing |= word_lists.phrases("kinds.txt") | {"long", "fit", "down", "under", "over", "show", "warm"}
    assert lexicon.FILLER & describing == set()
    assert {"looking", "please", "don", "t", "ideally"} <= lexicon.FILLER


def test_names_lead_to_their_family():
    assert (lexicon.COLORS["navy"], lexicon.COLORS["grey"], lexicon.MATERIALS["merino"]) == (
        "blue",
        "gray",
        "wool",
    )
    assert set(lexicon.SHADES.values()) == set(lexicon.COLOR_FAMILIES)


def test_a_drink_is_a_color_only_where_one_is_expected():
    assert "coffee" not in lexicon.COLORS
    assert lexicon.SHADES["coffee"] == "brown"


def test_people_lead_to_departments():
    assert {*lexicon.RECIPIENTS.values(), *lexicon.DEPARTMENT_WORDS.values()} == set(lexicon.DEPARTMENTS)
    assert (lexicon.RECIPIENTS["wife"], lexicon.RECIPIENTS["grandson"]) == ("women", "boys")
    assert lexicon.SHOPS_IN["men"].isdisjoint(lexicon.SHOPS_IN["women"] | lexicon.SHOPS_IN["kids"])
