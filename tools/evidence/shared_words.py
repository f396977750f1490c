"""Evidence from the words that a listing shares with the shopper, or has in their place."""

import math
from collections import defaultdict

import numpy as np

from tools.arrays import Numbers, Scores, contains
from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import HEADLINE, KINDS
from tools.ranking.belief import Evidence
from tools.search.search import Search
from tools.search.statements import Term

_HINT_LIKENESS = 0.8


def word_evidence(search: Search, candidates: Numbers) -> Evidence:
    catalog, holding = search.catalog, search.catalog.fulltext.holding_any
    evidence: Evidence = defaultdict(lambda: np.zeros(len(candidates)))
    # A long message does not say proportionally more.
    shares = {
        term: len(statement.terms) ** -0.5 for statement in search.statements for term in statement.terms
    }
    for term, share in shares.items():
        loosely = term.names + term.hints
        rarity = catalog.rarity(len(holding(loosely)))
        in_text = contains(holding(loosely), candidates)
        in_title = contains(holding(loosely, HEADLINE), candidates)
        evidence["same_words"] += (
            share * _telling(catalog, term.names) * contains(holding(term.names), candidates)
        )
        evidence["telling_words"] += share * _telling(catalog, loosely) * in_text
        evidence["rare_words"] += share * rarity * in_text
        evidence["words_in_title"] += share * in_title
        evidence["words_for_its_kind"] += rarity * contains(holding(loosely, KINDS), candidates)
        evidence["nearest_words"] += _nearest_word(search, term, candidates)
        if term.text.isdigit():
            evidence["number_with_unit"] += _number_with_unit(catalog, term.text, candidates)
    # A long listing shares words with anyone, by chance.
    evidence["chance_words"] = evidence["nearest_words"] * catalog.relative_length[candidates]
    return dict(evidence)


def _telling(catalog: Catalog, names: tuple[str, ...]) -> float:
    """Words that titles use are about products. A rare word found only in prose is the shopper's story."""
    anywhere = len(catalog.fulltext.holding_any(names))
    in_titles = len(catalog.fulltext.holding_any(names, HEADLINE))
    return catalog.rarity(anywhere) * math.sqrt((in_titles + 0.5) / (anywhere + 2))


def _number_with_unit(catalog: Catalog, number: str, candidates: Numbers) -> Scores:
    """Shoppers drop the unit that a listing joins to the number: "ours are 24" for "24V"."""
    holders = catalog.fulltext.holding_any(catalog.vocabulary.measures(number))
    is_only_joined = contains(holders, candidates) & ~contains(catalog.fulltext.holding(number), candidates)
    return np.where(is_only_joined, catalog.rarity(len(holders)), 0.0)


def _nearest_word(search: Search, term: Term, candidates: Numbers) -> Scores:
    """The rarity of the best that each listing has: the word, a hint, or a neighbour in meaning."""
    stand_ins = [(term.names, 1.0), *(((hint,), _HINT_LIKENESS) for hint in term.hints)]
    if search.meaning and term.text.isalpha():
        stand_ins += [((word,), likeness) for word, likeness in search.meaning.neighbours(term.text)]
    nearest = np.zeros(len(candidates))
    for names, likeness in stand_ins:
        if len(holders := search.catalog.fulltext.holding_any(names)):
            worth = likeness * search.catalog.rarity(len(holders))
            np.maximum(nearest, worth * contains(holders, candidates), out=nearest)
    return nearest
