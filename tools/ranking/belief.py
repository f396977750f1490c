"""The agent's belief: how likely each candidate is to be the product wanted, and why."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tools.arrays import Numbers, Scores, softmax
from tools.catalog.catalog import Catalog

Evidence = dict[str, Scores]
"""Named measurements, with one value for each candidate."""


@dataclass(frozen=True, repr=False)
class Belief:
    catalog: Catalog
    numbers: Numbers
    """The candidates, in ascending order."""
    terms: Evidence
    """What each piece of evidence adds to the log-probability."""

    @cached_property
    def scores(self) -> Scores:
        return sum(self.terms.values(), np.zeros(len(self.numbers)))

    @cached_property
    def probabilities(self) -> Scores:
        return softmax(self.scores)

    @cached_property
    def order(self) -> Numbers:
        """Places in `numbers`, likeliest first."""
        return np.lexsort((self.catalog.columns.id_order[self.numbers], -self.scores))

    def standing(self, product_id: str) -> tuple[int, int] | None:
        """The product's rank from 1 and how many others tie with it, or None if it is no candidate."""
        places = np.flatnonzero(self.numbers[self.order] == self.catalog.number_of(product_id))
        if not len(places):
            return None
        return int(places[0]) + 1, int((self.scores == self.scores[self.order[places[0]]]).sum()) - 1
