"""Checking a budget or a measure. A figure that was not said is an inference, and never raises a budget."""

from math import inf

from graph.budgets import budget_label, just_above, just_below
from graph.commands import Want
from graph.reading.gemini.checks.grounds import Dropped, Grounds, overlap
from graph.reading.gemini.schema import ModelStatement
from tools.attributes.shop_schema import RATING, REVIEWS
from tools.language.units import ASPECTS, COUNTS, UNITS, label_of, unit_named
from tools.language.words import phrase, words
from tools.wishes import Amount, Origin, Range, Span

_ROUGHLY = 0.15
_LARGEST = 1e12


def check_budget(statement: ModelStatement, span: Span, grounds: Grounds) -> Want:
    budget = _relative(statement, grounds) if statement.relative else _limits(statement)
    for parsed in grounds.parsed:
        if isinstance(parsed, Want) and parsed.budget:
            if _figures(parsed.budget) >= _figures(budget) or (
                statement.relative and overlap(parsed.span, span)
            ):
                # "About 50" and "50 at most" share a figure. The parser's reading wins if it is a limit.
                if parsed.budget.high or parsed.budget.low or parsed.budget == budget:
                    return parsed
            elif parsed.firm and (parsed.budget.high or parsed.budget.low) and statement.thing is None:
                raise Dropped(f"the message plainly says {parsed.value}")
    if statement.relative:
        origin: Origin = "reworded" if grounds.is_foreign else "inferred"
    else:
        origin = _origin(budget, grounds)
    if origin == "inferred":
        budget = _within_the_standing_budget(
            budget, grounds, may_narrow=bool(statement.relative) or grounds.is_foreign
        )
    return Want(
        slot="budget",
        value=budget_label(budget, grounds.catalog.currency),
        budget=budget,
        firm=statement.firm or bool(statement.relative),
        hedged=not statement.firm and not statement.relative,
        origin=origin,
        span=span,
    )


def check_measure(statement: ModelStatement, span: Span, grounds: Grounds) -> Want:
    limits = _limits(statement)
    origin, name = _origin(limits, grounds), phrase(statement.slot or "")
    unit = unit_named(statement.unit or "")
    labels = tuple(label for label in map(label_of, words(name)) if _is_a_measure(label, grounds))
    if agreed := _as_parsed(limits, labels, span, grounds):
        return agreed
    unit = unit or next((UNITS[label] for label in labels if label in COUNTS), None)
    labels = tuple(label for label in labels if label not in COUNTS)
    value = _wording(name, limits, unit.name if unit else phrase(statement.unit or ""))
    if not (unit or labels or name in (RATING, REVIEWS)):
        return Want(
            slot="feature", value=value, firm=False, origin="inferred" if origin == "inferred" else "reworded"
        )
    low, high = limits.low, limits.high
    if limits.around:
        low, high = limits.around * (1 - _ROUGHLY), limits.around * (1 + _ROUGHLY)
    if name in (RATING, REVIEWS):
        slot, amount = name, Amount(low=low, high=high)
    else:
        aspects = (label for label in labels if label in ASPECTS)
        slot = next(aspects, unit.dimension if unit else labels[0])
        amount = Amount(low=low, high=high, unit=unit and unit.name, labels=labels)
    is_firm = statement.firm and origin != "inferred"
    return Want(
        slot="length" if slot == "size" else slot,
        value=value,
        amount=amount,
        firm=is_firm,
        hedged=not is_firm,
        replaces=statement.replaces,
        origin=origin,
        span=span,
    )


def _as_parsed(limits: Range, labels: tuple[str, ...], span: Span, grounds: Grounds) -> Want | None:
    """The parser's reading of the same figures, unless only the model knows which part they are of."""
    for parsed in grounds.parsed:
        if isinstance(parsed, Want) and (amount := parsed.amount) and overlap(parsed.span, span):
            is_exact = limits.around is None and (amount.low, amount.high) == (limits.low, limits.high)
            names_a_part = any(label not in (*ASPECTS, *COUNTS, *amount.labels) for label in labels)
            if amount.sides or (is_exact and not names_a_part):
                return parsed
    return None


def _limits(statement: ModelStatement) -> Range:
    given = statement.low, statement.high, statement.around
    low, high, around = (figure if figure and 0 < figure < _LARGEST else None for figure in given)
    if not (low or high or around):
        raise Dropped("it has no figure above zero")
    if low and high and low > high:
        low, high = high, low
    return Range(low=low, high=high, around=around)


def _figures(limits: Range) -> set[float]:
    return {figure for figure in (limits.low, limits.high, limits.around) if figure}


def _origin(limits: Range, grounds: Grounds) -> Origin:
    return "said" if _figures(limits) <= grounds.numbers else "inferred"


def _relative(statement: ModelStatement, grounds: Grounds) -> Range:
    beside = just_below if statement.relative == "cheaper" else just_above
    ids = grounds.products(statement.reference or "these") or grounds.products("these")
    if budget := beside(ids, grounds.dialogue):
        return budget
    raise Dropped("no price has been shown to compare with")


def _within_the_standing_budget(budget: Range, grounds: Grounds, *, may_narrow: bool) -> Range:
    standing = (wish.budget.high for wish in grounds.dialogue.wishes if wish.budget and wish.firm)
    ceiling = next(standing, None)
    if ceiling is None:
        return budget
    if not may_narrow or budget.around or (budget.low or 0) >= ceiling:
        raise Dropped("a budget stands, and the message names no new one")
    return Range(low=budget.low, high=min(budget.high or inf, ceiling))


def _is_a_measure(label: str, grounds: Grounds) -> bool:
    is_known = label in ASPECTS or label in COUNTS
    return is_known or len(grounds.catalog.attributes.figures(None, (label,)).low) > 0


def _wording(name: str, limits: Range, unit: str) -> str:
    low, high = limits.low, limits.high
    if limits.around:
        figures = f"around {limits.around:g}"
    elif low and high:
        figures = f"{low:g}" if low == high else f"{low:g} to {high:g}"
    else:
        figures = f"at least {low:g}" if low else f"up to {high:g}"
    return " ".join(filter(None, [name if name not in ("feature", unit) else "", figures, unit]))
