"""The inversion tiers as evidence. A tier that would be empty changes nothing."""

import math

import numpy as np

from tools.arrays import Numbers, Scores, contains
from tools.challenge.challenge_search import ChallengeSearch
from tools.challenge.quotes import Quote, owners
from tools.evidence.phrases import phrase_evidence
from tools.parts import Part
from tools.ranking.belief import Evidence

_CREDIT_PER_WORD = 2.0


def tier_evidence(search: ChallengeSearch, candidates: Numbers) -> Evidence:
    if search.replay:
        return {"tier_exact": contains(search.replay.cards.numbers, candidates).astype(float)}
    evidence = {}
    if search.is_on(Part.CATEGORY) and search.quoting.shelves:
        name = "shelf_read_out" if search.quoting.is_sure or search.quoting.reads_a_shelf else "shelf"
        evidence[name] = _on_named_shelf(search, candidates)
    if search.is_on(Part.TIER_VALUES):
        evidence["tier_values"] = sum(
            (_owned_values(search, candidates, quotes) for quotes in search.quoting.values.values()),
            np.zeros(len(candidates)),
        )
    return evidence | phrase_evidence(search, candidates)


def _on_named_shelf(search: ChallengeSearch, candidates: Numbers) -> Scores:
    """The longest name wins, since one shelf's name may be part of another's."""
    lengths = np.zeros(len(search.catalog.names["shelf"]))
    lengths[list(search.quoting.shelves)] = list(search.quoting.shelves.values())
    shares: Scores = lengths[search.catalog.columns.shelf[candidates]] / lengths.max()
    return shares**2


def _owned_values(search: ChallengeSearch, candidates: Numbers, quotes: list[Quote]) -> Scores:
    """Credit for each word that a candidate's own values explain, and more for values that are rare."""
    quotes = [quote for quote in quotes if search.quoting.is_sure or len(quote.places) > 2]
    credit = np.zeros((max((quote.places.stop for quote in quotes), default=0), len(candidates)))
    for quote in quotes:
        owns = contains(owners(search.catalog, quote), candidates)
        if owns.any():
            rarity = math.log(len(candidates) / owns.sum())
            covered = credit[quote.places.start : quote.places.stop]
            np.maximum(covered, owns * (_CREDIT_PER_WORD + rarity / len(quote.places)), out=covered)
    total: Scores = credit.sum(axis=0)
    return total
