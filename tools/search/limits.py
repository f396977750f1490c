"""What is left when the firm wishes filter. They must all hold for one and the same offer."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from tools.arrays import Mask, Scores
from tools.catalog.columns import Columns
from tools.search.verdicts import Verdict


def by_product(columns: Columns, offers: Mask) -> Mask:
    """The products that have any of these offers."""
    if len(offers) == len(columns.first_offer):
        return offers
    return np.logical_or.reduceat(offers, columns.first_offer)


class Limits:
    def __init__(self, columns: Columns, verdicts: Sequence[Verdict]) -> None:
        self._columns = columns
        self.verdicts = verdicts
        self.offers: Mask = np.ones(len(columns.offer_product), bool)
        for verdict in verdicts:
            self.offers &= ~verdict.broken

    @cached_property
    def fits(self) -> Mask:
        return by_product(self._columns, self.offers)

    @cached_property
    def in_stock(self) -> Mask:
        """Products with an offer that fits and can be bought."""
        return by_product(self._columns, self.offers & self._columns.offer_available)

    @cached_property
    def price(self) -> Scores:
        """Of the cheapest offer that fits, leaving aside those sold out while another is not."""
        columns = self._columns
        counted = self.offers & (columns.offer_available | ~self.in_stock[columns.offer_product])
        return np.fmin.reduceat(np.where(counted, columns.offer_price, np.nan), columns.first_offer)

    @property
    def has_budget(self) -> bool:
        return any(verdict.slot == "budget" for verdict in self.verdicts)

    def without(self, lifted: Sequence[Verdict]) -> "Limits":
        return Limits(self._columns, [v for v in self.verdicts if not any(v is other for other in lifted)])
