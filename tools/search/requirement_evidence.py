"""What speaks for a product meeting a requirement in the shopper's own words: an oven that cleans itself.

Most of it is relative to the others of the kind, since what every listing says tells none apart.
"""

from typing import NamedTuple

import numpy as np

from tools.arrays import Mask, Numbers, Scores, apart_from, contains, union
from tools.attributes.claims import claims_about, shown_to_lack
from tools.catalog.catalog import Catalog
from tools.language.words import singular, words
from tools.meaning.meaning import Meaning
from tools.search.kind_evidence.trial import Signs
from tools.search.statements import Term, statement_of

_MOST_TERMS = 8
_NEAREST_WORDS = 40
_FEWEST_FITTED = 6
"""Products. Being the likeliest of fewer is no evidence."""
_HINT_WORTH = 0.6
_LEAST_WEIGHT = 0.05


class _Holders(NamedTuple):
    """Of one term, among the products being tested."""

    affirming: Mask
    denying: Mask
    coming_near: Scores
    """One for the term itself, and less for a hint or for a word that is near in meaning."""


def requirement_evidence(
    catalog: Catalog, meaning: Meaning | None, kind: str, requirement: str, numbers: Numbers
) -> Signs:
    statement, of_the_kind = statement_of(requirement, catalog), set(map(singular, words(kind)))
    terms = [term for term in statement.terms if singular(term.text) not in of_the_kind][:_MOST_TERMS]
    held = {term.text: _holders(catalog, meaning, term, numbers) for term in terms}
    nothing = np.zeros(len(numbers), bool)
    by_word = {text: each for text, each in held.items() if " " not in text}
    by_phrase = [each for text, each in held.items() if " " in text]
    affirming = [each.affirming for each in by_word.values()] or [nothing]
    nearness = _weights(catalog, meaning, requirement, list(by_word)) @ np.array(
        [each.coming_near for each in by_word.values()]
    ).reshape(-1, len(numbers))
    has_every_word = np.all(affirming, axis=0)
    together = union(*map(catalog.fulltext.holding_together, statement.pairs[:_MOST_TERMS]))
    evidence: Signs = {
        "constant": np.ones(len(numbers)),
        "size_of_the_kind": np.full(len(numbers), np.log(max(len(numbers), _FEWEST_FITTED))),
        "one_word": np.full(len(numbers), len(by_word) == 1),
        "every_word": has_every_word,
        "some_word": np.any(affirming, axis=0),
        "another_has_every_word": ~has_every_word & has_every_word.any(),
        "words_together": contains(together, numbers),
        "a_phrase_for_it": np.any([nothing, *(each.affirming for each in by_phrase)], axis=0),
        "denied": np.any([nothing, *(each.denying for each in held.values())], axis=0),
        "words_near": nearness,
        "words_nearer_than_usual": nearness - nearness.mean(),
    }
    return evidence | (_by_meaning(catalog, meaning, kind, requirement, numbers) if meaning else {})


def _holders(catalog: Catalog, meaning: Meaning | None, term: Term, numbers: Numbers) -> _Holders:
    fulltext = catalog.fulltext
    claims = claims_about(catalog, (*term.names, *catalog.vocabulary.derived(term.text)))
    denying = contains(union(claims.denied, shown_to_lack(catalog, term.text)), numbers)
    affirming = contains(claims.affirmed, numbers) & ~denying
    neighbours = meaning.neighbours(term.text) if meaning and " " not in term.text else ()
    near = [
        affirming,
        _HINT_WORTH * contains(fulltext.holding_any(term.hints), numbers),
        *(cosine * contains(fulltext.holding(word), numbers) for word, cosine in neighbours),
    ]
    return _Holders(affirming, denying, np.max(near, axis=0) * ~denying)


def _weights(catalog: Catalog, meaning: Meaning | None, requirement: str, said: list[str]) -> Scores:
    """A word counts by how much of the meaning it carries, or without vectors by how rare it is."""
    if meaning:
        whole = meaning.encoder.vector(requirement)
        weights = np.array([meaning.word_vector(word) @ whole for word in said]).clip(_LEAST_WEIGHT) ** 2
    else:
        weights = np.log([2 * (catalog.size + 1) / (catalog.vocabulary.count(word) + 1) for word in said])
    shares: Scores = weights / (weights.sum() or 1)
    return shares


def _by_meaning(catalog: Catalog, meaning: Meaning, kind: str, requirement: str, numbers: Numbers) -> Signs:
    vectors, whole, of_the_kind = meaning.vectors, *map(meaning.encoder.vector, (requirement, kind))
    # Every listing is near to the kind, so that part of the requirement is taken out.
    own = apart_from(whole, of_the_kind)
    rows = np.column_stack([vectors.listing[numbers], vectors.title[numbers], vectors.passages[numbers]])
    cosines = vectors.similarity(rows, np.stack([whole, own]))
    by_passage, by_listing = cosines[..., 0].max(axis=1), cosines[:, 0, 1]
    by_word, by_rare_word = np.zeros((2, len(numbers)))
    naming_the_kind = set(map(singular, words(kind)))
    for word, cosine in meaning.words_near(own, _NEAREST_WORDS):
        if singular(word) not in naming_the_kind:
            has_it = contains(catalog.fulltext.holding(word), numbers)
            by_word = np.maximum(by_word, cosine * has_it)
            by_rare_word = np.maximum(by_rare_word, cosine * has_it * (1 - has_it.mean() / 2))
    return {
        "nearest_word": by_word,
        "nearest_word_behind": by_rare_word - by_rare_word.max(),
        "passage_nearer_than_the_last": by_passage - by_passage.min(),
        "listing_nearer_than_usual": by_listing - np.median(by_listing),
    }
