import pytest

from tools.language.dictionary import is_english


@pytest.mark.parametrize(
    "word", ["mower", "Kettles", "the", "jewelry", "jewellery", "pajamas", "smartwatch", "café"]
)
def test_real_words(word):
    assert is_english(word)


@pytest.mark.parametrize(
    "word", ["snaekers", "jaket", "sandles", "dresss", "watchs", "blak", "", "the 23135851162"]
)
def test_slips(word):
    assert not is_english(word)
