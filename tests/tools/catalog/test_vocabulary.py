import pytest

from tests.shops import agent_for, row, shown, talk, variant

SHOP = [
    row("s1", "Striped Sweater", "Sweaters", store="O'Dell & Co", sku="KT.204-15", features=["Bold stripes"]),
    row("s2", "Canvas Sneakers", "Sneakers", variants=[variant("Red", "Medium", 30)], features=["64gb"]),
    row("s3", "Wool Beanie", "Hats", features=["Goes with any sweater", "Packs in a case"]),
    row("s4", "Phone Case", "Cases", features=["Smoothing finish"]),
]


@pytest.fixture(scope="module")
def vocabulary(tmp_path_factory):
    return agent_for(tmp_path_factory.mktemp("words"), SHOP).clerk.catalog.vocabulary


def test_a_word_is_counted_in_any_form(vocabulary):
    assert set(vocabulary.forms("stripe")) == {"striped", "stripes"}
    assert (vocabulary.count("Sweaters"), vocabulary.title_count("sweaters")) >= (1, 1)
    assert (vocabulary.count("canvas"), vocabulary.count("kettle"), vocabulary.title_count("bold")) == (
        1,
        0,
        0,
    )


@pytest.mark.parametrize(
    ("word", "is_kind"),
    [
        ("sneaker", True),
        ("jumper", True),
        ("canvas", False),
        ("kettle", False),
        ("pillowcase", False),
        ("", False),
    ],
)
def test_kinds_are_those_sold_here_under_any_name(vocabulary, word, is_kind):
    assert vocabulary.is_kind(word) is is_kind


def test_brands_and_codes_are_known_however_they_are_written(vocabulary):
    assert (vocabulary.brand("odell co"), vocabulary.brand("dell")) == ("O'Dell & Co", None)
    assert all(map(vocabulary.has_code, ["KT.204-15", "kt20415", "red-medium"]))
    assert not any(map(vocabulary.has_code, ["KT.204-16", "204", "sweater", ""]))


@pytest.mark.parametrize(
    ("typed", "meant"), [("snaekers", "sneakers"), ("sweter", "sweater"), ("beanei", "beanie")]
)
def test_a_slip_becomes_the_shops_word(vocabulary, typed, meant):
    assert vocabulary.correct(typed) == meant


@pytest.mark.parametrize("word", ["32gb", "kt20416", "2041", "wood", "cast", "jumper", "xqzvw", "a", ""])
def test_numbers_codes_and_real_words_are_never_corrected(vocabulary, word):
    assert vocabulary.correct(word) == word


def test_mistyped_filler_does_not_become_a_product_word(vocabulary):
    assert vocabulary.correct("somthing") == "something"


@pytest.mark.parametrize("message", ["a toorie", "toories please", "a bobble bonnet"])
def test_a_shops_own_synonyms_find_its_products(tmp_path, message):
    assert not shown(agent_for(tmp_path, SHOP).chat("a toorie"))
    (tmp_path / "shop.toml").write_text('[synonyms]\nbeanie = ["toorie", "Bobble Bonnet"]\n')
    assert shown(talk(agent_for(tmp_path, SHOP), message)[0]) == ["s3"]


def test_a_synonym_with_no_words_is_harmless(tmp_path):
    (tmp_path / "shop.toml").write_text('[synonyms]\nbeanie = ["", "🧢"]\n')
    assert shown(talk(agent_for(tmp_path, SHOP), "a beanie")[0]) == ["s3"]
