"""From what shoppers say to what listings say. The lists are read on first use."""

from collections.abc import Iterable
from functools import cache, lru_cache

from tools.language import word_lists
from tools.language.words import stem, words

LONGEST_PHRASE = 4
"""In words."""
_PLURALS_APART = word_lists.phrases("plurals-apart.txt")
_DETERMINERS = frozenset({"a", "an", "the", "my", "your", "his", "her", "their", "our", "me"})

_Index = dict[str, tuple[str, ...]]


@lru_cache(maxsize=20_000)
def synonyms(phrase: str) -> tuple[str, ...]:
    """Other names for the same thing: "jumpers" gives ("sweater", "pullover")."""
    return _look_up(phrase, _synonyms())


@lru_cache(maxsize=20_000)
def related(phrase: str) -> tuple[str, ...]:
    """Looser hints, one way, fit only for ranking: "stretchy" gives "spandex" among others."""
    return _look_up(phrase, _related())


def hyponyms(phrase: str) -> tuple[str, ...]:
    """Narrower kinds of a product: "bag" gives "tote" among others."""
    return _look_up(phrase, _hyponyms())


def hypernyms(phrase: str) -> tuple[str, ...]:
    return _look_up(phrase, _hypernyms())


def trade_words(name: str) -> tuple[str, ...]:
    """Where listings have these, the name's last word stands for all of it: a "pick" among guitars."""
    return _look_up(name, _short_names())


def is_the_usual_sort(name: str) -> bool:
    """Whether its first word goes without saying, as that of "wrist watch" does."""
    return _key(words(name)) in _usual_sorts()


def signs_of(phrase: str) -> tuple[str, ...]:
    """Words that show a product to have the thing, though it is not named: "bacon" for "pork"."""
    return _look_up(phrase, _signs())


def opposites_of(phrase: str) -> tuple[str, ...]:
    """Words that show a product to lack the thing: "hand wash only" for "machine washable"."""
    return _look_up(phrase, _opposites())


@lru_cache(maxsize=4096)
def rivals_of(word: str) -> frozenset[str]:
    """What a product is seldom called if it is called this: "rear" for "front"."""
    return frozenset(other for group in _rivals() if word in group for other in group) - {word}


def is_phrase_start(word: str) -> bool:
    """Whether a phrase with synonyms or hints may begin with this word."""
    return stem(word) in _first_stems() or bool(synonyms(word) or related(word))


def other_numbers(noun: str) -> list[str]:
    """What its singular may be if it ends as a plural does, and otherwise its plural."""
    if noun.endswith(("ss", "ch", "sh", "x")):
        return [noun + "es"]
    if noun.endswith(("sses", "ches", "shes", "xes")):
        return [noun[:-2], noun[:-1]]
    if noun.endswith("ies"):
        return [noun[:-1], noun[:-3] + "y"]
    if noun.endswith("s"):
        return [noun[:-1]]
    return [noun + "s", noun[:-1] + "ies"] if noun.endswith("y") else [noun + "s"]


def _look_up(phrase: str, index: _Index) -> tuple[str, ...]:
    key = _key(words(phrase))
    if key in index or " " in key or key in _PLURALS_APART or len(key) < 3:
        return index.get(key, ())
    return next(
        (index[form] for form in other_numbers(key) if form in index and form not in _PLURALS_APART), ()
    )


def _key(said: list[str]) -> str:
    """One key for "keeps the water out" and "keep water out".

    A word by itself is not stemmed, since the stemmer takes "rugged" for "rug" and "comforter" for "comfort".
    """
    if len(said) < 2:
        return "".join(said)
    inner = (word for word in said[1:-1] if word not in _DETERMINERS)
    return " ".join(map(stem, (said[0], *inner, said[-1])))


def _index(rules: Iterable[tuple[list[str], list[str]]]) -> _Index:
    index: _Index = {}
    for said, listed in rules:
        for name in said:
            key = _key(name.split())
            others = (other for other in listed if other != name)
            index[key] = tuple(dict.fromkeys((*index.get(key, ()), *others)))
    return index


@cache
def _synonyms() -> _Index:
    return _index((group, group) for group in word_lists.groups("synonyms/*.txt"))


@cache
def _related() -> _Index:
    return _index(word_lists.rules("related/*.txt"))


@cache
def _hyponyms() -> _Index:
    return _index(word_lists.rules("hyponyms.txt"))


@cache
def _hypernyms() -> _Index:
    return _index((narrower, broader) for broader, narrower in word_lists.rules("hyponyms.txt"))


@cache
def _rivals() -> list[list[str]]:
    return list(word_lists.groups("rivals.txt"))


@cache
def _short_names() -> _Index:
    return _index(word_lists.rules("short-names.txt"))


@cache
def _usual_sorts() -> frozenset[str]:
    return frozenset(_key(name.split()) for name in word_lists.phrases("usual-sorts.txt"))


@cache
def _signs() -> _Index:
    return _index(word_lists.rules("counts-as.txt"))


@cache
def _opposites() -> _Index:
    return _index(word_lists.rules("opposites.txt"))


@cache
def _first_stems() -> frozenset[str]:
    return frozenset(key.partition(" ")[0] for key in (*_synonyms(), *_related()) if " " in key)
