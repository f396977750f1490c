"""A message as something to search for: spelling put right, filler out, and the shop's names for things."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tools.catalog.vocabulary import Vocabulary
from tools.language import lexicon
from tools.language.numbers import numbers_in
from tools.language.words import words

_MOST_WORDS = 80
_MOST_SHOP_NAMES = 2
_CLAUSE_END = re.compile(r"[,.;:!?](?:\s|$)|\s{3,}| - ")
_NUMBER_AND_UNIT = re.compile(r"(\d+)([a-z]{1,6})")


class Term(NamedTuple):
    text: str
    names: tuple[str, ...]
    """Every way to write the same thing, this one included."""
    hints: tuple[str, ...]
    """What a listing may say instead."""


class Statement(NamedTuple):
    terms: tuple[Term, ...]
    pairs: tuple[str, ...]
    """Words that were said side by side."""
    sentence: str
    """As it was said, with the spelling put right."""
    gist: str
    """Without filler, and with the words that this shop's titles use for the same things."""


@lru_cache(maxsize=2048)
def statement_of(text: str, vocabulary: Vocabulary) -> Statement:
    clauses = [
        [vocabulary.correct(word) for word in words(clause)[:_MOST_WORDS]]
        for clause in _CLAUSE_END.split(_with_digits(text))
    ]
    said = [word for clause in clauses for word in clause][:_MOST_WORDS]
    terms, gist = _terms(said, vocabulary)
    gist += [name for term in terms for name in _shop_names(term, vocabulary)]
    pairs = [
        " ".join(pair) for clause in clauses for pair in pairwise(clause) if lexicon.FILLER.isdisjoint(pair)
    ]
    return Statement(tuple(dict.fromkeys(terms)), tuple(pairs), _corrected(text, vocabulary), " ".join(gist))


def term_of(text: str, vocabulary: Vocabulary) -> Term:
    names = [text, *vocabulary.synonyms(text)]
    if measure := _NUMBER_AND_UNIT.fullmatch(text):
        names.append(" ".join(measure.groups()))
    return Term(text, tuple(names), lexicon.related(text))


def _terms(said: list[str], vocabulary: Vocabulary) -> tuple[list[Term], list[str]]:
    terms, gist, covered_until = [], [], 0
    for place, word in enumerate(said):
        known = _longest_known_phrase(said[place : place + lexicon.LONGEST_PHRASE], vocabulary)
        if known and place + len(known.split()) > covered_until:
            terms.append(term_of(known, vocabulary))
            covered_until = place + len(known.split())
        if word not in lexicon.FILLER:
            terms.append(term_of(word, vocabulary))
        if word not in lexicon.FILLER or place < covered_until:
            gist.append(word)
        if word.isdigit() and place + 1 < len(said):
            units = (said[place + 1], *vocabulary.synonyms(said[place + 1]))
            if joined := [word + unit for unit in units if unit.isalpha() and vocabulary.count(word + unit)]:
                terms.append(term_of(joined[0], vocabulary))
    return terms, gist


def _shop_names(term: Term, vocabulary: Vocabulary) -> list[str]:
    counts = {name: min(map(vocabulary.title_count, name.split())) for name in term.names[1:] + term.hints}
    return sorted(filter(counts.get, counts), key=counts.__getitem__, reverse=True)[:_MOST_SHOP_NAMES]


def _longest_known_phrase(ahead: list[str], vocabulary: Vocabulary) -> str | None:
    for length in range(len(ahead), 1, -1):
        text = " ".join(ahead[:length])
        if vocabulary.synonyms(text) or lexicon.related(text):
            return text
    return None


def _with_digits(text: str) -> str:
    """Listings write "5 pack" for "five in a pack". "One" is left, being mostly a pronoun."""
    for number in reversed(numbers_in(text)):
        if number.value != 1 and text[number.start].isalpha():
            text = f"{text[: number.start]}{number.value:g}{text[number.end :]}"
    return text


def _corrected(text: str, vocabulary: Vocabulary) -> str:
    tidy = " ".join(text.lower().split()[:_MOST_WORDS]).encode(errors="ignore").decode()
    return re.sub(r"[a-z]+(?![\w'’])", lambda found: vocabulary.correct(found[0]), tidy)
