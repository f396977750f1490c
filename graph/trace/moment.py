"""A point in a finished turn, and where a benchmark's target stands at it."""

from dataclasses import dataclass

import numpy as np

from graph.state import TurnState
from tools.arrays import Numbers
from tools.catalog.catalog import Catalog

_LONGEST_TITLE = 80
_NEVER_A_CANDIDATE = "never a candidate"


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


def standing(moment: Moment) -> str | None:
    """None when there is no target, or nothing has been searched yet."""
    state = moment.state
    if moment.target is None or "candidates" not in state:
        return None
    if "reply" in state:
        shown = [moment.catalog.number_of(product.id) for product in state["reply"].products]
        if moment.target in shown:
            return f"shown as #{shown.index(moment.target) + 1}"
    if "selection" in state:
        place = _place(state["selection"].numbers, moment.target)
        if place is None:
            return "left out" if moment.target in state["candidates"].numbers else _NEVER_A_CANDIDATE
        if "plan" not in state:
            return f"rank {place + 1}"
        is_planned = place < state["plan"].length and "reply" not in state
        return f"shown as #{place + 1}" if is_planned else "not shown"

    place = _place(state["candidates"].numbers, moment.target)
    if place is None:
        return _NEVER_A_CANDIDATE
    # Evidence is weighed only at the end, so earlier ranks use those weights on what was known by then.
    terms = moment.final["belief"].terms
    known = terms if "belief" in state else state.get("evidence", {})
    scores = sum((terms[name] for name in known if name in terms), np.zeros(len(state["candidates"].numbers)))
    best, worst = int((scores > scores[place]).sum()) + 1, int((scores >= scores[place]).sum())
    return f"rank {best}" if best == worst else f"rank {best}–{worst}"


def _place(numbers: Numbers, number: int) -> int | None:
    return next((int(place) for place in np.flatnonzero(numbers == number)), None)
