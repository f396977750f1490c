"""Finding the sentences of a listing that speak of something."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tools.catalog.product import Product, Variant
from tools.language import tables
from tools.language.lexicon import FILLER, LONGEST_PHRASE, related, synonyms
from tools.language.words import stem, tokens, words

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])|\n")
_DENIALS = frozenset(
    {"not", "no", "non", "never", "without", "cannot", "isn", "aren", "doesn", "don", "avoid"}
)
_DENIAL_REACH = 5
_CONTEXT = 110
_MOST_QUOTES = 2
# Without these, "where is it made" and "where are they made" are one phrase.
_GRAMMAR = frozenset({"is", "are", "was", "do", "does", "will", "s", "it", "they", "this", "that", "the"})


class Quotes(NamedTuple):
    passages: list[str]
    direct: bool
    """False when they only come near: a part of what was asked, or something like it."""


class _Term(NamedTuple):
    """One thing asked about. Each name is a run of stems."""

    names: list[list[str]]
    hints: list[list[str]]


class _Match(NamedTuple):
    named: int
    hinted: int
    denied: bool
    text: str


def quotes_about(question: str, product: Product) -> Quotes:
    terms = _terms(question)
    matches = [match for passage in passages_of(product) if (match := _match(passage, terms))]
    if not matches:
        return Quotes([], direct=False)
    # A denial comes first, lest a title's "waterproof" hide a bullet's "the zip is not waterproof".
    matches.sort(key=lambda match: (-match.named, not match.denied, -match.hinted))
    best = matches[0]
    # The title is on the screen already, so it is quoted only when it is the best there is.
    others = (match.text for match in matches if match.named == best.named and match.text != product.title)
    texts = dict.fromkeys((best.text, *others))
    return Quotes(list(texts)[:_MOST_QUOTES], direct=best.named == len(terms))


def passages_of(product: Product) -> Iterator[str]:
    """The likeliest to be exact come first."""
    yield from (f"{name}: {value}" for name, value in product.details.items() if not is_bookkeeping(name))
    yield from sentences_of(product)
    yield from (f"{name}: {', '.join(values)}" for name, values in options_of(product.variants).items())
    yield product.title


def sentences_of(product: Product) -> Iterator[str]:
    for text in (*product.bullets, product.description):
        yield from filter(None, (sentence.strip().rstrip(".") for sentence in _SENTENCE_END.split(text)))


def options_of(variants: list[Variant]) -> dict[str, list[str]]:
    options: dict[str, dict[str, None]] = {}
    for variant in variants:
        for name, value in variant.options.items():
            options.setdefault(name, {})[value] = None
    return {name: list(values) for name, values in options.items()}


def is_bookkeeping(detail_name: str) -> bool:
    """Such details tell a shopper nothing about the product."""
    return not {"rank", "asin", "date", "discontinued", "tags", "gtin", "upc", "barcode"}.isdisjoint(
        words(detail_name)
    )


def excerpt(passage: str, start: int = 0, end: int = 0) -> str:
    """Whole words, with enough on each side of the span to keep a "not" with what it denies."""
    if len(passage) <= 2 * _CONTEXT:
        return passage
    left = passage.find(" ", start - _CONTEXT, start) + 1 if start > _CONTEXT else 0
    left = left or max(start - _CONTEXT, 0)
    reach = max(end + _CONTEXT, left + 2 * _CONTEXT)
    right = len(passage) if reach >= len(passage) else max(passage.rfind(" ", end, reach), end) or reach
    return "…" * (left > 0) + passage[left:right] + "…" * (right < len(passage))


def _terms(question: str) -> list[_Term]:
    """The longest phrases that have other names, and the remaining words that are not filler."""
    rest = [word for word in words(question) if word not in _GRAMMAR]
    terms = []
    while rest:
        phrases = (" ".join(rest[:length]) for length in range(LONGEST_PHRASE, 1, -1))
        said = next((text for text in phrases if _other_names(text) or related(text)), rest[0])
        del rest[: said.count(" ") + 1]
        if said not in FILLER:
            terms.append(
                _Term([_stems(name) for name in (said, *_other_names(said))], [*map(_stems, related(said))])
            )
    return terms


def _other_names(said: str) -> list[str]:
    return [*synonyms(said), *_answering_words().get(" ".join(_stems(said)), [])]


@cache
def _answering_words() -> dict[str, list[str]]:
    rules = tables.rules("question-words.txt")
    return {" ".join(_stems(said)): answers for asked, answers in rules for said in asked}


def _stems(text: str) -> list[str]:
    return [stem(word) for word in words(text)]


def _match(passage: str, terms: list[_Term]) -> _Match | None:
    found = tokens(passage)
    stems = [stem(token.word) for token in found]
    named = [place for term in terms if (place := _place(term.names, stems)) is not None]
    hinted = [place for term in terms if (place := _place(term.hints, stems)) is not None]
    if not named and not hinted:
        return None
    first = (named or hinted)[0]
    denied = any(token.word in _DENIALS for token in found[max(first - _DENIAL_REACH, 0) : first])
    return _Match(len(named), len(hinted), denied, excerpt(passage, found[first].start, found[first].end))


def _place(names: list[list[str]], stems: list[str]) -> int | None:
    places = (
        at
        for name in names
        if name[0] in stems
        for at in range(len(stems))
        if stems[at : at + len(name)] == name
    )
    return next(places, None)
