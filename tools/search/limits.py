"""What is left when the firm wishes filter. They must all hold for one and the same offer."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from tools.arrays import Mask, Scores
from tools.attributes.judges import Verdict
from tools.catalog.columns import Columns

_REFUSAL_WEIGHT = 1000


def by_product(columns: Columns, offers: Mask) -> Mask:
    """The products that have any of these offers."""
    if len(offers) == len(columns.first_offer):
        return offers
    return np.logical_or.reduceat(offers, columns.first_offer)


class Limits:
    """An offer fits if it meets every verdict. With `lenient`, it is enough to break none."""

    def __init__(self, columns: Columns, verdicts: Sequence[Verdict], *, lenient: bool = False) -> None:
        self._columns = columns
        self.verdicts = verdicts
        self.offers: Mask = np.ones(len(columns.offer_product), bool)
        for verdict in verdicts:
            self.offers &= ~verdict.broken if lenient else verdict.met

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

    @cached_property
    def shortfall(self) -> Scores:
        """How far each offer is from fitting. A broken wish counts twice, and an unstated one once."""
        misses = (~v.met * (1.0 + v.broken) * (1 if v.wanted else _REFUSAL_WEIGHT) for v in self.verdicts)
        return sum(misses, np.zeros(len(self.offers)))

    @cached_property
    def lenient(self) -> "Limits":
        return Limits(self._columns, self.verdicts, lenient=True)

    @cached_property
    def refusals(self) -> "Limits":
        return Limits(self._columns, [verdict for verdict in self.verdicts if not verdict.wanted])

    @property
    def has_budget(self) -> bool:
        return any(verdict.slot == "budget" for verdict in self.verdicts)

    def without(self, lifted: Sequence[Verdict]) -> "Limits":
        return Limits(self._columns, [v for v in self.verdicts if not any(v is other for other in lifted)])
