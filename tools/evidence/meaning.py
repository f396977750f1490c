"""Evidence from the embedding model. Each message is compared by itself."""

import numpy as np

from tools.arrays import Numbers
from tools.ranking.belief import Evidence
from tools.search.search import Search


def meaning_evidence(search: Search, candidates: Numbers) -> Evidence:
    if not search.meaning:
        return {}
    vectors = search.meaning.vectors
    said = np.stack([search.meaning.encoder.vector(statement.gist) for statement in search.statements])
    return {
        "meaning_title": vectors.similarity(vectors.title[candidates], said).sum(axis=1),
        "meaning_shelf": vectors.similarity(vectors.shelf[candidates], said).sum(axis=1),
        "meaning_listing": vectors.similarity(vectors.listing[candidates], said).sum(axis=1),
        "meaning_passage": vectors.similarity(vectors.passages[candidates], said).max(axis=1).sum(axis=1),
    }
