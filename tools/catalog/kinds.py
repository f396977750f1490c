"""What kind of thing a product is: the head noun of its title, or else of its category."""

import re
from functools import lru_cache

from tools.catalog.naming import name_of, without_brand
from tools.catalog.product import Product
from tools.language import word_lists
from tools.language.lexicon import COLORS, DEPARTMENT_WORDS, FILLER, MATERIALS, SHADES
from tools.language.thesaurus import other_numbers
from tools.language.words import fold, words

_LISTED = word_lists.phrases("kinds.txt")
_NOUNS = _LISTED.union(*(other_numbers(noun) for noun in _LISTED if noun.endswith("ss") or noun[-1] != "s"))
_NOT_KINDS = word_lists.phrases("not-kinds.txt")
_NEVER_HEADS = word_lists.phrases("never-kinds.txt").union(FILLER, COLORS, DEPARTMENT_WORDS) - _NOUNS
# These are the product in "Iced Coffee", and only describe it in "Boots Coffee".
_DOUBTFUL_HEADS = word_lists.phrases("not-devices.txt").union(SHADES, MATERIALS) - _NOUNS
# A hyphen ends a clause only beside a space. One leading class keeps the search fast.
_CLAUSE_END = re.compile(r"[-,(\[|:;–—](?:(?<!-)|(?<= -)|(?= ))")
# What follows these is another thing: a case for a phone is no phone.
_LINKS = frozenset({"for", "with", "w", "compatible", "fits", "by", "featuring", "includes"})
_LATER_CLAUSES_READ = 3
_TYPE = re.compile(r"(?:(?:product|item|article) ?)?type(?: name)?", re.IGNORECASE)
_EXTRAS = frozenset({"accessories", "parts", "spares"})
_CONJUNCTION = re.compile(r"[,&/]|\band\b")


def kind_of_product(product: Product) -> str | None:
    name = without_brand(fold(name_of(product)), fold(product.brand or ""))
    types = (
        ()
        if product.categories
        else (value for label, value in product.details.items() if _TYPE.fullmatch(label))
    )
    return kind_of(name, tuple(product.categories or types))


def kind_of(title: str, categories: tuple[str, ...]) -> str | None:
    """One word, as the listing spells it. `title` is folded and without its brand."""
    shelf_words, shelf_kind = _shelf(categories)
    if title.startswith("for ") and shelf_kind:
        return shelf_kind
    opening, *rest = _CLAUSE_END.split(title, 1)
    opening_words = _own_words(opening)
    head = _known_head(opening_words, shelf_words)
    if rest and head not in shelf_words:
        head = _later_head(rest[0], shelf_words, head)
    return head or shelf_kind or next(filter(may_be_head, reversed(opening_words)), None)


def is_product_noun(word: str) -> bool:
    """Whether English uses the word for a kind of product, sold here or not."""
    return word in _NOUNS


@lru_cache(maxsize=4096)
def category_nouns(path: tuple[str, ...]) -> list[tuple[list[str], bool]]:
    """The nouns of each category on a path, and whether it is the narrowest."""
    levels: list[tuple[list[str], bool]] = []
    for depth, category in enumerate(path, 1):
        nouns = [part[-1] for part in map(_own_words, _CONJUNCTION.split(category)) if part]
        if nouns and _EXTRAS.issuperset(nouns):  # What is under "Cameras > Accessories" is no camera.
            levels = []
        if len(nouns) == 1 or depth > 1 or len(path) == 1:
            levels.append((nouns, depth == len(path)))
    return levels


def is_titled(title: str, noun: str, fellows: list[str]) -> bool:
    """Whether the title calls the product so. A "coat jacket" is a coat; a "camera case" is no camera."""
    own = _own_words(title)
    singulars = [word.removesuffix("s") for word in own]
    alike = {fellow.removesuffix("s") for fellow in fellows}
    return any(
        word == noun.removesuffix("s") and (following not in _NOUNS or following.removesuffix("s") in alike)
        for word, following in zip(singulars, [*own[1:], ""], strict=False)
    )


def _later_head(text: str, shelf_words: frozenset[str], head: str | None) -> str | None:
    """A later clause overrules the first only with the category behind it: "Take a Stand - Hoodie"."""
    if head and shelf_words.isdisjoint(words(text)):
        return head
    for clause in _CLAUSE_END.split(text)[:_LATER_CLAUSES_READ]:
        later = _known_head(_own_words(clause), shelf_words)
        if later in shelf_words:
            return later
        head = head or later
    return head


def _own_words(clause: str) -> list[str]:
    found = words(clause)
    links = _LINKS.intersection(found)
    return found[: min(map(found.index, links))] if links else found


def _known_head(clause: list[str], shelf_words: frozenset[str]) -> str | None:
    for place in range(len(clause) - 1, -1, -1):
        word = clause[place]
        if word not in _NOUNS and word not in shelf_words:
            continue
        before = clause[place - 1] if place else ""
        after = clause[place + 1] if place + 1 < len(clause) else ""
        if f"{before} {word}" in _NOT_KINDS or f"{word} {after}" in _NOT_KINDS:
            continue
        return after if word not in shelf_words and place + 2 == len(clause) and _is_device(after) else word
    return None


def _is_device(word: str) -> bool:
    """No list has them all: a mug warmer, a cable tester."""
    return word.endswith(("er", "ers", "or", "ors")) and may_be_head(word)


def may_be_head(word: str, before: str = "") -> bool:
    """`before` is the word before it, where a doubtful one is to be allowed."""
    if word in _DOUBTFUL_HEADS and (not before or before in _NOUNS):
        return False
    if word.endswith("ed") and word not in _NOUNS and len(word) > 4 and not word.endswith("eed"):
        return False
    return (len(word) > 2 or word in _NOUNS) and word.isalpha() and word not in _NEVER_HEADS


@lru_cache(maxsize=8192)
def _shelf(categories: tuple[str, ...]) -> tuple[frozenset[str], str | None]:
    """The nouns of the narrowest category that names things ("Dresses", not "Casual"), and the chief one."""
    for category in reversed(categories):
        parts = (_own_words(part) for part in re.split(r"[,&/]| and ", category))
        heads = [part[-1] for part in parts if part and may_be_head(part[-1])]
        nouns = [head for head in heads if head in _NOUNS or head.endswith("s")]
        if nouns:
            named = [noun for noun in nouns if noun != "accessories"]
            return frozenset(named).union(*map(other_numbers, named)), nouns[0]
    narrowest = words(categories[-1]) if categories else []
    return frozenset(), next(filter(may_be_head, reversed(narrowest)), None)
