"""Evidence from the words a listing shares with the shopper, and from words that mean nearly the same."""

import numpy as np

from tools.arrays import Numbers, Scores, contains
from tools.catalog.fulltext import ANYWHERE, HEADLINE
from tools.ranking.belief import Evidence
from tools.search.search import Search
from tools.search.statements import Term

_HINT_LIKENESS = 0.8


def word_evidence(search: Search, candidates: Numbers) -> Evidence:
    evidence: Evidence = {}
    for name, fields in (("title", HEADLINE), ("text", ANYWHERE)):
        exact, near = np.zeros((2, len(candidates)))
        for term in search.terms:
            shared = _rarity_if_held(search, term.names, fields, candidates)
            exact += shared
            for word, likeness in _stand_ins(search, term):
                shared = np.maximum(shared, likeness * _rarity_if_held(search, (word,), fields, candidates))
            near += shared
        evidence |= {f"words_in_{name}": exact, f"near_words_in_{name}": near}
    return evidence


def _stand_ins(search: Search, term: Term) -> list[tuple[str, float]]:
    hints = [(hint, _HINT_LIKENESS) for hint in term.hints]
    return hints + list(search.meaning.neighbours(term.text)) if search.meaning else hints


def _rarity_if_held(search: Search, names: tuple[str, ...], fields: str, candidates: Numbers) -> Scores:
    holding = search.catalog.fulltext.holding_any
    held: Scores = search.catalog.rarity(len(holding(names))) * contains(holding(names, fields), candidates)
    return held
