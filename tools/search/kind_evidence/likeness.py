"""How near a product is to the shopper's name by meaning, and to the products that are clearly the kind."""

import numpy as np

from tools.arrays import Mask, Scores
from tools.search.kind_evidence.trial import Signs, Trial

_FAR_CHEAPER = (0.7, 2.7)
"""In natural logarithms: from half the usual price down to a fifteenth."""
_USUAL_COSINE = 0.5


def beside_the_clear_ones(trial: Trial, is_clear: Mask) -> Signs:
    """They show where the kind is shelved, what it costs and what it is like."""
    if not is_clear.any():
        return {"none_clear": np.ones(len(trial.numbers))}
    columns, trust = trial.catalog.columns, is_clear.sum() / (is_clear.sum() + 2)
    shelves, prices = columns.shelf[trial.numbers], np.log(columns.price[trial.numbers] + 1)
    shelved = np.bincount(columns.shelf)
    clear_on = np.bincount(shelves[is_clear], minlength=len(shelved))
    known = prices[is_clear & ~np.isnan(prices)]
    below = np.nan_to_num(np.median(known) - prices) if len(known) else np.zeros(len(prices))
    evidence: Signs = {
        "off_their_shelves": trust * trial.is_shelved * (1 - np.sqrt(clear_on[shelves] / clear_on.max())),
        "shelf_of_mostly_them": trust * ~is_clear * clear_on[shelves] / shelved[shelves],
        "far_cheaper": trust * (below.clip(*_FAR_CHEAPER) - _FAR_CHEAPER[0]),
    }
    if trial.meaning:
        vectors = trial.meaning.vectors.products[trial.numbers]
        centre = vectors[is_clear].mean(axis=0)
        likeness: Scores = vectors @ centre / (np.linalg.norm(vectors, axis=1) * np.linalg.norm(centre))
        unlikeness = trust * (np.median(likeness[is_clear]) - likeness).clip(0)
        evidence["unlike_them"] = unlikeness * ~trial.is_bare
        evidence["bare_and_unlike_them"] = unlikeness * trial.is_bare
    return evidence


def by_meaning(trial: Trial, name: str, known: Signs) -> Signs:
    if not trial.meaning:
        return {}
    vectors, said = trial.meaning.vectors, trial.meaning.encoder.vector(name)[None]
    by_name, by_shelf, by_listing = (
        vectors.similarity(rows[trial.numbers], said)[:, 0]
        for rows in (vectors.title, vectors.shelf, vectors.listing)
    )
    is_unnamed = known["head_absent"] + known["head_in_text"] + known["head_in_labels"] > 0
    behind = by_listing - by_listing.max()
    return {
        "name_meaning": (by_name - _USUAL_COSINE) * ~trial.is_bare,
        "name_meaning_behind": (by_name - by_name.max()) * ~trial.is_bare,
        "a_bare_name": trial.is_bare,
        "listing_meaning_behind": behind,
        "behind_on_its_shelf": behind * known["shelf"],
        "shelf_meaning": by_shelf - _USUAL_COSINE,
        "meaning_alone": is_unnamed * (np.maximum(by_name, by_shelf) - _USUAL_COSINE).clip(0),
    }
