"""Merging the answers to the two prompts, so that no limit which the shopper plainly set is lost."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graph.commands import (
    Advise,
    Aside,
    AskAbout,
    Asking,
    AskRange,
    Avoid,
    Buy,
    Command,
    Compare,
    GoBack,
    Intent,
    Reject,
    Retract,
    SmallTalk,
    StartOver,
    Thing,
    Want,
)
from graph.mentions import is_same, roots
from graph.reading.gemini.checks.grounds import Checked, Dropped, Grounds, overlap
from graph.reading.gemini.checks.wish_commands import check_statement
from graph.reading.gemini.schema import ModelStatement
from graph.reading.intent import intent_of
from graph.reading.outcome import Ruling
from tools.attributes.claims import having
from tools.search.kind_classifier import kind_called
from tools.wishes import Constraint, Range

MAX_STATEMENTS = 24
MAX_INFERENCES = 8
NOTHING_USABLE = "Nothing that Gemini said could be used, so the commands are the regex parser's."
_SEARCHING: tuple[Intent, ...] = ("buying", "browsing", "override")
_REASONS = {
    "said": "the shopper's words bear it out",
    "reworded": "it stands for the shopper's words, and is searched in their place",
    "inferred": "the shopper did not say it, so it is shown as an inference",
}


class Settled(NamedTuple):
    intent: Intent
    commands: tuple[Command, ...]
    rulings: tuple[Ruling, ...]
    reason: str


class _Stated(NamedTuple):
    statement: ModelStatement
    command: Command


def settle(
    intent: Intent, steering: Checked, statements: Sequence[ModelStatement], grounds: Grounds
) -> Settled:
    """The commands decide the intent. The model's word counts only between buying and browsing."""
    checked = Checked([], steering.rulings)
    takes_wishes = intent in _SEARCHING or any(
        isinstance(each, AskRange | GoBack) for each in steering.commands
    )
    stated = list(_passing(statements, checked, takes_wishes, steering, grounds))
    utterance = grounds.utterance
    if utterance.scripted is not None or utterance.quotes_listings:
        commands = [*utterance.parsed, *_soft_wishes(stated, checked, grounds)]
        reason = "The customer quotes listings, which is exact evidence. Gemini could only add soft wishes."
    elif commands := _merged(intent, steering.commands, stated, checked, grounds):
        dropped = sum(ruling.verdict == "dropped" for ruling in checked.rulings)
        reason = f"Gemini read it. Of {len(checked.rulings)} statements, {dropped} were dropped."
    else:
        commands = utterance.parsed
        reason = NOTHING_USABLE
    found = intent_of(commands, grounds.dialogue)
    is_the_models = {intent, found} <= {"buying", "browsing"} and utterance.scripted is None
    return Settled(intent if is_the_models else found, tuple(commands), tuple(checked.rulings), reason)


def _passing(
    statements: Sequence[ModelStatement],
    checked: Checked,
    takes_wishes: bool,
    steering: Checked,
    grounds: Grounds,
) -> Iterator[_Stated]:
    stated = []
    for statement in statements[:MAX_STATEMENTS]:
        try:
            if not takes_wishes:
                raise Dropped("the message is no search")
            stated.append(_Stated(statement, check_statement(statement, grounds)))
        except Dropped as reason:
            checked.drop(statement, reason)
    starts_over = any(isinstance(command, StartOver | GoBack) for command in steering.commands)
    inferences = 0
    for each in stated:
        is_inferred = _is_inferred(each.command)
        inferences += is_inferred
        if is_inferred and inferences > MAX_INFERENCES:
            checked.drop(each.statement, f"a message gives at most {MAX_INFERENCES} inferences")
        elif is_inferred and (why := _against_the_kind(each, stated, starts_over, grounds)):
            checked.drop(each.statement, why)
        else:
            yield each


def _is_inferred(command: Command) -> bool:
    return isinstance(command, Constraint) and command.origin == "inferred"


def _kind_wanted(command: Command) -> str | None:
    return command.value if isinstance(command, Want) and command.slot == "category" else None


def _against_the_kind(
    guess: _Stated, stated: list[_Stated], starts_over: bool, grounds: Grounds
) -> str | None:
    """Why an inferred kind of product is not searched for, if it is not."""
    if not (kind := _kind_wanted(guess.command)):
        return None
    rivals = [
        each
        for each in stated
        if _kind_wanted(each.command) and each.statement.thing == guess.statement.thing
    ]
    if any(not _is_inferred(each.command) and _is_sold(each.command, grounds) for each in rivals):
        return "the shopper named the kind of product"
    is_named = any(wish.slot == "category" and wish.wanted and wish.firm for wish in grounds.dialogue.wishes)
    if is_named and not (starts_over or guess.statement.replaces or guess.statement.thing):
        return "it would end the search, and nothing says that the shopper has turned to another"
    if not _is_sold(guess.command, grounds) and any(_is_sold(each.command, grounds) for each in stated):
        return f"the shop has no {kind}"
    return None


def _is_sold(command: Command, grounds: Grounds) -> bool:
    kind, source = _kind_wanted(command), grounds.utterance.meaning
    return (
        kind is not None
        and len(kind_called(grounds.catalog, kind, source.get() if source else None).members) > 0
    )


def _soft_wishes(stated: list[_Stated], checked: Checked, grounds: Grounds) -> list[Command]:
    """A quoted listing is no command, whatever it says. Its words may only be given a slot."""
    known = [command.value for command in grounds.utterance.parsed if isinstance(command, Constraint)]
    for statement, command in stated:
        is_said = isinstance(command, Want) and command.origin == "said" and not command.range
        value = command.value if isinstance(command, Want) else ""
        if is_said and not _kind_wanted(command) and not any(is_same(value, each) for each in known):
            label = command.model_copy(update={"firm": False, "hedged": False, "replaces": False})
            checked.keep(statement, label, "the customer quotes a listing", softened=True)
        else:
            checked.drop(statement, "the meaning of a quoted listing is known")
    return checked.commands


def _merged(
    intent: Intent, steering: list[Command], stated: list[_Stated], checked: Checked, grounds: Grounds
) -> list[Command]:
    for statement, command in stated:
        is_softened = isinstance(command, Constraint) and statement.firm and not command.firm
        reason = _REASONS[command.origin if isinstance(command, Constraint) else "said"]
        checked.keep(statement, command, reason, softened=is_softened)
    if intent in _SEARCHING and any(isinstance(command, Constraint) for command in checked.commands):
        steering = [each for each in steering if _goes_with_wishes(each, checked, grounds)]
    if not steering and all(isinstance(command, Aside) for command in checked.commands):
        return []
    things = _things(stated)
    if things and grounds.dialogue.kinds and not any(isinstance(each, StartOver) for each in steering):
        steering = [StartOver(), *steering]
    own = [command for thing in things for command in thing]
    shared = [*steering, *(command for command in checked.commands if command not in own)]
    shared += _limits_kept([*shared, *own], checked, grounds)
    commands = [*shared, *(command for thing in things for command in (Thing(), *thing))]
    return _with_search_words(commands, grounds)


def _goes_with_wishes(steering: Command, checked: Checked, grounds: Grounds) -> bool:
    """The two answers are given apart, and may explain the same words in two ways."""
    if steering in grounds.parsed and not isinstance(steering, Asking):
        return True
    match steering:
        case StartOver() if not any(map(_kind_wanted, checked.commands)):
            reason = "it would leave nothing to search for, and the message changes a wish"
        case Reject(product_ids=()):
            reason = "the new wishes say what was wrong with the list"
        case AskAbout() | Compare() | Advise() | Buy():
            reason = "the message is a search"
        case _:
            return True
    checked.rulings.append(
        Ruling(said=f"{steering.type}, beside new wishes", verdict="dropped", reason=reason)
    )
    return False


def _things(stated: list[_Stated]) -> list[list[Command]]:
    """The commands of each of several things. Empty if only one kind is wanted."""
    numbered: defaultdict[int, list[Command]] = defaultdict(list)
    for statement, command in stated:
        if statement.thing is not None:
            numbered[statement.thing].append(command)
    things = [commands for commands in numbered.values() if any(map(_kind_wanted, commands))]
    return things if len(things) > 1 else []


def _limits_kept(commands: list[Command], checked: Checked, grounds: Grounds) -> list[Command]:
    """The budgets and refusals that the model passed over, or would lose by leaving the search."""
    kept: list[Command] = []
    is_a_question = any(isinstance(each, Asking) and not isinstance(each, AskRange) for each in commands)
    given = [(each.type, each.value) for each in commands if isinstance(each, Want | Avoid)]
    for limit in [] if is_a_question else [*_plainly_stated(grounds), *_carried_over(commands, grounds)]:
        has_a_budget = any(isinstance(each, Want) and each.budget for each in (*commands, *kept))
        if (limit.type, limit.value) not in given and not (limit.budget and not limit.span and has_a_budget):
            kept.append(limit)
            reason = (
                "the message plainly says so" if limit.span else "only the model heard a change of search"
            )
            said = f"{limit.type} {limit.value}, which the model left out"
            checked.rulings.append(Ruling(said=said, verdict="kept", reason=reason))
    if any(isinstance(each, Retract) and not (each.slot or each.value) for each in commands):
        # "Scratch that" names no wish, and only the regex parser works out which is meant.
        kept += [each for each in grounds.parsed if isinstance(each, Retract) and each.wish_id]
    return kept


def _plainly_stated(grounds: Grounds) -> Iterator[Want | Avoid]:
    """A refusal of what no product has would change nothing, and is often the misreading of a story."""
    for command in grounds.parsed:
        match command:
            case Want(firm=True, budget=Range() as budget) if budget.high or budget.low:
                yield command
            case Avoid(firm=True, slot="feature", free_from=False):
                if roots(command.value) and len(having(grounds.catalog, command.value)):
                    yield command
            case Avoid(firm=True):
                yield command


def _carried_over(commands: list[Command], grounds: Grounds) -> Iterator[Want | Avoid]:
    """The standing budget and refusals, when only the model thinks that the shopper has left the search."""
    leaving = [
        each for each in commands if isinstance(each, StartOver) or (isinstance(each, GoBack) and each.to)
    ]
    is_confirmed = any(isinstance(each, StartOver | GoBack) for each in grounds.parsed)
    is_a_new_start = grounds.is_foreign and not any(isinstance(each, Constraint) for each in commands)
    if not leaving or is_confirmed or is_a_new_start or any(isinstance(each, Retract) for each in commands):
        return
    for wish in grounds.dialogue.wishes:
        fields = wish.model_dump(include=set(Constraint.model_fields))
        if wish.firm and wish.origin != "inferred":
            if not wish.wanted:
                yield Avoid(**fields)
            elif wish.budget and isinstance(leaving[0], StartOver):
                yield Want(**fields)


def _with_search_words(commands: list[Command], grounds: Grounds) -> list[Command]:
    """Mutes the words that the model has replaced: a search for "my trousers slip" would find no belt."""
    wants = [command for command in commands if isinstance(command, Want) and not command.range]
    is_retold = grounds.is_foreign or any(
        isinstance(command, Thing | GoBack) or (_kind_wanted(command) and _is_inferred(command))
        for command in commands
    )
    asides = [Aside(span=want.span) for want in wants if want.origin != "said" and want.span]
    if is_retold and not all(isinstance(command, SmallTalk) for command in commands):
        asides = [Aside(span=(0, len(grounds.message)))]
    muted = [each.span for each in (*asides, *commands) if not isinstance(each, Want) or each.budget]

    def searched(command: Command) -> Command:
        if command in wants and isinstance(command, Want) and command.origin == "said" and command.span:
            is_lost = any(overlap(command.span, span) for span in muted)
            if is_lost or (
                not is_same(command.value, grounds.text(command.span)) and command.slot == "category"
            ):
                return command.model_copy(update={"origin": "reworded"})
        return command

    return [*asides, *map(searched, commands)]
