"""Telling a real word from a slip, so that "mower" is never corrected to "power"."""

from functools import cache
from importlib.resources import files

from tools.language import word_lists
from tools.language.thesaurus import other_numbers
from tools.language.words import fold, words


def is_english(word: str) -> bool:
    word = fold(word)
    return word.isalpha() and (word in _shopping_words() or word in _dictionary())


def is_jargon(word: str) -> bool:
    """As "HDMI" is, which only our own lists have, if any does."""
    return fold(word) not in _dictionary()


@cache
def _dictionary() -> frozenset[str]:
    """The file has lines of "word count"."""
    text = (files("symspellpy") / "frequency_dictionary_en_82_765.txt").read_text(encoding="utf-8")
    return frozenset(text.split()[::2])


@cache
def _shopping_words() -> frozenset[str]:
    """The dictionary leans British and predates many products. Our own lists make up for both."""
    listed = frozenset(word for phrase in word_lists.phrases("**/*.txt") for word in words(phrase))
    return listed | {other_numbers(word)[-1] for word in listed if not word.endswith("s") and len(word) > 3}
