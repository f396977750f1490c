"""The prior: how likely each product is to be wanted before anything has been said."""

import numpy as np

from tools.arrays import Scores
from tools.catalog.columns import Columns

_EVEN_SHARE = 0.2
"""Some shoppers want an obscure product, so this much of the prior is spread evenly."""
_WIDEST_LEAD = 7.0
_USUAL_RATING = 4.0
_RATING_TRUSTED_AFTER = 5


def log_prior(columns: Columns) -> Scores:
    """Zero for an average product, and for every product of a catalog with no ratings."""
    demand = columns.reviews + 1.0
    prior: Scores = np.log((1 - _EVEN_SHARE) * demand / demand.mean() + _EVEN_SHARE)
    return prior


def log_reviews(columns: Columns) -> Scores:
    """A listing without a rating may come from a source that has none, so it counts as a modest seller."""
    counts = np.log1p(columns.reviews)
    is_unknown = np.isnan(columns.rating) & (columns.reviews == 0)
    known = counts[~is_unknown]
    modest = max(np.quantile(known, 0.4) - 1, 0) if len(known) else 0
    counts = np.where(is_unknown, modest, counts)
    # Even a runaway best seller must lose to one telling word.
    excess = np.maximum(counts - np.median(counts) - _WIDEST_LEAD, 0)
    capped: Scores = counts - 0.9 * excess
    return capped


def trusted_rating(columns: Columns) -> Scores:
    """The rating, drawn toward the usual one while few have rated. NaN where there is none."""
    votes = np.maximum(columns.reviews, 1)
    rating: Scores = (columns.rating * votes + _USUAL_RATING * _RATING_TRUSTED_AFTER) / (
        votes + _RATING_TRUSTED_AFTER
    )
    return rating
