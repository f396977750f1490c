"""Evidence from the embedding model: each message by itself, and the conversation as a whole."""

from tools.arrays import Numbers
from tools.ranking.belief import Evidence
from tools.search.search import Search


def meaning_evidence(search: Search, candidates: Numbers) -> Evidence:
    if search.voice != "meaning" or not search.meaning:
        return {}
    vectors, said = search.meaning.vectors, search.said_vectors
    listing = vectors.similarity(vectors.listing[candidates], said)
    best_passage = vectors.similarity(vectors.passages[candidates], said).max(axis=1)
    return {
        "conversation_to_listing": listing[:, 0],
        "conversation_to_passage": best_passage[:, 0],
        "messages_to_listing": listing[:, 1:].sum(axis=1),
        "messages_to_passage": best_passage[:, 1:].sum(axis=1),
        "opening_to_shelf": vectors.similarity(vectors.shelf[candidates], said[1:2])[:, 0],
        "typical_listing": vectors.typicality[candidates],
    }
