"""What speaks for a product whatever the shopper says."""

import numpy as np

from tools.arrays import Numbers, contains
from tools.parts import Part
from tools.ranking.belief import Evidence
from tools.search.search import Search


def prior_evidence(search: Search, candidates: Numbers) -> Evidence:
    catalog, columns = search.catalog, search.catalog.columns
    if search.voice in ("scripted", "quoting"):
        return {"popularity": catalog.prior[candidates]} if search.is_on(Part.POPULARITY) else {}
    evidence: Evidence = {
        "prior_length": catalog.relative_length[candidates],
        "prior_priced": (~np.isnan(columns.price[candidates])).astype(float),
    }
    if search.is_on(Part.POPULARITY):
        evidence["prior_reviews"] = catalog.log_reviews[candidates]
    if search.is_on(Part.PROFILE) and search.request.profile:
        mentions = [contains(catalog.fulltext.holding(tag), candidates) for tag in search.request.profile]
        evidence["profile"] = np.mean(mentions, axis=0)
    return evidence
