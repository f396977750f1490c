"""How near a product is to the shopper's name by meaning, and to the products that are clearly the kind."""

import numpy as np

from tools.arrays import Mask, Numbers, Scores
from tools.attributes.roles import Role
from tools.catalog.card import shelf_of
from tools.meaning.meaning import Meaning
from tools.search.kind_evidence.trial import Signs, Trial

_FAR_CHEAPER = (0.7, 2.7)
"""In natural logarithms: from half the usual price down to a fifteenth."""
_USUAL_COSINE = 0.5
_USUAL_LIKENESS = 0.75
"""The cosine of a name and its head noun."""


def beside_the_clear_ones(trial: Trial, is_clear: Mask) -> Signs:
    """They show where the kind is shelved, what it costs and what it is like."""
    if not is_clear.any():
        return {"none_clear": np.ones(len(trial.numbers))}
    columns, trust = trial.catalog.columns, is_clear.sum() / (is_clear.sum() + 2)
    shelves, prices = columns.shelf[trial.numbers], np.log(columns.price[trial.numbers] + 1)
    clear_on = np.bincount(shelves[is_clear], minlength=shelves.max() + 1)
    known = prices[is_clear & ~np.isnan(prices)]
    below = np.nan_to_num(np.median(known) - prices) if len(known) else np.zeros(len(prices))
    is_placed = trial.is_shelved & (shelves != _shelf_above(trial, is_clear & (shelves == clear_on.argmax())))
    elsewhere = trust * is_placed * (1 - np.sqrt(clear_on[shelves] / clear_on.max()))
    evidence: Signs = {
        "off_their_shelves": elsewhere,
        "named_but_off_their_shelves": elsewhere * (is_clear & trial.head_as[Role.HEAD]),
        "introduced_but_off_their_shelves": elsewhere * (trial.is_bare & trial.head_as[Role.INTRODUCED]),
        "far_cheaper": trust * (below.clip(*_FAR_CHEAPER) - _FAR_CHEAPER[0]),
        "dearer_in_a_set": trust * (-below).clip(0, 1) * trial.head_as[Role.JOINED],
    }
    if trial.meaning:
        vectors = trial.meaning.vectors.products[trial.numbers]
        centre = vectors[is_clear].mean(axis=0)
        likeness: Scores = vectors @ centre / (np.linalg.norm(vectors, axis=1) * np.linalg.norm(centre))
        evidence["unlike_them"] = trust * (np.median(likeness[is_clear]) - likeness).clip(0)
    return evidence


def _shelf_above(trial: Trial, is_typical: Mask) -> int | None:
    """What is filed under "Kitchen" alone is not filed away from "Kitchen > Kettles"."""
    path = trial.catalog.at(int(trial.numbers[is_typical][0])).categories
    return trial.catalog.shelf_numbers.get(shelf_of(tuple(path[:-1]))) if path[1:] else None


def by_meaning(meaning: Meaning, name: str, numbers: Numbers) -> Signs:
    vectors, said = meaning.vectors, meaning.encoder.vector(name)[None]
    texts = (vectors.title, vectors.shelf, vectors.listing, vectors.passages[:, 0])
    rows = np.stack([each[numbers] for each in texts])
    by_title, by_shelf, by_listing, by_opening = vectors.similarity(rows, said)[..., 0] - _USUAL_COSINE
    return {
        "title_meaning": by_title,
        "shelf_meaning": by_shelf,
        "listing_meaning": by_listing,
        "opening_beyond_the_title": (by_opening - by_title).clip(0),
        "listing_meaning_behind": by_listing - by_listing.max(),
    }


def beyond_the_head(meaning: Meaning, name: str, head: str, numbers: Numbers) -> tuple[float, Scores]:
    """How little the modifiers add, as "chewing" does to "gum", and how much nearer they bring each title."""
    said = np.stack([meaning.encoder.vector(name), meaning.word_vector(head)])
    to_the_name, to_the_head = meaning.vectors.similarity(meaning.vectors.title[numbers], said).T
    return float(said[0] @ said[1]) - _USUAL_LIKENESS, to_the_name - to_the_head
