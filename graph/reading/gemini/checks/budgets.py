"""Checking a budget. Its amounts must be the shopper's own, or a shown product's."""

from graph.budgets import budget_label, just_above, just_below
from graph.commands import Want
from graph.reading.gemini.checks.evidence import Evidence
from graph.reading.gemini.schema import Statement
from tools.language.numbers import numbers_in
from tools.wishes import Range, Span


def check_budget(statement: Statement, span: Span | None, evidence: Evidence) -> Want | None:
    budget = _relative(statement, evidence) if statement.relative else _absolute(statement)
    if budget is None:
        return None
    guess = Want(
        slot="budget", value=budget_label(budget, evidence.catalog.currency), budget=budget, firm=False
    )
    if span is None or not _is_said(statement, budget, span, evidence):
        return guess
    return guess.model_copy(update={"firm": statement.firm, "replaces": statement.replaces, "span": span})


def _absolute(statement: Statement) -> Range | None:
    amounts = statement.low, statement.high, statement.around
    low, high, around = (amount if amount and amount > 0 else None for amount in amounts)
    if low and high and low > high:
        low, high = high, low
    return Range(low=low, high=high, around=around) if low or high or around else None


def _relative(statement: Statement, evidence: Evidence) -> Range | None:
    ids = evidence.products([statement.reference]) if statement.reference else evidence.in_focus("these")
    beside = just_below if statement.relative == "cheaper" else just_above
    return beside(ids or (), evidence.dialogue)


def _is_said(statement: Statement, budget: Range, span: Span, evidence: Evidence) -> bool:
    if any(isinstance(command, Want) and command.budget == budget for command in evidence.parsed):
        return True
    if statement.relative:
        return evidence.speaks_of("budget", span)
    numbers = {number.value for number in numbers_in(evidence.text(span))}
    return {budget.low, budget.high, budget.around} <= {None, *numbers}
