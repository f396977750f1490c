"""Which passage of a listing answers a question, if any does. `make train` fits the weights."""

import math
import re
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple, SupportsFloat

import numpy as np
from pydantic import BaseModel

from graph.answers.measured import could_answer, dimensions_asked
from graph.answers.passages import passages_of
from graph.answers.question_terms import Passage, Term, matched, stems_of, terms_of
from tools import thresholds
from tools.arrays import Scores, apart_from, sigmoid, unit
from tools.catalog.naming import name_of
from tools.catalog.product import Product
from tools.language.words import words
from tools.meaning.encoder import Encoder
from tools.meaning.meaning import Meaning
from tools.meaning.tagger import windows_of

PASSAGE_WEIGHTS = Path(__file__).with_name("passage-ranker.json")

MOST_ENCODED = 60
"""Passages, for one question. Each takes about two milliseconds."""
_MOST_PASSAGES = 300
_ENOUGH_TERMS = 3
_MOST_OF_THE_WORDS = 0.55
_WORTH_OF_THE_WORDS = 0.4
"""Beside a cosine."""
_OPEN_QUESTION = re.compile(r"(?:what|whats|how|where|which|why|who)\b")
_CLOSED_QUESTION = re.compile(r"(?:is|are|does|do|can|will|would|has)\b")
_ASKS_WHAT_IT_FITS = re.compile(r"\b(?:fits?|works? (?:with|on|in|for)|compatible)\b")
_SAYS_WHAT_IT_FITS = re.compile(r"\b(?:fits?|compatible|works? with|use with|for use)\b")


class PassageWeights(BaseModel):
    """A conditional logit, in which having no answer scores zero."""

    version: Literal[1] = 1
    weights: dict[str, float]


class Candidate(NamedTuple):
    passage: Passage
    evidence: dict[str, float]


def best_passage(
    question: str,
    product: Product,
    meaning: Meaning | None,
    own_names: frozenset[str],
    most_encoded: int = MOST_ENCODED,
) -> Passage | None:
    """`own_names` only point at the product, as "jacket" does in "is the jacket lined"."""
    if meaning is None:
        by_words = _by_words(question, _telling_terms(question, product, own_names), product)
        return next((each for each in by_words if each.score > _MOST_OF_THE_WORDS), None)
    weights = _shipped().weights
    scored = (
        passage._replace(score=sum(weights[name] * value for name, value in evidence.items()))
        for passage, evidence in candidates_for(question, product, meaning.encoder, own_names, most_encoded)
    )
    best = max(scored, key=lambda each: each.score, default=None)
    return best if best and sigmoid(np.array(best.score)) >= thresholds.ANSWERS_FROM else None


def candidates_for(
    question: str, product: Product, encoder: Encoder, own_names: frozenset[str], most: int = MOST_ENCODED
) -> list[Candidate]:
    name, terms = name_of(product), _telling_terms(question, product, own_names)
    passages = _by_words(question, terms, product)[:most]
    asked, named, said = encoder.vector(question), encoder.vector(name), " ".join(words(question))
    beyond_the_name, has_a_dimension = apart_from(asked, named), bool(dimensions_asked(question))
    asked_words, is_closed = _word_vectors(question, terms, encoder), bool(_CLOSED_QUESTION.match(said))

    def evidence_of(passage: Passage) -> dict[str, float]:
        by_token, (heading, colon, _) = encoder.by_token(passage.text), passage.text.partition(": ")
        vector, length = unit(by_token.mean(axis=0)), math.log1p(len(passage.text.split()))
        evidence: dict[str, SupportsFloat] = {
            "constant": 1,
            "meaning": vector @ asked,
            "meaning_beyond_the_name": vector @ beyond_the_name,
            # A question that describes the product is near to all its passages.
            "asked_of_the_name": asked @ named,
            "nearest_words": (asked_words @ unit(by_token).T).max(axis=1).mean(),
            "share_of_the_terms": passage.score,
            "every_term": passage.score == 1,
            "terms": min(passage.score * len(terms), _ENOUGH_TERMS),
            "no_term": passage.score == 0,
            "no_term_of_a_closed_question": passage.score == 0 and is_closed,
            "long_with_no_term": length * (passage.score == 0),
            "lacks_the_only_term": passage.score == 0 and len(terms) == 1,
            "fewer_terms_than_another": passages[0].score - passage.score,
            "denial": passage.is_denial,
            "its_column": bool(colon) and any(stems_of(heading) in term.names for term in terms),
            "right_dimension": has_a_dimension,
            "only_one_of_that_dimension": has_a_dimension and len(passages) == 1,
            "its_heading_has_a_term": matched(heading, terms).score if colon else 0,
            "is_the_name": passage.text == name,
            "length": length,
            "open_question": bool(_OPEN_QUESTION.match(said)) and not has_a_dimension,
            "terse_question": len(terms) <= 1,
            "what_it_fits": bool(
                _ASKS_WHAT_IT_FITS.search(said) and _SAYS_WHAT_IT_FITS.search(passage.text.lower())
            ),
        }
        return {key: float(value) for key, value in evidence.items()}

    return [Candidate(passage, evidence_of(passage)) for passage in passages]


def _word_vectors(question: str, terms: list[Term], encoder: Encoder) -> Scores:
    """Of the question's telling words, each as the model reads it in its sentence."""
    window, telling = next(windows_of(question, encoder)), {each for term in terms for each in term.names[0]}
    said = zip(window.first_tokens, window.spans, strict=True)
    places = [place for place, span in said if telling.intersection(stems_of(question[slice(*span)]))]
    return unit(encoder.transformer.by_token(window.tokens)[places or slice(None)])


def nearest_passage(requirement: str, product: Product, meaning: Meaning | None) -> str:
    """The one that comes nearest to bearing the requirement out, however far that is."""
    terms, passages = terms_of(requirement, frozenset()), islice(passages_of(product), _MOST_PASSAGES)
    by_words = sorted((matched(text, terms) for text in passages), key=lambda each: -each.score)
    if meaning is None:
        return by_words[0].text
    vector, tried = meaning.encoder.vector, by_words[: MOST_ENCODED // 3]
    return max(
        tried, key=lambda each: vector(each.text) @ vector(requirement) + _WORTH_OF_THE_WORDS * each.score
    ).text


def _telling_terms(question: str, product: Product, own_names: frozenset[str]) -> list[Term]:
    """A passage that only repeats the product's name answers nothing."""
    terms, name = terms_of(question, own_names), set(stems_of(name_of(product)))
    return [term for term in terms if not name.issuperset(term.names[0])] or terms


def _by_words(question: str, terms: list[Term], product: Product) -> list[Passage]:
    """The passages that could answer it, those with the most of its terms first."""
    dimensions = dimensions_asked(question)
    # A heading only announces what follows.
    statements = dict.fromkeys(text for text in passages_of(product) if not text.endswith((":", "?")))
    possible = [
        text for text in islice(statements, _MOST_PASSAGES) if could_answer(question, dimensions, text)
    ]
    if "package" not in question:  # What the parcel weighs is second best.
        possible = [text for text in possible if "package" not in words(text.partition(":")[0])] or possible
    # A denial comes first, lest a title's "waterproof" hide a bullet's "the zip is not waterproof".
    return sorted(
        (matched(text, terms) for text in possible), key=lambda each: (-each.score, not each.is_denial)
    )


@cache
def _shipped() -> PassageWeights:
    return PassageWeights.model_validate_json(PASSAGE_WEIGHTS.read_bytes())
