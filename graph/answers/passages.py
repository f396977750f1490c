"""Finding the passage of a listing that answers a question, by its words and by its meaning."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from graph.answers.measured import could_answer, dimensions_asked
from tools import thresholds
from tools.attributes.choices import options_of
from tools.catalog.naming import name_of
from tools.catalog.product import Product
from tools.language import word_lists
from tools.language.lexicon import FILLER, LONGEST_PHRASE, related, synonyms
from tools.language.words import stem, tokens, words
from tools.meaning.meaning import Meaning

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])|(?<=[a-z]{2}[.!])(?=[A-Z][a-z])|\n|\s{3,}")
_LOST_BREAK = re.compile(r"(?<=\W[a-z]{2})(?=[A-Z][a-z])|(?<=[a-z]{4})(?=[A-Z][a-z]+[ :-])")
_FEWEST_RUN_TOGETHER = 4
_DENIALS = frozenset(
    {"not", "no", "non", "never", "without", "cannot", "isn", "aren", "doesn", "don", "avoid"}
)
_DENIAL_REACH = 5
_CONTEXT = 110
_MOST_PASSAGES = 300
MOST_ENCODED = 60
"""Passages, for one question. Each takes about two milliseconds."""
_MOST_OF_THE_WORDS = 0.55
_ABOUT_THE_PRODUCT = 0.16
"""A question that describes the product is near to all its passages, so the bar rises."""
_RIGHT_DIMENSION = 0.2
"""Asked for a measure, only passages with such a measure are tried, so the bar falls."""
_SECOND_BEST = 0.2
_HINT_WORTH = 0.6
# Without these, "where is it made" and "where are they made" are one phrase.
_GRAMMAR = frozenset(
    {"is", "are", "was", "do", "does", "will", "can", "s", "it", "they", "this", "that", "the"}
)


class Passage(NamedTuple):
    text: str
    score: float
    """Above zero, it answers the question."""
    is_denial: bool = False


class _Term(NamedTuple):
    """One thing asked about. Each name is a run of stems."""

    names: list[list[str]]
    hints: list[list[str]]


def best_passage(
    question: str,
    product: Product,
    meaning: Meaning | None,
    own_names: frozenset[str],
    most_encoded: int = MOST_ENCODED,
) -> Passage | None:
    """`own_names` only point at the product, as "jacket" does in "is the jacket lined"."""
    name, terms = name_of(product), _terms(question, own_names)
    # A passage that only repeats the product's name answers nothing.
    terms = [term for term in terms if not set(term.names[0]) <= set(_stems(name))] or terms
    dimensions = dimensions_asked(question)
    # A heading only announces what follows.
    statements = (text for text in passages_of(product) if not text.endswith((":", "?")))
    passages = list(dict.fromkeys(statements))[:_MOST_PASSAGES]
    matched = [_matched(text, terms) for text in passages if could_answer(question, dimensions, text)]
    # A denial comes first, lest a title's "waterproof" hide a bullet's "the zip is not waterproof".
    matched.sort(key=lambda each: (-each.score, not each.is_denial))
    if meaning is None:
        scored = [each._replace(score=each.score - _MOST_OF_THE_WORDS) for each in matched[:1]]
    else:
        vector = meaning.encoder.vector
        asked = vector(question)
        bar = thresholds.ANSWERS_FROM + _ABOUT_THE_PRODUCT * float(vector(name) @ asked)
        is_the_only_one = len(matched) == len(dimensions) == 1
        bar -= _RIGHT_DIMENSION * (bool(dimensions) + is_the_only_one)
        scored = [
            each._replace(score=float(vector(each.text) @ asked) + _bonus(each, terms) - bar)
            for each in matched[:most_encoded]
            if each.text != name or (each.score == 1 and "how" not in words(question)) or dimensions
        ]

    def worth(passage: Passage) -> float:
        is_of_the_parcel = "package" in words(passage.text.partition(":")[0]) and "package" not in question
        return passage.score - _SECOND_BEST * (passage.text == name or is_of_the_parcel)

    best = max(scored, key=worth, default=None)
    return best if best and best.score > 0 else None


def nearest_passage(requirement: str, product: Product, meaning: Meaning | None) -> str:
    """The one that comes nearest to bearing the requirement out, however far that is."""
    terms, passages = _terms(requirement, frozenset()), list(passages_of(product))[:_MOST_PASSAGES]
    matched = sorted((_matched(text, terms) for text in passages), key=lambda each: -each.score)
    if meaning is None:
        return matched[0].text
    vector, tried = meaning.encoder.vector, matched[: MOST_ENCODED // 3]
    return max(tried, key=lambda each: vector(each.text) @ vector(requirement) + _bonus(each, terms)).text


def _bonus(passage: Passage, terms: list[_Term]) -> float:
    """What the question's own words add to a passage's cosine. `passage.score` is its share of them."""
    if not passage.score:  # One named feature is not answered by a passage on the same general subject.
        return -0.1 * (len(terms) == 1)
    share = passage.score
    is_its_column = len(terms) == 1 and _stems(passage.text.partition(": ")[0]) in terms[0].names
    by_words = 0.11 * share + 0.05 * min(share * len(terms), 3) + 0.2 * (share == 1)
    return by_words + 0.1 * passage.is_denial + 0.2 * (is_its_column and ": " in passage.text)


def passages_of(product: Product) -> Iterator[str]:
    """The likeliest to be exact come first."""
    yield from (f"{name}: {value}" for name, value in product.details.items() if not is_bookkeeping(name))
    yield from sentences_of(product)
    yield from (f"{name}: {', '.join(values)}" for name, values in options_of(product.variants).items())
    yield from (f"Tag: {tag.strip()}" for tag in product.details.get("Tags", "").split(",") if tag.strip())
    yield name_of(product)


def sentences_of(product: Product) -> Iterator[str]:
    for text in (*product.bullets, product.description):
        sentences = (part for sentence in _SENTENCE_END.split(text) for part in _lines_in(sentence))
        yield from filter(None, (sentence.strip().rstrip(".") for sentence in sentences))


def _lines_in(sentence: str) -> list[str]:
    """An export that strips a list's markup runs its items together: "Padded backZip closure"."""
    lines = _LOST_BREAK.split(sentence)
    return lines if len(lines) >= _FEWEST_RUN_TOGETHER else [sentence]


def is_bookkeeping(detail_name: str) -> bool:
    """Such details tell a shopper nothing about the product."""
    return detail_name == "Also in" or not {
        "rank",
        "asin",
        "date",
        "discontinued",
        "tags",
        "gtin",
        "upc",
        "barcode",
    }.isdisjoint(words(detail_name))


def excerpt(passage: str, start: int = 0, end: int = 0) -> str:
    """Whole words, with enough on each side of the span to keep a "not" with what it denies."""
    if len(passage) <= 2 * _CONTEXT:
        return passage
    left = passage.find(" ", start - _CONTEXT, start) + 1 if start > _CONTEXT else 0
    left = left or max(start - _CONTEXT, 0)
    reach = max(end + _CONTEXT, left + 2 * _CONTEXT)
    right = len(passage) if reach >= len(passage) else max(passage.rfind(" ", end, reach), end) or reach
    return "…" * (left > 0) + passage[left:right] + "…" * (right < len(passage))


def _terms(question: str, own_names: frozenset[str]) -> list[_Term]:
    """The longest phrases that have other names, and the remaining words that are not filler."""
    rest = [word for word in words(question) if word not in _GRAMMAR]
    terms = []
    while rest:
        phrases = (" ".join(rest[:length]) for length in range(LONGEST_PHRASE, 1, -1))
        said = next((text for text in phrases if _other_names(text) or related(text)), rest[0])
        del rest[: said.count(" ") + 1]
        if said not in FILLER and said not in own_names and said not in _asking_words():
            terms.append(
                _Term([_stems(name) for name in (said, *_other_names(said))], [*map(_stems, related(said))])
            )
    return terms


def _other_names(said: str) -> list[str]:
    return [*synonyms(said), *_answering_words().get(" ".join(_stems(said)), [])]


@cache
def _asking_words() -> frozenset[str]:
    return word_lists.phrases("asking-words.txt")


@cache
def _answering_words() -> dict[str, list[str]]:
    rules = word_lists.rules("question-words.txt")
    return {" ".join(_stems(said)): answers for asked, answers in rules for said in asked}


def _stems(text: str) -> list[str]:
    return [stem(word) for word in words(text)]


def _matched(passage: str, terms: list[_Term]) -> Passage:
    """Its score is the share of the terms that the passage has."""
    found = tokens(passage)
    stems = [stem(token.word) for token in found]
    places = [(_place(term.names, stems), _place(term.hints, stems)) for term in terms]
    share = sum(
        1 if named is not None else _HINT_WORTH * (hinted is not None) for named, hinted in places
    ) / max(len(terms), 1)
    first = next((place for pair in zip(*places, strict=True) for place in pair if place is not None), None)
    if first is None:
        return Passage(excerpt(passage), 0.0)
    is_denial = any(token.word in _DENIALS for token in found[max(first - _DENIAL_REACH, 0) : first])
    return Passage(excerpt(passage, found[first].start, found[first].end), share, is_denial)


def _place(names: list[list[str]], stems: list[str]) -> int | None:
    places = (
        at
        for name in names
        if name and name[0] in stems
        for at in range(len(stems))
        if stems[at : at + len(name)] == name
    )
    return next(places, None)
