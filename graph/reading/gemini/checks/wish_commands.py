"""Checking, one at a time, what the model says is wanted, avoided and taken back."""

from graph.commands import Aside, Avoid, Command, Retract, Want
from graph.mentions import is_same, names, root, roots
from graph.reading.gemini.checks.grounds import Dropped, Grounds, overlap
from graph.reading.gemini.checks.schema_values import Value, check_value, slot_named
from graph.reading.gemini.checks.stated_amounts import check_budget, check_measure
from graph.reading.gemini.schema import ModelStatement
from tools.attributes.claims import is_substance
from tools.language.words import words
from tools.wishes import Origin, Span, Wish

_INFERRED_FIRMLY = ("category", "gender", "size")
_ONLY_RANK_IF_SOFT = ("category", "feature", "style", "use_case")


def check_statement(statement: ModelStatement, grounds: Grounds) -> Command:
    span = grounds.quoted(statement.quote, statement.value)
    slot = slot_named(statement.slot, grounds.catalog)
    match statement.type:
        case "aside":
            return Aside(span=span)
        case "retract":
            return _retract(statement, slot, span, grounds)
        case "want" if slot == "budget":
            return check_budget(statement, span, grounds)
        case "want" if any(
            figure and figure > 0 for figure in (statement.low, statement.high, statement.around)
        ):
            return check_measure(statement, span, grounds)
        case "avoid" if slot == "budget":
            raise Dropped("a budget cannot be avoided")
    value = check_value(slot, statement.value or statement.slot or "", span, grounds)
    return (_want if statement.type == "want" else _avoid)(statement, value, span, grounds)


def _want(statement: ModelStatement, value: Value, span: Span, grounds: Grounds) -> Want:
    parsed = _as_parsed(Want, value, grounds)
    origin = "said" if parsed else _origin(statement, value, grounds)
    if origin == "inferred" and any(names(value.text, wish) for wish in _refusals(grounds)):
        raise Dropped("the shopper refused that, and did not say otherwise")
    if any(
        isinstance(each, Avoid) and each.firm and is_same(each.value, value.text) for each in grounds.parsed
    ):
        raise Dropped("the message plainly refuses that")
    # A new feature never replaces the others. The model retracts an unwanted one by name.
    replaces = statement.replaces and value.slot != "feature"
    if isinstance(parsed, Want):
        if parsed.slot == "category" or statement.firm:
            return parsed.model_copy(
                update={"replaces": parsed.replaces or (replaces and parsed.slot == value.slot)}
            )
        return parsed.model_copy(update={"firm": False, "hedged": parsed.firm or parsed.hedged})
    # A listing may have what was inferred and call it something else, so it is preferred and not required.
    is_a_guess = origin == "inferred" and value.slot not in _INFERRED_FIRMLY
    is_firm = statement.firm and value.slot != "use_case" and not is_a_guess
    is_firm = is_firm or (value.slot == "category" and origin != "said")
    return Want(
        slot=value.slot,
        value=value.text,
        firm=is_firm,
        hedged=not is_firm and (is_a_guess or value.slot not in _ONLY_RANK_IF_SOFT),
        replaces=replaces,
        personal=statement.lasting and value.slot != "category",
        origin=origin,
        span=value.span or span,
    )


def _avoid(statement: ModelStatement, value: Value, span: Span, grounds: Grounds) -> Avoid:
    if isinstance(parsed := _as_parsed(Avoid, value, grounds), Avoid):
        if statement.lasting and not parsed.personal:
            return parsed.model_copy(update={"personal": True, "origin": "reworded"})
        return parsed
    return Avoid(
        slot=value.slot,
        value=value.text,
        firm=statement.firm,
        personal=statement.lasting,
        free_from=statement.free_from and is_substance(value.text),
        # Only the model heard a refusal in these words, so the shopper is told of it.
        origin="reworded" if grounds.is_foreign else "inferred",
        span=span,
    )


def _as_parsed(kind: type[Want | Avoid], value: Value, grounds: Grounds) -> Want | Avoid | None:
    """The parser's wish for the same value. It knows under which attribute this shop files it."""
    for command in grounds.parsed:
        if isinstance(command, kind) and not command.budget:
            is_either_a_kind = kind is Want and (command.slot == "category") != (value.slot == "category")
            said = grounds.text(command.span) if command.span else ""
            is_named = is_same(command.value, value.text) or (
                overlap(command.span, value.span) and bool(roots(said)) and roots(said) == roots(value.text)
            )
            if is_named and not is_either_a_kind:
                return command
    return None


def _origin(statement: ModelStatement, value: Value, grounds: Grounds) -> Origin:
    if value.span:
        return "said"
    # "Bindings" in a snowboard shop are snowboard bindings.
    is_made_exact = value.slot == "category" and root(words(value.text)[-1]) in roots(statement.quote)
    return "reworded" if (grounds.is_foreign and statement.firm) or is_made_exact else "inferred"


def _refusals(grounds: Grounds) -> list[Wish]:
    return [wish for wish in grounds.dialogue.wishes if not wish.wanted and wish.firm]


def _retract(statement: ModelStatement, slot: str | None, span: Span, grounds: Grounds) -> Retract:
    value = statement.value if slot != "budget" else None
    taken = [wish for wish in grounds.dialogue.wishes if (names(value, wish) if value else wish.slot == slot)]
    if (value or slot) and not taken and not (value and grounds.find(value)):
        raise Dropped("no such wish stands")
    for wish in taken:
        if wish.firm and (wish.budget or not wish.wanted) and not _may_lift(wish, span, grounds):
            raise Dropped(f"nothing in the message lifts “{wish.value}”")
    return Retract(slot=None if value else slot, value=value, span=span)


def _may_lift(wish: Wish, span: Span, grounds: Grounds) -> bool:
    """A refusal must be named. A budget needs words that are not already those of another wish."""
    if grounds.is_foreign or wish.origin == "inferred" or any(isinstance(c, Retract) for c in grounds.parsed):
        return True
    if not wish.budget:
        return bool(roots(wish.value) & roots(grounds.message))
    wishes = (each for each in grounds.parsed if isinstance(each, Want | Avoid) and each.span)
    firm = [each.span for each in wishes if each.firm and each.slot not in ("feature", "category")]
    spare = (t for t in grounds.tokens_in(span) if not any(overlap(s, (t.start, t.end)) for s in firm))
    return bool(roots(" ".join(token.word for token in spare)))
