"""Finding where something was said, in whatever form of its words."""

from collections.abc import Container, Iterable
from functools import lru_cache

from tools.language.lexicon import FILLER
from tools.language.words import phrase, stem, tokens, words
from tools.wishes import Span, Wish

_SAME_ROOT = {"grey": "gray", "wooden": "wood", "woolen": "wool", "woollen": "wool", "zipper": "zip"}


@lru_cache(maxsize=20_000)
def root(word: str) -> str:
    """Equal for "stripes" and "striped", and for "grey" and "gray"."""
    stemmed = stem(word)
    return _SAME_ROOT.get(stemmed, stemmed)


def roots(text: str) -> set[str]:
    """The roots of the words that say something about a product."""
    return {root(word) for word in words(text) if word not in FILLER}


def is_same(value: str, other: str) -> bool:
    return _all_roots(value) == _all_roots(other)


def names(value: str, wish: Wish) -> bool:
    """Whether to take back `value` is to take back `wish`."""
    named, held = roots(value), roots(wish.value)
    if wish.slot == "category":
        # "Short" does not take back shorts, nor "red dress" every dress.
        head, last = wish.value.rpartition(" ")[2], phrase(value).rpartition(" ")[2]
        return last in (head, f"{head}s", f"{head}es") and named <= held
    overlap = bool(named and held) and not wish.budget and (named <= held or held <= named)
    return overlap or is_same(value, wish.value)


def without_words(value: str, wish: Wish) -> Wish:
    """A category less the describing words that `value` takes back."""
    *describing, head = wish.value.split(" ")
    gone = _all_roots(value)
    if wish.slot != "category" or root(head) in gone:
        return wish
    kept = [word for word in describing if root(word) not in gone]
    return wish.model_copy(update={"value": " ".join([*kept, head])})


def mentions(value: str, text: str, unless: Container[str] = ()) -> list[Span]:
    """Where `text` has the words of `value`, other than those in `unless`.

    A word that is there to the letter hides its other forms: taking back "short" leaves "shorts".
    """
    said = [token for token in tokens(text) if token.word not in unless]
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


@lru_cache(maxsize=1024)
def _all_roots(value: str) -> tuple[str, ...]:
    return tuple(map(root, words(value)))
