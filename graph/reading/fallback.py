"""A reading by the regex parser."""

from graph.dialogue import Dialogue
from graph.reading.outcome import Reading
from graph.reading.regex import intent_of, parse
from graph.usage import ModelCall
from tools.catalog.catalog import Catalog


def read_with_regex(
    message: str, dialogue: Dialogue, catalog: Catalog, *, because: str, calls: tuple[ModelCall, ...] = ()
) -> Reading:
    """`calls` are those already made for this turn, which are paid for although nothing of them is used."""
    commands = parse(message, dialogue, catalog)
    return Reading(
        intent=intent_of(commands, dialogue),
        commands=tuple(commands),
        router="regex",
        reason=f"The regex parser read it: {because}.",
        calls=calls,
    )
