"""What speaks for a product whatever the shopper says."""

import numpy as np

from tools.arrays import Numbers, contains
from tools.parts import Part
from tools.ranking.belief import Evidence
from tools.search.search import Search


def prior_evidence(search: Search, candidates: Numbers) -> Evidence:
    catalog = search.catalog
    evidence: Evidence = {}
    if search.is_on(Part.POPULARITY):
        evidence["popularity"] = catalog.prior[candidates]
    if search.voice in ("meaning", "words"):
        # A long listing shares more words with anyone, by chance.
        evidence["length"] = np.log1p(catalog.columns.length[candidates]) * len(search.statements) ** 0.5
        if search.is_on(Part.PROFILE) and search.request.profile:
            mentions = [contains(catalog.fulltext.holding(tag), candidates) for tag in search.request.profile]
            evidence["profile"] = np.mean(mentions, axis=0)
    return evidence
