"""The last inversion tier: phrases that a shopper shares with a listing, word for word."""

import numpy as np

from tools.arrays import Numbers, contains
from tools.parts import Part
from tools.ranking.belief import Evidence
from tools.search.search import Search

_MOST_PAIRS = 16


def phrase_evidence(search: Search, candidates: Numbers) -> Evidence:
    """Pairs of words that a listing has side by side too. One pair is chance; two in a row are a quote."""
    if not search.is_on(Part.PHRASES):
        return {}
    total = np.zeros(len(candidates))
    for statement in search.statements:
        holders = [search.catalog.fulltext.holding(pair) for pair in statement.pairs[:_MOST_PAIRS]]
        worth = [search.catalog.rarity(len(group)) * contains(group, candidates) for group in holders]
        total += sum(map(np.minimum, worth, worth[1:]))
    return {"phrases": total}
