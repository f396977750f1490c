"""Checking what the model says is wanted, avoided and taken back."""

from collections.abc import Sequence

from graph.commands import Aside, Avoid, Command, Retract, Want
from graph.mentions import roots
from graph.reading.gemini.checks.budgets import check_budget
from graph.reading.gemini.checks.evidence import Evidence
from graph.reading.gemini.checks.values import tie
from graph.reading.gemini.schema import Statement
from tools.wishes import Span

MAX_STATEMENTS = 20
MAX_GUESSES = 3
_ONE_VALUE_SLOTS = ("category", "gender", "budget")


def check_statements(statements: Sequence[Statement], evidence: Evidence) -> tuple[Command, ...]:
    """What the shopper said, and then the model's guesses, which are soft and have no span."""
    checked = (_check(statement, evidence) for statement in statements[:MAX_STATEMENTS])
    commands = list(dict.fromkeys(command for command in checked if command))
    said = [command for command in commands if command.span]
    guesses = [
        command
        for command in commands
        if isinstance(command, Want | Avoid) and not command.span and not _displaces(command, said, evidence)
    ]
    return (*said, *guesses[:MAX_GUESSES])


def _check(statement: Statement, evidence: Evidence) -> Command | None:
    span = evidence.find(statement.quote)
    match statement.type:
        case "want" if statement.slot == "budget":
            return check_budget(statement, span, evidence)
        case "want":
            return _want(statement, span, evidence)
        case "avoid" if statement.slot != "budget":
            return _avoid(statement, span, evidence)
        case "retract" if span and evidence.turns_away(span, "retract"):
            return _retract(statement, span, evidence)
        case "aside" if span:
            return Aside(span=span)
    return None


def _want(statement: Statement, span: Span | None, evidence: Evidence) -> Want | None:
    value = tie(statement.slot or "feature", statement.value or "", span, evidence)
    if value is None:
        return None
    said = value.span is not None
    # Features add up, so one that claims to replace all the others needs words to that effect.
    replaces = (
        said and statement.replaces and (value.slot != "feature" or evidence.turns_away(None, "retract"))
    )
    return Want(
        slot=value.slot, value=value.text, firm=said and statement.firm, replaces=replaces, span=value.span
    )


def _avoid(statement: Statement, span: Span | None, evidence: Evidence) -> Avoid | None:
    value = tie(statement.slot or "feature", statement.value or "", span, evidence)
    if value is None:
        return None
    if value.span is None:
        return Avoid(slot=value.slot, value=value.text, firm=False)
    if evidence.turns_away(span, "avoid"):
        return Avoid(slot=value.slot, value=value.text, firm=statement.firm, span=span or value.span)
    # The negation may lie outside the quote. With none anywhere, the shopper asked for this very thing.
    if evidence.turns_away(None, "avoid"):
        return Avoid(slot=value.slot, value=value.text, firm=False, span=value.span)
    return None


def _retract(statement: Statement, span: Span, evidence: Evidence) -> Retract:
    """Only what the quote names is taken back."""
    slot = statement.slot
    value = tie(slot or "feature", statement.value or "", span, evidence) if slot != "budget" else None
    if value and value.span:
        return Retract(slot=slot and value.slot, value=value.text, span=span)
    agreed = any(isinstance(command, Retract) and command.slot == slot for command in evidence.parsed)
    if slot and (agreed or evidence.speaks_of(slot, span)):
        return Retract(slot=slot, span=span)
    return Retract(span=span)


def _displaces(guess: Want | Avoid, said: list[Command], evidence: Evidence) -> bool:
    """Whether applying a guess would replace or contradict a wish, which even a soft one can do."""
    wishes = [*evidence.dialogue.wishes, *(command for command in said if isinstance(command, Want | Avoid))]
    return any(
        (wish.slot == guess.slot and guess.slot in _ONE_VALUE_SLOTS) or roots(wish.value) & roots(guess.value)
        for wish in wishes
    )
