"""The tagger's last word on a later message, lest the rules read the opposite of its sense."""

from collections.abc import Iterator

from graph.commands import Aside, Avoid, Command, Decline, Reject, Retract, Want
from graph.mentions import roots
from graph.reading.parser.clauses import Clause
from graph.reading.parser.features import NO_FEATURE
from graph.reading.parser.message import Message
from graph.reading.parser.refusals import SLOT_NOUNS
from tools import thresholds
from tools.arrays import contains, union
from tools.language.words import singular

_REFUSABLE = ("color", "material", "brand", "style", "feature")
_NAMED = "{title options details bullets}"
_MOST_TRIED = 5
_LONGEST_NAME = 3
_ASPECTS_LIFTED = SLOT_NOUNS | {"made": "material", "metal": "material"}


def overruled(message: Message, clauses: list[Clause], commands: list[Command]) -> list[Command]:
    if not message.acts or not message.dialogue.kinds or all(map(_is_a_mere_name, clauses)):
        return commands
    if message.is_surely("lift"):
        return list(dict.fromkeys(_as_lifting(message, commands)))
    is_of_the_list = message.acts["reject"] + message.acts["more"] >= thresholds.OVERRULES
    if is_of_the_list and any(isinstance(command, Reject) for command in commands):
        return [command for command in commands if not _is_a_stray_word(message, command)]
    checked = [_checked(message, clauses, command) for command in commands]
    is_idle = all(isinstance(command, Aside) or command == Retract() for command in checked)
    return [*checked, *filter(None, [_missed_refusal(message, clauses)] if is_idle else [])]


def _as_lifting(message: Message, commands: list[Command]) -> Iterator[Command]:
    """ "I can live without the pockets" takes back a wish, and refuses nothing."""
    standing = [wish for wish in message.dialogue.wishes if wish.wanted and wish.slot != "category"]
    for command in commands:
        if isinstance(command, Avoid) and any(roots(w.value) == roots(command.value) for w in standing):
            yield Retract(value=command.value, span=command.span)
        elif not _is_a_stray_word(message, command):
            yield command
    is_set_anew = {command.slot for command in commands if isinstance(command, Want)}
    for index in message.everything:
        slot = _ASPECTS_LIFTED.get(singular(message.at(index)))
        if slot and slot not in is_set_anew and message.standing(slot) and not _is_kept(message, index):
            yield from (Retract(slot=slot), Decline(attribute=slot))


def _is_kept(message: Message, index: int) -> bool:
    return not {"keep", "same", "still", "stays"}.isdisjoint(
        message.text(range(index - 3, index + 3)).split()
    )


def _is_a_stray_word(message: Message, command: Command) -> bool:
    """As is the "jumping" of "nothing is jumping out at me"."""
    if not isinstance(command, Avoid) or command.slot != "feature" or command.free_from:
        return False
    return not all(map(message.vocabulary.title_count, command.value.split()))


def _checked(message: Message, clauses: list[Clause], command: Command) -> Command:
    """A wish for what the sentence speaks against becomes a refusal or, in doubt, nothing."""
    if not isinstance(command, Want) or command.slot not in _REFUSABLE or not command.span:
        return command
    words = message.words_at(command.span)
    clause = next((clause for clause in clauses if words and words.start in clause.words), None)
    refuses = message.acts["refuse"]
    if (
        clause is None
        or (_is_a_mere_name(clause) and refuses < thresholds.OVERRULES)
        or message.is_surely("correct")
    ):
        return command
    refused = message.stance(words).refused
    is_asked_for = clause.has("request", "liked") or (
        clause.has("having") and "only" in message.text(clause.words).split()
    )
    if refused >= thresholds.OVERRULES and refuses >= thresholds.DOUBTFUL_STANCE and not is_asked_for:
        return Avoid(
            slot=command.slot,
            value=command.value,
            firm=refuses >= thresholds.LIKELY_REFUSAL,
            span=command.span,
        )
    is_in_doubt = (
        refused >= thresholds.OVERRULES or refused + refuses >= 2 * thresholds.LIKELY_REFUSAL
    ) and not is_asked_for
    return Aside(span=command.span) if is_in_doubt else command


def _is_a_mere_name(clause: Clause) -> bool:
    return clause.is_bare and len(clause.phrases) == 1 and len(clause.words) <= _LONGEST_NAME


def _missed_refusal(message: Message, clauses: list[Clause]) -> Avoid | None:
    """In "lurex is prickly", no list and no cue shows which word is refused."""
    if message.acts["refuse"] < thresholds.LIKELY_REFUSAL:
        return None
    members = union(*map(message.members, message.dialogue.kinds))
    pieces = (piece for clause in clauses for piece in clause.pieces if piece.label in ("word", "value"))
    telling = [
        piece
        for piece in pieces
        if (piece.want.slot in _REFUSABLE if piece.want else message.value(piece.words) not in NO_FEATURE)
        and not message.was_said(piece.words[-1])
        and contains(message.catalog.fulltext.holding(message.value(piece.words), _NAMED), members).any()
    ]
    best = max(telling[:_MOST_TRIED], key=lambda piece: message.stance(piece.words).refused, default=None)
    if best is None or message.stance(best.words).refused < thresholds.OVERRULES:
        return None
    want = best.want or Want(slot="feature", value=message.value(best.words))
    return Avoid(slot=want.slot, value=want.value, span=message.span(best.words))
