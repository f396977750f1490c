"""What a model's answer is checked against: the message, the dialogue, and the regex parser's reading."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean

from graph.commands import Command
from graph.reading.fallback import Utterance
from graph.reading.gemini.schema import ModelAnswer
from graph.reading.outcome import Ruling
from graph.references import resolve
from tools.language.dictionary import is_english
from tools.language.numbers import numbers_in
from tools.language.words import Token, tokens, words
from tools.wishes import Span

# The share of a message's words that are English or the shop's own, below which it is in another language.
_FOREIGN_IF_THE_MODEL_SAYS_SO = 0.75
_FOREIGN_ANYWAY = 0.34
_LANGUAGE = re.compile(r"[A-Za-z][A-Za-z -]{1,29}")
_DIGITS = re.compile(r"\d+(?:[.,' \u00a0]\d{3}(?!\d))*(?:[.,]\d{1,2}(?!\d))?")
_DECIMALS = re.compile(r"[.,](\d{1,2})$")


class Dropped(Exception):
    """Its text says why something that the model said is not used."""


@dataclass
class Checked:
    """The commands that have passed the checks so far, and a ruling on each thing that the model said."""

    commands: list[Command] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)

    def keep(self, said: ModelAnswer, command: Command, reason: str, *, softened: bool = False) -> None:
        self.rulings.append(
            Ruling(said=_described(said), verdict="softened" if softened else "kept", reason=reason)
        )
        if command not in self.commands:
            self.commands.append(command)

    def drop(self, said: ModelAnswer, reason: object) -> None:
        self.rulings.append(Ruling(said=_described(said), verdict="dropped", reason=str(reason)))


class Grounds:
    def __init__(self, utterance: Utterance, language: str | None = None) -> None:
        self.utterance = utterance
        self.message, self.dialogue, self.catalog = utterance.message, utterance.dialogue, utterance.catalog
        self.is_foreign = language is not None

    @property
    def parsed(self) -> list[Command]:
        """The regex parser's reading, as a second opinion. It has none on another language."""
        return [] if self.is_foreign else self.utterance.parsed

    @cached_property
    def _tokens(self) -> list[Token]:
        return tokens(self.message)

    @cached_property
    def numbers(self) -> set[float]:
        """In words or in digits, however a country groups those."""
        written = (_value_of(found[0]) for found in _DIGITS.finditer(self.message))
        return {*written, *(number.value for number in numbers_in(self.message))}

    def find(self, quote: str | None) -> Span | None:
        """Where the message has these words in this order, whatever their case and punctuation."""
        quote = (quote or "").strip()
        quoted, said = words(quote), [token.word for token in self._tokens]
        for start in range(len(said) if quoted else 0):
            if said[start] == quoted[0] and said[start : start + len(quoted)] == quoted:
                return self._tokens[start].start, self._tokens[start + len(quoted) - 1].end
        # Some scripts put no space between words, and an emoji is no word.
        start = -1 if quote.isascii() else self.message.find(quote)
        return (start, start + len(quote)) if start >= 0 else None

    def quoted(self, *quotes: str | None) -> Span:
        if span := next(filter(None, map(self.find, quotes)), None):
            return span
        raise Dropped("its quote is not in the message")

    def text(self, span: Span) -> str:
        return self.message[slice(*span)]

    def tokens_in(self, span: Span | None) -> list[Token]:
        """All of them, without a span."""
        return [token for token in self._tokens if span is None or overlap(span, (token.start, token.end))]

    def products(self, *references: str) -> tuple[str, ...]:
        """Only products that were shown can be pointed at."""
        found = (resolve(reference, self.dialogue, self.catalog) for reference in references)
        return tuple(dict.fromkeys(product_id for ids in found for product_id in ids))


def foreign_language(claimed: str | None, utterance: Utterance) -> str | None:
    """None for English. The model's claim is checked, since it turns off the regex parser's say."""
    vocabulary = utterance.catalog.vocabulary
    said = [word for word in words(utterance.message) if not word.isdigit()]
    if not said or utterance.scripted is not None:
        return None
    known = fmean(word.isascii() and (is_english(word) or vocabulary.count(word) > 0) for word in said)
    if claimed is None:
        return "the language of the message" if known < _FOREIGN_ANYWAY and len(said) > 2 else None
    is_named = _LANGUAGE.fullmatch(claimed) and words(claimed)[0] not in ("en", "english")
    return claimed if is_named and known < _FOREIGN_IF_THE_MODEL_SAYS_SO else None


def overlap(one: Span | None, other: Span | None) -> bool:
    return one is not None and other is not None and one[0] < other[1] and other[0] < one[1]


def _value_of(digits: str) -> float:
    decimals = _DECIMALS.search(digits)
    whole = re.sub(r"\D", "", digits[: decimals.start()] if decimals else digits)
    return float(f"{whole}.{decimals[1] if decimals else 0}")


def _described(said: ModelAnswer) -> str:
    fields = said.model_dump(exclude_defaults=True)
    kind, quote = fields.pop("type"), fields.pop("quote")
    return " ".join([kind, *(f"{name}={value}" for name, value in fields.items()), f"from “{quote}”"])
