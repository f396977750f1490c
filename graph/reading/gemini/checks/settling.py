"""Making one reading of a turn's checked commands."""

from collections.abc import Iterator, Sequence

from graph.commands import Avoid, Command, Intent, Retract, StartOver, Want
from graph.reading.gemini.checks.evidence import Evidence, overlap
from graph.reading.intent import intent_of
from tools.wishes import Span

_SEARCHING: tuple[Intent, ...] = ("buying", "browsing")


def settle(
    intent: Intent, commands: Sequence[Command], evidence: Evidence
) -> tuple[Intent, tuple[Command, ...]]:
    """The commands decide the intent. The model's word counts only between buying and browsing."""
    if (known := evidence.scripted) is not None:
        return intent_of(known, evidence.dialogue), (*known, *_labels(commands))
    wanted = [command.span for command in commands if _is_searched(command) and command.span]
    settled = [*(_sparing(wanted, command) for command in commands), *_overlooked(commands, evidence)]
    found = intent_of(settled, evidence.dialogue)
    return (intent if intent in _SEARCHING and found in _SEARCHING else found), tuple(settled)


def _is_searched(command: Command) -> bool:
    return isinstance(command, Want) and command.slot != "budget"


def _labels(commands: Sequence[Command]) -> list[Command]:
    """All that the model may add to a scripted sentence: soft wishes for words that it holds.

    Such a sentence has one meaning, and the listing that it quotes is no command, whatever it says.
    """
    return [
        command.model_copy(update={"firm": False, "replaces": False})
        for command in commands
        if isinstance(command, Want) and command.span and command.slot not in ("category", "budget")
    ]


def _sparing(wanted: list[Span], command: Command) -> Command:
    """A command's words are not searched. A quote that runs over a wanted value is cut down to spare it."""
    if command.span is None or _is_searched(command):
        return command
    start, end = command.span
    parts = []
    for kept_start, kept_end in sorted(span for span in wanted if overlap(span, command.span)):
        parts.append((start, kept_start))
        start = max(start, kept_end)
    start, end = max([*parts, (start, end)], key=lambda part: part[1] - part[0])
    return command.model_copy(update={"span": (start, end) if start < end else None})


def _overlooked(commands: Sequence[Command], evidence: Evidence) -> Iterator[Command]:
    """What the regex parser adds: a limit that the model passed over, and what a change of mind implies."""
    for found in evidence.parsed:
        match found:
            case Avoid() | Want(slot="budget") if found.span:
                needed = not any(overlap(found.span, command.span) for command in commands)
            case Retract(wish_id=str()):  # The "that" of "scratch that".
                needed = any(command == Retract(span=command.span) for command in commands)
            case Want(slot="gender", span=None):  # Another product, for the same person.
                starts_over = any(isinstance(command, StartOver) for command in commands)
                needed = starts_over and not any(_is_recipient(command) for command in commands)
            case _:
                needed = False
        if needed:
            yield found


def _is_recipient(command: Command) -> bool:
    return isinstance(command, Want) and command.slot == "gender"
