"""Evidence for a person who describes a product at length: how much of it is what they described.

The ranker learns from the challenge's customers, whose targets have long listings. People's are plainer.
"""

import numpy as np

from tools.arrays import Numbers, contains
from tools.catalog.fulltext import TITLE
from tools.parts import Part
from tools.ranking.belief import Evidence
from tools.search.search import Search


def description_evidence(search: Search, candidates: Numbers) -> Evidence:
    """A bare name, such as "rain jacket", leaves the order to popularity."""
    if not (search.fullness and search.voice == "meaning" and search.meaning and search.is_on(Part.WORDS)):
        return {}
    catalog, vectors, said = search.catalog, search.meaning.vectors, search.said_vectors[:1]
    holders = (catalog.fulltext.holding_any(term.names, TITLE) for term in search.terms)
    in_name = np.sum([contains(each, candidates) for each in holders], axis=0)
    lengths = catalog.attributes.name_lengths[candidates].clip(min=1)
    evidence: Evidence = {
        "name_described": np.minimum(in_name / lengths, 1),
        "name_length": np.log1p(lengths),
        "description_to_listing": vectors.similarity(vectors.listing[candidates], said)[:, 0],
        "description_to_shelf": vectors.similarity(vectors.shelf[candidates], said)[:, 0],
    }
    return {name: search.fullness * values for name, values in evidence.items()}
