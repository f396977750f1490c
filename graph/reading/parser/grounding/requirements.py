"""Requirements in the shopper's own words, such as "an oven that cleans itself"."""

from itertools import islice

from graph.commands import Aside, Avoid, Command, Want
from graph.reading.parser.clauses import Clause
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.grounding.refused_words import refusal_in
from graph.reading.parser.grounding.sought_kinds import Kinds
from graph.reading.parser.grounding.stretches import Stretch, stretches_in
from graph.reading.parser.message import Message
from graph.reading.parser.requests import NamedThing
from tools import thresholds
from tools.language.lexicon import synonyms

_MOST_TESTED = 3
_LONGEST_NAME = 5
_LONGEST_LABEL = 2
_LONGEST_FACT = 3
_PERSONAL = frozenset({"for", "me", "us", "him", "his", "her", "as"})
_OF_TASTE = WORDS["opinion"] | WORDS["degree"] | WORDS["vague"] | _PERSONAL
_REFUSING = ("refuse", "refused", "allergy", "allergy_after", "free", "free_of", "drop", "never_again")
_CAN_DO_WITH_IT = pattern(
    "(?:(?:i|we|he|she|they) (?:can|could)|(?:can|could) (?:i|we|he|she|they))"
    "(?: (?:still|actually|safely))?$"
)
_OF_A_PART = pattern("have|has|needs?|takes?|uses?|runs? on|goes on|of those|kind|sort|type")


def with_requirements(
    commands: list[Command], clauses: list[Clause], things: list[NamedThing], kinds: Kinds
) -> list[Command]:
    standing = (each for each in commands if _stands(each, clauses, kinds))
    taken = {index for each in standing for index in _words(kinds.message, each)}
    stretches = stretches_in(clauses, things, kinds, taken)
    for stretch in list(
        islice((each for each in stretches if _may_be_required(each, commands)), _MOST_TESTED)
    ):
        commands = _with_the_stretch(commands, stretch, kinds)
    return commands


def with_a_shorter_name(commands: list[Command], things: list[NamedThing], message: Message) -> list[Command]:
    """Nothing has the whole name. Keywords may put a requirement after it: "helmet dial fit"."""
    named = [each for each in commands if isinstance(each, Want) and each.slot == "category"]
    if len(named) != 1 or len(things) != 1 or len(things[0].name) > _LONGEST_NAME:
        return commands
    said = sorted(things[0].name)
    for name, rest in ((said[:cut], said[cut:]) for cut in reversed(range(1, len(said) - 1))):
        kinds, value = Kinds(message, (message.value(name),)), message.value(rest)
        if message.is_sold(name[-1]) and kinds.plainly_meet(value):
            kind_span, span = (message.span(range(part[0], part[-1] + 1)) for part in (name, rest))
            shorter = named[0].model_copy(update={"value": kinds.names[0], "span": kind_span})
            described = Want(slot="feature", value=value, described=True, span=span)
            return [*(shorter if each is named[0] else each for each in commands), described]
    return commands


def in_other_words(command: Command, kinds: Kinds) -> Command:
    """No listing of the kind has the shopper's word for a feature, and one plainly means the same."""
    if not isinstance(command, Want | Avoid) or command.slot != "feature" or not command.firm:
        return command
    if command.described or command.free_from or command.range or any(map(str.isdigit, command.value)):
        return command
    is_a_term = " to " in command.value or command.value[-2:-1] == " "  # "DVI to VGA", "grade B".
    if is_a_term or "secondhand" in synonyms(command.value):
        return command  # It is stated or not, and its words are in many other phrases.
    is_meant = not kinds.some_have(command) and kinds.plainly_meet(command.value)
    return command.model_copy(update={"described": is_meant})


def _words(message: Message, command: Command) -> range:
    return message.words_at(command.span) if command.span else range(0)


def _stands(command: Command, clauses: list[Clause], kinds: Kinds) -> bool:
    """A feature that was pieced together from plain words may give way to a fuller requirement."""
    if isinstance(command, Avoid):  # The metal of "it has to cut metal" only sounds unwanted.
        return any(clause.is_negative or clause.has(*_REFUSING) for clause in clauses)
    if not isinstance(command, Want):
        return not isinstance(command, Aside)
    if command.slot not in ("feature", "use_case", "style") or not _filters(command):
        return _filters(command)
    words = _words(kinds.message, command)
    is_listed = any(piece.want and piece.words == words for clause in clauses for piece in clause.pieces)
    is_a_particle = command.value == "down" and kinds.message.is_content(words.start - 1)  # "Folds down".
    is_a_model = any(map(str.isdigit, command.value)) and kinds.some_have(command)
    return (is_listed and not is_a_particle) or is_a_model


def _filters(wish: Want | Avoid) -> bool:
    return wish.firm or wish.hedged


def _may_be_required(stretch: Stretch, commands: list[Command]) -> bool:
    """A purpose that is told in a story only ranks."""
    clause, message, words = stretch.clause, stretch.clause.message, stretch.words
    if any(_belongs_to(stretch, each) for each in commands if isinstance(each, Want | Avoid)):
        return False
    if len(words) == 1 and _CAN_DO_WITH_IT.search(message.before(words.start, 3)):
        return False  # "Boots I could wear" are any boots.
    is_a_purpose = message.at(words.start - 1) in ("for", "to") or message.at(words.start - 2) == "for"
    is_terse = clause.is_bare and clause.number == 0 and clause.is_last and not clause.has("request")
    return stretch.is_demanded or is_terse or not is_a_purpose


def _belongs_to(stretch: Stretch, wish: Want | Avoid) -> bool:
    """As the "reaches" of "reaches 120 psi" does, and the "dial" of "a blue dial"."""
    message, words = stretch.clause.message, stretch.words
    own = _words(message, wish)
    if not own or wish.slot == "category" or not _filters(wish) or not set(own).isdisjoint(words):
        return False
    between = message.text(range(min(own.stop, words.stop), max(own.start, words.start))).split()
    is_beside = own.start in stretch.clause.words and {"and", "that", "which"}.isdisjoint(between)
    is_a_verb = len(stretch.telling) == 1 and message.at(words.start - 1) in ("to", "will", "would", "thatll")
    if wish.amount:
        return is_a_verb or (is_beside and "with" not in between and len(stretch.telling) <= _LONGEST_LABEL)
    leads_up_to_it = len(stretch.telling) == 1 and words.stop <= own.start
    return is_beside and (leads_up_to_it or (wish.slot in ("color", "material") and own.stop == words.start))


def _with_the_stretch(commands: list[Command], stretch: Stretch, kinds: Kinds) -> list[Command]:
    message = kinds.message
    within = [each for each in commands if not set(_words(message, each)).isdisjoint(stretch.words)]
    features = [each for each in within if isinstance(each, Want) and each.slot == "feature"]
    if stretch.is_demanded:
        commands = [each for each in commands if not (each in within and isinstance(each, Avoid))]
    others = [each for each in commands if each not in features]
    if stretch.is_negated:
        return [*others, _negated(stretch, kinds)] if stretch.is_demanded else commands
    stated = [each for each in features if _filters(each) and kinds.some_have(each)]
    is_covered = set(stretch.telling) <= {index for each in stated for index in _words(message, each)}
    if is_covered or (stated and not stretch.is_demanded):
        return commands
    wish = Want(slot="feature", value=stretch.as_said(), span=stretch.span)
    is_firm = stretch.is_demanded and not stretch.clause.has("hedge", "welcome")
    if value := _borne_out(stretch, kinds):
        described = {"value": value, "firm": is_firm, "hedged": not is_firm, "described": True}
        return [*others, wish.model_copy(update=described)]
    if not stretch.is_demanded or any(each.firm for each in features):
        return commands
    return [*others, wish.model_copy(update={"firm": is_firm and _is_a_fact(stretch, others)})]


def _borne_out(stretch: Stretch, kinds: Kinds) -> str | None:
    """All of it, or what follows its verb, or else a code in it: the "A3" of "handles A3 paper"."""
    least = thresholds.MEETS_THE_REQUIREMENT if stretch.is_demanded else thresholds.PLAINLY_STATED
    if kinds.best_chance(stretch.as_said()) >= least:
        return stretch.as_said()
    rest = stretch.as_said(stretch.telling[1]) if stretch.is_demanded and stretch.telling[1:] else None
    if rest and kinds.plainly_meet(rest):
        return rest
    codes = (word for word in map(kinds.message.at, stretch.telling) if rest and not word.isalpha())
    return next((code for code in codes if kinds.having(code).any()), None)


def _is_a_fact(stretch: Stretch, others: list[Command]) -> bool:
    """A listing would state "a motion sensor" if it were true, while "will last for years" is a hope.

    Beside another condition, words that no listing bears out are too often only the sentence's.
    """
    message, words = stretch.clause.message, stretch.words
    slots = {each.slot for each in others if isinstance(each, Want | Avoid) and each.firm}
    said = message.text(words).split()
    is_the_shoppers_doing = not {"i", "we", "he", "she"}.isdisjoint(message.before(words.start, 3).split())
    is_a_bare_verb = len(said) == 1 and not stretch.clause.has("having") and not said[0].endswith("s")
    is_plain = len(stretch.telling) <= _LONGEST_FACT and _OF_TASTE.isdisjoint(said)
    # "A corner that's crying out for a lamp."
    is_plain = is_plain and (
        len(stretch.telling) > 1 or message.stance(words).mentioned < thresholds.SURE_OF_STANCE
    )
    return slots <= {"category", "gender"} and is_plain and not (is_the_shoppers_doing or is_a_bare_verb)


def _negated(stretch: Stretch, kinds: Kinds) -> Command:
    """ "Doesn't take pods" refuses a part, while "won't leak" wishes for what a listing may promise."""
    message, span, first = kinds.message, stretch.span, stretch.telling[0]
    if refused := refusal_in(stretch.telling, kinds):
        return Avoid(slot="feature", value=refused, span=span)
    if _OF_A_PART.search(message.before(first, 4)):
        is_told = kinds.plainly_meet(part := message.value(range(first, stretch.words.stop)))
        return Avoid(slot="feature", value=part, firm=is_told, described=is_told, span=span)
    if not stretch.holds_its_negation:
        return Avoid(slot="feature", value=message.value(stretch.telling), firm=False, span=span)
    is_promised = kinds.plainly_meet(stretch.as_said())
    return Want(slot="feature", value=stretch.as_said(), firm=is_promised, described=is_promised, span=span)
