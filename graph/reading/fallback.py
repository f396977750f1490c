"""A message to read, and its reading by the regex parser."""

from dataclasses import dataclass
from functools import cached_property

from graph.commands import Command
from graph.dialogue import Dialogue
from graph.reading.intent import intent_of
from graph.reading.outcome import Reading
from graph.reading.parser import parse
from graph.reading.scripted import is_quoted, read_scripted
from graph.usage import ModelCall
from tools.catalog.catalog import Catalog
from tools.meaning.meaning import MeaningSource


@dataclass(frozen=True, repr=False)
class Utterance:
    message: str
    dialogue: Dialogue
    """The one before the message."""
    catalog: Catalog
    meaning: MeaningSource | None = None
    may_be_scripted: bool = False

    @cached_property
    def scripted(self) -> list[Command] | None:
        """What it means, if it is one of the scripted customer's sentences."""
        return read_scripted(self.message, self.dialogue, self.catalog) if self.may_be_scripted else None

    @cached_property
    def parsed(self) -> list[Command]:
        if self.scripted is not None:
            return self.scripted
        said = (*(exchange.message for exchange in self.dialogue.exchanges[:1]), self.message)
        needs_model = self.meaning and not (
            self.may_be_scripted and any(is_quoted(each, self.catalog) for each in said)
        )
        return parse(
            self.message,
            self.dialogue,
            self.catalog,
            self.meaning.get() if self.meaning and needs_model else None,
        )


def read_with_regex(utterance: Utterance, *, because: str, calls: tuple[ModelCall, ...] = ()) -> Reading:
    """`calls` are those already made for this turn, which are paid for although nothing of them is used."""
    return Reading(
        intent=intent_of(utterance.parsed, utterance.dialogue),
        commands=tuple(utterance.parsed),
        router="regex",
        reason=f"The regex parser read it: {because}.",
        calls=calls,
    )
