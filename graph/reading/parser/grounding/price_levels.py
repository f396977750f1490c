"""Prices that are given as a level, such as "cheap" and "mid-range". What they cost depends on the thing."""

import numpy as np

from graph.budgets import budget_label
from graph.commands import Command, Sort, Want
from graph.reading.parser.clauses import Clause
from graph.reading.parser.cues import pattern
from graph.reading.parser.grounding.sought_kinds import Kinds
from graph.reading.parser.message import Message
from tools import thresholds
from tools.attributes.shop_schema import PRICE
from tools.wishes import Range

_CHEAP = pattern(
    "(?:(?<=, )|(?<= a )|(?<= an )|(?<=thing )|(?<=some )|(?<=any )|(?<=need )|(?<=want )|(?<=for )|(?<=me ))"
    "(?:(?:really|fairly|nice and) )?(?:cheap|affordable|inexpensive|low cost|(?P<noun>budget))"
)
_NOT_DEAR = pattern("(?:not|nothing|isnt|arent) too (?:expensive|pricey|dear)")
_FEWEST_PRICES = 3


def price_level(commands: list[Command], clauses: list[Clause], kinds: Kinds) -> Command | None:
    """A figure, or an order that was asked for, says more."""
    if any(isinstance(each, Sort) or (isinstance(each, Want) and each.budget) for each in commands):
        return None
    return _middle_budget(clauses, kinds) or _cheapest_first(clauses, kinds.message)


def _cheapest_first(clauses: list[Clause], message: Message) -> Sort | None:
    for words, _ in message.find(_NOT_DEAR):
        return Sort(order="price_low", span=message.span(words))
    for words, match in message.find(_CHEAP):
        stance = message.stance(words)
        is_denied = any(c.is_negative or c.has("refuse", "owned") for c in clauses if words.start in c.words)
        is_meant = not is_denied and stance.mentioned + stance.refused < thresholds.SURE_OF_STANCE
        if is_meant and (not match["noun"] or message.is_a_product(words.stop)):
            return Sort(order="price_low", span=message.span(words))
    return None


def _middle_budget(clauses: list[Clause], kinds: Kinds) -> Want | None:
    """The middle half of the kind's prices."""
    message = kinds.message
    cue = next((piece for clause in clauses for piece in clause.pieces if piece.label == "mid_price"), None)
    if cue is None:
        return None
    prices = np.sort(message.catalog.columns.price[kinds.members])
    prices = prices[~np.isnan(prices)]
    if len(prices) < _FEWEST_PRICES:
        return None
    cut = max(len(prices) // 4, 1)
    budget = Range(low=round(float(prices[cut]), 2), high=round(float(prices[-1 - cut]), 2))
    label = budget_label(budget, message.catalog.currency)
    return Want(slot=PRICE, value=label, budget=budget, span=message.span(cue.words))
