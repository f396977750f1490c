"""What a question about a product asks for."""

import re
from typing import NamedTuple

from tools.language import word_lists
from tools.language.lexicon import COLORS, FILLER, SHADES, canonical_size
from tools.language.phrase_finder import PhraseFinder
from tools.language.words import words

_ASPECT_WORDS = word_lists.heads("question-aspects.txt")
_ASPECTS = PhraseFinder(_ASPECT_WORDS)
_SHADES = PhraseFinder({shade: shade for shade in SHADES})
_PARTS = re.compile(r"[?;]|\band\b|\bor\b")
_POINTERS = word_lists.phrases("asking-words.txt")
# An apostrophe stays inside its word, or "what's" would ask for a size S.
_SIZE_WORD = re.compile(r"[\w'’½]+(?:[./]\d+)?")


class QuestionTopic(NamedTuple):
    aspects: frozenset[str] = frozenset()
    """Of those in english/question-aspects.txt."""
    colors: frozenset[str] = frozenset()
    """As the shopper named them."""
    sizes: frozenset[str] = frozenset()
    is_open: bool = False
    """Some part of the question only the listing's text can answer."""


def read_topic(text: str, own_names: frozenset[str], *, loosely: bool = False) -> QuestionTopic:
    """`own_names` only point at the product. With `loosely`, any color or size in the text counts."""
    if loosely:
        after_in = re.findall(r"\b(?:in|size) (?:an? )?([\w. ]+)", text.lower())
        return QuestionTopic(colors=colors_in(text) & COLORS.keys(), sizes=sizes_in(" ".join(after_in))[0])
    parts = [_read_part(part, own_names) for part in _PARTS.split(text.lower())]
    return QuestionTopic(
        aspects=frozenset(aspect for part in parts for aspect in part.aspects),
        colors=frozenset(color for part in parts for color in part.colors),
        sizes=frozenset(size for part in parts for size in part.sizes),
        is_open=any(part.is_open for part in parts),
    )


def _read_part(text: str, own_names: frozenset[str]) -> QuestionTopic:
    said = words(text)
    content = [word for word in said if word not in FILLER and word not in _POINTERS]
    aspects = _ASPECTS.find(said) or _ASPECTS.find(content)
    colors = colors_in(text)
    sizes, size_words = sizes_in(text)
    aspect_phrases = (name for name, aspect in _ASPECT_WORDS.items() if aspect in aspects)
    understood = {word for name in (*aspect_phrases, *colors, *size_words) for word in words(name)}
    if any(word not in understood and word not in own_names for word in content) or ("how" in said and sizes):
        # In "does it fit a 15 inch laptop" and "is the lining black", the size and color are another thing's.
        if "where" in said or not set(content) <= {"made", *own_names}:
            return QuestionTopic(aspects, is_open=True)
        return QuestionTopic(frozenset({"brand" if "who" in said else "material"}))
    if not aspects and "much of" in " ".join(said):
        return QuestionTopic(is_open=True)
    if not aspects and "much" in said:
        aspects = frozenset({"price"})
    elif not aspects and "who" in said:
        aspects = frozenset({"brand"})
    return QuestionTopic(aspects, colors, sizes)


def colors_in(text: str) -> frozenset[str]:
    return _SHADES.find(words(text))


def sizes_in(text: str) -> tuple[frozenset[str], list[str]]:
    """The canonical sizes, and the words that named them."""
    rest = _SIZE_WORD.findall(text)
    sizes, used = set(), []
    while rest:
        names = (" ".join(rest[:length]) for length in (4, 3, 2, 1))
        name, size = next(((name, size) for name in names if (size := canonical_size(name))), (rest[0], None))
        if size:
            sizes.add(size)
            used.append(name)
        del rest[: name.count(" ") + 1]
    return frozenset(sizes), used
