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
    """As it was when this search ended. A turn has one search for each thing asked for."""
    catalog: Catalog
    target: int | None
    """The number of the product that a benchmark's customer wants. No node ever saw it."""
    asked_about: tuple[int, ...] = ()
    """The products that a developer wants explained."""

    def name(self, number: int) -> str:
        return product_name(self.catalog, number)


def product_name(catalog: Catalog, number: int) -> str:
    product = catalog.at(int(number))
    title = product.title
    return f"{product.id} {title if len(title) <= _LONGEST_TITLE else title[:_LONGEST_TITLE] + '…'}"
