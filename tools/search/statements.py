"""A message as something to search for: spelling put right, filler out, and the shop's names for things."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import HEADLINE
from tools.catalog.vocabulary import Vocabulary
from tools.language import lexicon
from tools.language.numbers import numbers_in
from tools.language.words import tokens, words

_MOST_WORDS = 80
_CLAUSE_END = re.compile(r"[,.;:!?](?:\s|$)|\s{3,}| - ")
_NUMBER_AND_UNIT = re.compile(r"(\d+)([a-z]{1,6})")


class Term(NamedTuple):
    text: str
    names: tuple[str, ...]
    """Every way to write the same thing, this one first."""
    hints: tuple[str, ...]
    """What a listing may say instead."""


class Statement(NamedTuple):
    terms: tuple[Term, ...]
    pairs: tuple[str, ...]
    """Words that were said side by side, or with one word of filler between them."""
    gist: str
    """For the embedding model: without the filler at either end. It reads that in between as grammar."""


@lru_cache(maxsize=1024)
def statement_of(text: str, catalog: Catalog) -> Statement:
    sentence = _in_shop_words(with_digits(text).lower(), catalog)
    said = words(sentence)
    terms, telling = _terms(said, catalog.vocabulary)
    gist = said[telling[0] : telling[-1] + 1] if telling else []
    pairs = [pair for clause in _CLAUSE_END.split(sentence) for pair in _pairs(words(clause))]
    return Statement(tuple(dict.fromkeys(terms)), tuple(pairs), " ".join(gist))


def term_of(text: str, vocabulary: Vocabulary) -> Term:
    names = [text, *vocabulary.synonyms(text)]
    if measure := _NUMBER_AND_UNIT.fullmatch(text):
        names.append(" ".join(measure.groups()))
    return Term(text, tuple(names), lexicon.related(text))


def with_digits(text: str) -> str:
    """Listings write "5 pack" for "five in a pack". "One" is left, being mostly a pronoun."""
    for number in reversed(numbers_in(text)):
        if number.value != 1 and text[number.start].isalpha():
            text = f"{text[: number.start]}{number.value:g}{text[number.end :]}"
    return text


def _in_shop_words(text: str, catalog: Catalog) -> str:
    """Corrects slips, and calls each kind of product what the shop does, so "tee" and "tshirt" rank alike."""
    vocabulary, found = catalog.vocabulary, tokens(text)[:_MOST_WORDS]
    said = [vocabulary.correct(token.word) for token in found]
    pieces, place, end = [], 0, 0
    while place < len(found):
        name = next(
            (name for name in _phrases_at(said, place, vocabulary) if vocabulary.synonyms(name)), said[place]
        )
        last = place + name.count(" ")
        pieces += [text[end : found[place].start], _usual_name(name, catalog)]
        place, end = last + 1, found[last].end
    return "".join(pieces)


def _usual_name(name: str, catalog: Catalog) -> str:
    others = catalog.vocabulary.synonyms(name)
    usual = next(iter(_by_use((name, *others), catalog)), name) if others else name
    head = catalog.vocabulary.entry(usual.rpartition(" ")[2])
    return usual if 2 * head.kinds > head.titles else name


def _terms(said: list[str], vocabulary: Vocabulary) -> tuple[list[Term], list[int]]:
    """The terms, and the places of the words that are part of one."""
    terms, telling, covered_until = [], [], 0
    for place, word in enumerate(said):
        known = (
            name
            for name in _phrases_at(said, place, vocabulary)
            if vocabulary.synonyms(name) or lexicon.related(name)
        )
        if (name := next(known, None)) and place + len(name.split()) > covered_until:
            terms.append(term_of(name, vocabulary))
            covered_until = place + len(name.split())
        if word not in lexicon.FILLER:
            terms.append(term_of(word, vocabulary))
        if word not in lexicon.FILLER or place < covered_until:
            telling.append(place)
        if word.isdigit() and place + 1 < len(said):
            units = (said[place + 1], *vocabulary.synonyms(said[place + 1]))
            if joined := [word + unit for unit in units if unit.isalpha() and vocabulary.count(word + unit)]:
                terms.append(term_of(joined[0], vocabulary))
    return terms, telling


def _pairs(clause: list[str]) -> list[str]:
    places = [place for place, word in enumerate(clause) if word not in lexicon.FILLER]
    return [" ".join(clause[one : other + 1]) for one, other in pairwise(places) if other - one <= 2]


def _phrases_at(said: list[str], place: int, vocabulary: Vocabulary) -> Iterator[str]:
    """The phrases of two words or more that start here, longest first."""
    if not lexicon.is_phrase_start(said[place]) and not vocabulary.has_own_synonyms:
        return iter(())
    ends = range(min(place + lexicon.LONGEST_PHRASE, len(said)), place + 1, -1)
    return (" ".join(said[place:end]) for end in ends)


def _by_use(names: Sequence[str], catalog: Catalog) -> list[str]:
    """Those that this shop's titles use, commonest first."""
    uses = {name: len(catalog.fulltext.holding(name, HEADLINE)) for name in sorted(names)}
    return sorted(filter(uses.get, uses), key=uses.__getitem__, reverse=True)
