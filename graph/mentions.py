"""Finding where something was said, in whatever form of its words."""

from collections.abc import Iterable
from functools import lru_cache

from tools.language.lexicon import FILLER
from tools.language.words import stem, tokens, words
from tools.wishes import Span

_SAME_ROOT = {"grey": "gray", "wooden": "wood", "woolen": "wool", "woollen": "wool", "zipper": "zip"}


@lru_cache(maxsize=20_000)
def root(word: str) -> str:
    """Equal for "stripes" and "striped", and for "grey" and "gray"."""
    stemmed = stem(word)
    return _SAME_ROOT.get(stemmed, stemmed)


def roots(text: str) -> set[str]:
    """The roots of the words that say something about a product."""
    return {root(word) for word in words(text) if word not in FILLER}


def mentions(value: str, text: str) -> list[Span]:
    """Where `text` has the words of `value`.

    A word that is there to the letter hides its other forms: taking back "short" leaves "shorts".
    """
    said = tokens(text)
    spans = []
    for word in [word for word in dict.fromkeys(words(value)) if word not in FILLER] or words(value):
        exact = [token for token in said if token.word == word]
        found = exact or [token for token in said if root(token.word) == root(word)]
        spans += [(token.start, token.end) for token in found]
    return spans


def merge_spans(spans: Iterable[Span]) -> tuple[Span, ...]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        elif start < end:
            merged.append((start, end))
    return tuple(merged)
