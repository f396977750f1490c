"""The ways to put a shopper's name for a kind of thing."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tools.arrays import NO_PRODUCTS, Numbers, contains, union
from tools.attributes.roles import Role
from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import HEADLINE
from tools.catalog.kinds import is_product_noun
from tools.language.dictionary import is_english
from tools.language.lexicon import FILLER, LONGEST_PHRASE, opens_with_filler, related
from tools.language.thesaurus import hypernyms, trade_words
from tools.language.words import singular, words

_LETTERS_OR_DIGITS = re.compile(r"[a-z]+|\d+")
_PACKINGS = ("set", "kit", "pack")
_WORKS = ("book", "novel", "film", "movie", "album", "lp", "cd", "dvd")
_MOST_WORDINGS = 12
_LONGEST_NAME = 8
"""Words. Each costs several searches, so of a longer name only the end is tested."""
_SHORTEST_ENDING = 4
_MOSTLY = 0.5
_A_MAIN_LINE = 0.1
"""The share of a shop's products."""


class Wording(NamedTuple):
    """One way to put the shopper's name for the thing: "bedside table" is also "nightstand"."""

    modifiers: tuple[str, ...]
    head: str
    is_loose: bool = False
    """It is only a related thing, as sneakers are to shoes."""
    is_own: bool = False

    @property
    def text(self) -> str:
        return " ".join([*self.modifiers, self.head])


def wordings_of(catalog: Catalog, name: str) -> list[Wording]:
    """The shopper's own comes first."""
    if not (written := words(name)[-_LONGEST_NAME:]):
        return []
    own = _wording(written)._replace(is_own=True)
    synonyms = list(_synonyms(catalog, written))
    # A fixie is a fixed gear bike, and so a fixed gear bicycle.
    onward = (
        each._replace(head=other)
        for each in synonyms
        if each.modifiers and each.head != own.head
        for other in catalog.vocabulary.synonyms(each.head)
        if " " not in other
    )
    # A shop that has "downlights" does not mean them by a mere "light".
    full_names = [own] if not own.modifiers and len(called(catalog, own.head)) else [own, *synonyms]
    others = (
        *(short for each in full_names for short in _shortened(catalog, each)),
        *synonyms,
        *_as_titled(catalog, own),
        *_by_genre(catalog, own),
        *_relations(catalog, written, own),
        *_respellings(catalog, own),
        *onward,
    )
    used = (each for each in others if each.text != own.text and catalog.vocabulary.count(each.head))
    return [own, *dict.fromkeys(used)][:_MOST_WORDINGS]


def _wording(said: list[str], *, is_loose: bool = False) -> Wording:
    """A chess set is chess, in a set."""
    # A lone letter is part of the name, and so is the first word of a term: "vitamin d", "essential oil".
    kept = {"t", "d", *(pair[0] for pair in pairwise(said) if opens_with_filler(*pair))}
    named = [word for word in said if word not in FILLER or word in kept] or said
    nouns = [
        place
        for place, word in enumerate(named)
        if word.isalpha() and len(word) > 1 and singular(word) not in _PACKINGS
    ]
    head = max(nouns, default=len(named) - 1)
    return Wording((*named[:head], *named[head + 1 :]), named[head], is_loose)


def _endings(written: list[str]) -> Iterator[tuple[list[str], str]]:
    """The longest first, each with the words before it."""
    cuts = range(max(len(written) - LONGEST_PHRASE, 0), len(written))
    return ((written[:cut], " ".join(written[cut:])) for cut in cuts)


def _synonyms(catalog: Catalog, written: list[str]) -> Iterator[Wording]:
    for before, ending in _endings(written):
        synonyms = catalog.vocabulary.synonyms(ending)
        others = filter(None, (*synonyms, *catalog.vocabulary.compounds(ending)))
        # A "usb drive" is a flash drive only where "usb" has not been said of it already.
        yield from (_wording(before + said) for said in map(str.split, others) if said[0] not in before)
        if synonyms:  # A dressing gown is a robe, and no kind of gown.
            return


def _shortened(catalog: Catalog, wording: Wording) -> Iterator[Wording]:
    """As the trade has it, unless the shop tells such things apart by the full name."""
    if not wording.modifiers or not (signs := trade_words(name := f"{wording.modifiers[-1]} {wording.head}")):
        return
    called_so = called(catalog, wording.head)
    if len(called_so) and not len(catalog.fulltext.holding(name, HEADLINE)):
        is_of_the_trade = contains(catalog.fulltext.holding_any(signs), called_so)
        if is_of_the_trade.mean() >= _MOSTLY:
            yield Wording(wording.modifiers[:-1], wording.head)


def _as_titled(catalog: Catalog, own: Wording) -> Iterator[Wording]:
    """Names that differ in one word, where the shop has the pair: "fixed gear bicycle", "yoga mat"."""
    if not own.modifiers:
        return
    vocabulary, last = catalog.vocabulary, own.modifiers[-1]

    def is_titled(modifier: str, head: str) -> bool:
        return len(catalog.fulltext.holding(f"{modifier} {head}", HEADLINE)) > 0

    heads = [other for other in vocabulary.synonyms(own.head) if " " not in other]
    if not is_titled(last, own.head):
        heads += vocabulary.sound_alikes(own.head)
        misspelt = (other for other in vocabulary.sound_alikes(last) if is_titled(other, own.head))
        yield from (Wording((*own.modifiers[:-1], other), own.head) for other in misspelt)
    yield from (Wording(own.modifiers, other) for other in heads if is_titled(last, other))


def _by_genre(catalog: Catalog, own: Wording) -> Iterator[Wording]:
    """A work's title does not say what it is, and a bookshop shelves its fantasy books under "Fantasy"."""
    if singular(own.head) in _WORKS and own.modifiers:
        roles = catalog.attributes.roles(singular(own.modifiers[-1]))
        if Role.SHELF in roles or Role.SHARED_SHELF in roles:
            yield Wording(own.modifiers[:-1], own.modifiers[-1])
            yield from (
                own._replace(head=work, is_own=False) for work in hypernyms(own.head) if work in _WORKS
            )


def _relations(catalog: Catalog, written: list[str], own: Wording) -> Iterator[Wording]:
    """A commoner thing is the broader one: a necklace is a choker only if it says so."""
    for before, ending in _endings(written):
        for other in related(ending):
            loose = _wording(before + other.split(), is_loose=True)
            if not is_product_noun(loose.head) and not len(called(catalog, loose.head)):
                continue  # "Light" hints at "lightweight", which is no lamp.
            is_broader = len(called(catalog, loose.head)) > len(called(catalog, own.head))
            yield _wording([*written, loose.head]) if is_broader and loose.head != own.head else loose
        if related(ending) or catalog.vocabulary.synonyms(ending):
            return


def _respellings(catalog: Catalog, own: Wording) -> Iterator[Wording]:
    vocabulary, head = catalog.vocabulary, own.head
    if not is_product_noun(head) and not vocabulary.synonyms(head):
        slips = (other for other in vocabulary.look_alikes(head)[:2] if len(called(catalog, other)))
        yield from (Wording(own.modifiers, other) for other in slips)
    if own.modifiers and singular(own.modifiers[-1]) == "pack":  # Listings leave it out.
        yield Wording(own.modifiers[:-1], head)
    if singular(head) == head and head.endswith("ts") and len(called(catalog, head[:-1])):
        yield Wording(own.modifiers, head[:-1])  # The trade sells "a short" and "a tight".
    if len(parts := _LETTERS_OR_DIGITS.findall(head)) > 1 and not vocabulary.count(head):
        yield _wording([*own.modifiers, *parts])  # The listing has "AB-60".
    if len(head) >= _SHORTEST_ENDING and not len(called(catalog, head)) and not vocabulary.synonyms(own.text):
        longer = vocabulary.ending_in(singular(head))  # A snowboard is a board.
        yield from (
            Wording(own.modifiers, other, is_loose=len(called(catalog, other)) < _A_MAIN_LINE * catalog.size)
            for other in longer
            if is_english(other[: -len(head)])
        )


def called(catalog: Catalog, head: str) -> Numbers:
    """The products whose name or narrowest category ends in this noun."""
    roles = catalog.attributes.roles(singular(head))
    return union(*(roles.get(role, NO_PRODUCTS) for role in (Role.HEAD, Role.SHELF, Role.SHARED_SHELF)))
