"""A point in a finished turn."""

from dataclasses import dataclass

from graph.state import TurnState
from tools.catalog.catalog import Catalog

_LONGEST_TITLE = 80


@dataclass(frozen=True)
class Moment:
    state: TurnState
    """As it was at this point."""
    final: TurnState
    catalog: Catalog
    target: int | None
    """The number of the product that a benchmark's customer wants. No node ever saw it."""

    def name(self, number: int) -> str:
        product = self.catalog.at(int(number))
        title = product.title
        return f"{product.id} {title if len(title) <= _LONGEST_TITLE else title[:_LONGEST_TITLE] + '…'}"
