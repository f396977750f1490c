"""What "mid-range" costs, which depends on the thing."""

import numpy as np

from graph.budgets import budget_label
from graph.commands import Command, Want
from graph.reading.parser.clauses import Clause
from graph.reading.parser.grounding.sought_kinds import Kinds
from tools.attributes.shop_schema import PRICE
from tools.wishes import Range

_FEWEST_PRICES = 3


def middle_budget(commands: list[Command], clauses: list[Clause], kinds: Kinds) -> Want | None:
    """The middle half of the kind's prices."""
    message = kinds.message
    cue = next((piece for clause in clauses for piece in clause.pieces if piece.label == "mid_price"), None)
    if cue is None or any(isinstance(each, Want) and each.budget for each in commands):
        return None
    prices = np.sort(message.catalog.columns.price[kinds.members])
    prices = prices[~np.isnan(prices)]
    if len(prices) < _FEWEST_PRICES:
        return None
    cut = max(len(prices) // 4, 1)
    budget = Range(low=round(float(prices[cut]), 2), high=round(float(prices[-1 - cut]), 2))
    label = budget_label(budget, message.catalog.currency)
    return Want(slot=PRICE, value=label, budget=budget, span=message.span(cue.words))
