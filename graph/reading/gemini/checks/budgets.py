"""Checking a budget. Its amounts must be the shopper's own, or a shown product's."""

import statistics

from graph.budgets import budget_label, currency_sign
from graph.commands import Want
from graph.reading.gemini.checks.evidence import Evidence
from graph.reading.gemini.schema import Statement
from tools.language.numbers import numbers_in
from tools.wishes import Budget, Span

_CENT = 0.01


def check_budget(statement: Statement, span: Span | None, evidence: Evidence) -> Want | None:
    if statement.relative:
        budget = _relative(statement, evidence) if span else None
        said = True
    else:
        budget = _absolute(statement)
        amounts = {number.value for number in numbers_in(evidence.text(span))} if span else set()
        said = {statement.low, statement.high, statement.around} <= {None, *amounts}
    if budget is None:
        return None
    label = budget_label(budget, currency_sign(evidence.catalog.currency))
    return Want(
        slot="budget", value=label, budget=budget, firm=said and statement.firm, span=span if said else None
    )


def _absolute(statement: Statement) -> Budget | None:
    low, high, around = (amount if amount and amount > 0 else None for amount in _amounts(statement))
    if low and high and low > high:
        low, high = high, low
    return Budget(low=low, high=high, around=around) if low or high or around else None


def _amounts(statement: Statement) -> tuple[float | None, ...]:
    return statement.low, statement.high, statement.around


def _relative(statement: Statement, evidence: Evidence) -> Budget | None:
    shown = {product.id: product.price for reply in evidence.dialogue.replies() for product in reply.products}
    ids = (
        evidence.products([statement.reference])
        if statement.reference
        else [product.id for product in evidence.dialogue.latest_list()]
    )
    prices = [price for product_id in ids or () if (price := shown.get(product_id))]
    if not prices:
        return None
    price = statistics.median(prices)
    cheaper = statement.relative == "cheaper"
    return Budget(high=round(price - _CENT, 2)) if cheaper else Budget(low=round(price + _CENT, 2))
