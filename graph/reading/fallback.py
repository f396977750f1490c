"""A message to read, and the regex parser, which reads it when a model cannot."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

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
    """A message with its context. Each reading of it by code is made once, when first needed."""

    message: str
    dialogue: Dialogue
    """As it was before the message."""
    catalog: Catalog
    meaning: MeaningSource | None = None
    may_be_scripted: bool = False
    recalls_a_product: bool = False
    """The challenge's customer tells of one from memory, so a loose word must not rule it out."""

    @cached_property
    def scripted(self) -> list[Command] | None:
        """What it means, if it is one of the scripted customer's sentences."""
        return read_scripted(self.message, self.dialogue, self.catalog) if self.may_be_scripted else None

    @cached_property
    def quotes_listings(self) -> bool:
        """Whether the customer speaks in a listing's own words, which are exact evidence."""
        said = (*(exchange.message for exchange in self.dialogue.exchanges[:1]), self.message)
        return self.may_be_scripted and any(is_quoted(each, self.catalog) for each in said)

    @cached_property
    def parsed(self) -> list[Command]:
        if self.scripted is not None:
            return self.scripted
        meaning = self.meaning.get() if self.meaning and not self.quotes_listings else None
        is_grounded = not (self.recalls_a_product or self.quotes_listings)
        return parse(self.message, self.dialogue, self.catalog, meaning, is_grounded)


def read_with_regex(utterance: Utterance, *, because: str, calls: tuple[ModelCall, ...] = ()) -> Reading:
    """`calls` are those already made for this turn, which are paid for although nothing of them is used."""
    return Reading(
        intent=intent_of(utterance.parsed, utterance.dialogue),
        commands=tuple(utterance.parsed),
        router="regex",
        reason=f"The regex parser read it: {because}.",
        calls=calls,
    )


class ReadingFailed(Exception):
    """A reader could not read the message."""

    def __init__(self, reason: str, detail: str, calls: tuple[ModelCall, ...] = ()) -> None:
        """`reason` is a short fixed name, by which fallbacks are counted."""
        super().__init__(detail)
        self.reason, self.detail, self.calls = reason, detail, calls


class Reader(Protocol):
    """Reads a message in the graph's two steps. Either may raise `ReadingFailed`."""

    def classify_intent(self, utterance: Utterance) -> Reading: ...

    def extract_slots(self, so_far: Reading, utterance: Utterance) -> Reading: ...


@dataclass(frozen=True)
class WithFallback:
    """A reader that never fails: what `reader` cannot read goes, whole, to the regex parser."""

    reader: Reader
    on_fallback: Callable[[ReadingFailed], None]

    def classify_intent(self, utterance: Utterance) -> Reading:
        if not utterance.message.strip():
            return read_with_regex(utterance, because="there were no words for a model")
        return self._or_regex(lambda: self.reader.classify_intent(utterance), utterance)

    def extract_slots(self, so_far: Reading, utterance: Utterance) -> Reading:
        if so_far.router == "regex":
            return so_far
        return self._or_regex(lambda: self.reader.extract_slots(so_far, utterance), utterance)

    def _or_regex(self, step: Callable[[], Reading], utterance: Utterance) -> Reading:
        try:
            return step()
        except ReadingFailed as failure:
            self.on_fallback(failure)
            return read_with_regex(utterance, because=failure.detail, calls=failure.calls)
