"""Requirements in the shopper's own words. One filters only if some listing of the kind bears it out."""

from itertools import islice

from graph.commands import Aside, Avoid, Command, Want
from graph.reading.parser.antecedents import told_of_before
from graph.reading.parser.clauses import Clause
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.message import Message
from graph.reading.parser.own_measures import as_the_kind_measures, as_the_kind_takes
from graph.reading.parser.refused_words import as_the_kind_says, refusal_in
from graph.reading.parser.requests import NamedThing
from graph.reading.parser.sought_kinds import Kinds
from graph.reading.parser.stretches import Stretch, stretches_in
from tools import thresholds

_MOST_TESTED = 3
_LONGEST_NAME = 5
_LONGEST_LABEL = 2
_LONGEST_FACT = 3
_OF_TASTE = (
    WORDS["opinion"] | WORDS["degree"] | WORDS["vague"] | {"for", "me", "us", "him", "his", "her", "as"}
)
_REFUSING = ("refuse", "refused", "allergy", "allergy_after", "free", "free_of", "drop", "never_again")
_OF_A_PART = pattern("(?:have|has|need|needs|take|takes|use|uses|runs? on|goes on|of those|kind|sort|type)")


def held_against_the_kind(
    message: Message, clauses: list[Clause], things: list[NamedThing], commands: list[Command], kinds: Kinds
) -> list[Command]:
    """What the listings of the kind say settles what the words alone leave open."""
    if not len(kinds.members):
        return _with_a_shorter_name(message, things, commands)
    commands = [
        as_the_kind_takes(message, as_the_kind_says(message, each, kinds), kinds) for each in commands
    ]
    commands = [as_the_kind_measures(each, kinds) for each in commands]
    taken = {index for each in commands if _stands(each, clauses, kinds) for index in _words(message, each)}
    stretches = stretches_in(clauses, things, list(kinds.names), taken)
    for stretch in islice((each for each in stretches if _may_be_required(each, commands)), _MOST_TESTED):
        commands = _with_the_stretch(commands, stretch, kinds)
    commands += filter(None, [told_of_before(clauses, things, commands, kinds)])
    return [_in_other_words(each, kinds) for each in commands]


def _with_a_shorter_name(
    message: Message, things: list[NamedThing], commands: list[Command]
) -> list[Command]:
    """Keywords may put a requirement after the name: "helmet dial fit"."""
    named = [each for each in commands if isinstance(each, Want) and each.slot == "category"]
    if len(named) != 1 or len(things) != 1 or len(things[0].name) > _LONGEST_NAME:
        return commands
    said = sorted(things[0].name)
    for name, rest in ((said[:cut], said[cut:]) for cut in reversed(range(1, len(said) - 1))):
        kinds, value = Kinds(message, (message.value(name),)), message.value(rest)
        if message.is_sold(name[-1]) and kinds.best_chance(value) >= thresholds.PLAINLY_STATED:
            kind_span, span = (message.span(range(part[0], part[-1] + 1)) for part in (name, rest))
            shorter = named[0].model_copy(update={"value": kinds.names[0], "span": kind_span})
            described = Want(slot="feature", value=value, described=True, span=span)
            return [*(shorter if each is named[0] else each for each in commands), described]
    return commands


def _words(message: Message, command: Command) -> range:
    return message.words_at(command.span) if command.span else range(0)


def _stands(command: Command, clauses: list[Clause], kinds: Kinds) -> bool:
    """A feature that was pieced together from plain words may give way to a fuller description."""
    message = kinds.message
    if not isinstance(command, Want):
        return not isinstance(command, Aside) and not _is_only_guessed(command, clauses)
    if command.slot not in ("feature", "use_case", "style"):
        return command.firm or command.hedged
    words = _words(message, command)
    is_listed = any(piece.want and piece.words == words for clause in clauses for piece in clause.pieces)
    is_a_particle = command.value == "down" and message.is_content(words.start - 1)  # "Folds down".
    is_a_model = any(map(str.isdigit, command.value)) and kinds.some_have(command)
    return (command.firm or command.hedged) and ((is_listed and not is_a_particle) or is_a_model)


def _is_only_guessed(command: Command, clauses: list[Clause]) -> bool:
    """No word of the message refuses anything. The metal of "it has to cut metal" only sounds unwanted."""
    return isinstance(command, Avoid) and not any(
        each.is_negative or each.has(*_REFUSING) for each in clauses
    )


def _may_be_required(stretch: Stretch, commands: list[Command]) -> bool:
    """A purpose that is told in a story only ranks."""
    clause, message, words = stretch.clause, stretch.clause.message, stretch.words
    if any(_belongs_to(stretch, each) for each in commands if isinstance(each, Want | Avoid)):
        return False
    is_a_purpose = message.at(words.start - 1) in ("for", "to") or message.at(words.start - 2) == "for"
    is_terse = clause.is_bare and clause.number == 0 and clause.is_last and not clause.has("request")
    return stretch.is_demanded or is_terse or not is_a_purpose


def _belongs_to(stretch: Stretch, wish: Want | Avoid) -> bool:
    """As the "reaches" of "reaches 120 psi" does, and the "dial" of "a blue dial"."""
    message, words = stretch.clause.message, stretch.words
    own = _words(message, wish)
    if not own or wish.slot == "category" or not (wish.firm or wish.hedged) or not set(own).isdisjoint(words):
        return False
    between = message.text(range(min(own.stop, words.stop), max(own.start, words.start))).split()
    is_beside = own.start in stretch.clause.words and {"and", "that", "which"}.isdisjoint(between)
    is_a_verb = len(stretch.telling) == 1 and message.at(words.start - 1) in ("to", "will", "would", "thatll")
    if wish.amount:
        return is_a_verb or (is_beside and "with" not in between and len(stretch.telling) <= _LONGEST_LABEL)
    leads_up_to_it = len(stretch.telling) == 1 and words.stop <= own.start
    return is_beside and (leads_up_to_it or (wish.slot in ("color", "material") and own.stop == words.start))


def _with_the_stretch(commands: list[Command], stretch: Stretch, kinds: Kinds) -> list[Command]:
    message, span = stretch.clause.message, stretch.clause.message.span(stretch.words)
    within = [each for each in commands if not set(_words(message, each)).isdisjoint(stretch.words)]
    inner = [each for each in within if isinstance(each, Want) and each.slot == "feature"]
    if stretch.is_demanded:
        commands = [each for each in commands if not (each in within and isinstance(each, Avoid))]
    others = [each for each in commands if each not in inner]
    if stretch.is_negated:
        return [*others, *_negated(stretch, kinds)] if stretch.is_demanded else commands
    filtering = [each for each in inner if (each.firm or each.hedged) and kinds.some_have(each)]
    is_covered = set(stretch.telling) <= {index for each in filtering for index in _words(message, each)}
    if is_covered or (filtering and not stretch.is_demanded):
        return commands
    if value := _borne_out(stretch, kinds):
        is_firm = stretch.is_demanded and not stretch.clause.has("hedge", "welcome")
        described = Want(
            slot="feature", value=value, firm=is_firm, hedged=not is_firm, described=True, span=span
        )
        return [*others, described]
    if not stretch.is_demanded or any(each.firm for each in inner):
        return commands
    # Beside another condition, words that no listing bears out are too often only the sentence's.
    is_alone = not any(
        isinstance(each, Want | Avoid) and each.firm and each.slot not in ("category", "gender")
        for each in others
    )
    is_firm = is_alone and _is_a_fact(stretch) and not stretch.clause.has("hedge", "welcome")
    return [*others, Want(slot="feature", value=_as_said(message, stretch.words), firm=is_firm, span=span)]


def _is_a_fact(stretch: Stretch) -> bool:
    """A listing would state "a motion sensor" if it were true. "Will last for years" is a hope."""
    message, words = stretch.clause.message, stretch.words
    said = set(message.text(words).split())
    is_the_shoppers_doing = not {"i", "we", "he", "she"}.isdisjoint(message.before(words.start, 3).split())
    is_a_bare_verb = (
        len(words) == 1 and not stretch.clause.has("having") and not message.text(words).endswith("s")
    )
    is_plain = len(stretch.telling) <= _LONGEST_FACT and said.isdisjoint(_OF_TASTE)
    return is_plain and not is_the_shoppers_doing and not is_a_bare_verb


def _borne_out(stretch: Stretch, kinds: Kinds) -> str | None:
    """All of it, or else what follows its verb: the "A3 paper" of "handles A3 paper"."""
    message, words = stretch.clause.message, stretch.words
    least = thresholds.MEETS_THE_REQUIREMENT if stretch.is_demanded else thresholds.PLAINLY_STATED
    if kinds.best_chance(whole := _as_said(message, words)) >= least:
        return whole
    if not stretch.is_demanded or not stretch.telling[1:]:
        return None
    rest = _as_said(message, range(stretch.telling[1], words.stop))
    return rest if kinds.best_chance(rest) >= thresholds.PLAINLY_STATED else None


def _as_said(message: Message, words: range) -> str:
    return " ".join(message.as_written(words).lower().split())


def _negated(stretch: Stretch, kinds: Kinds) -> list[Command]:
    """ "Doesn't take pods" refuses a part, while "won't leak" wishes for what a listing may promise."""
    message, span = stretch.clause.message, stretch.clause.message.span(stretch.words)
    if refused := refusal_in(message, stretch.telling, kinds):
        return [Avoid(slot="feature", value=refused, span=span)]
    if _OF_A_PART.search(message.before(stretch.telling[0], 4)):
        value = message.value(range(stretch.telling[0], stretch.words.stop))
        is_told = kinds.best_chance(value) >= thresholds.PLAINLY_STATED
        return [Avoid(slot="feature", value=value, firm=is_told, described=is_told, span=span)]
    if message.at(stretch.words.start) not in (
        *WORDS["negative"],
        "without",
    ):  # The negation came before the thing.
        return [Avoid(slot="feature", value=message.value(stretch.telling), firm=False, span=span)]
    value = _as_said(message, stretch.words)
    is_promised = kinds.best_chance(value) >= thresholds.PLAINLY_STATED
    return [Want(slot="feature", value=value, firm=is_promised, described=is_promised, span=span)]


def _in_other_words(command: Command, kinds: Kinds) -> Command:
    """No listing of the kind has the shopper's word for a feature, and one plainly means the same."""
    if not isinstance(command, Want | Avoid) or command.slot != "feature" or not command.firm:
        return command
    if command.described or command.free_from or command.range or any(map(str.isdigit, command.value)):
        return command
    is_meant = not kinds.some_have(command) and kinds.best_chance(command.value) >= thresholds.PLAINLY_STATED
    return command.model_copy(update={"described": True}) if is_meant else command
