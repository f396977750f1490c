"""Where a benchmark's target stands at each point of a turn."""

import numpy as np

from graph.trace.moment import Moment
from tools.arrays import Numbers

_NEVER_A_CANDIDATE = "never a candidate"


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
