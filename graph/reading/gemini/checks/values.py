"""Tying a value to the catalog's vocabulary, and finding the words with which the shopper said it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from graph.commands import Want
from graph.mentions import root
from graph.reading.gemini.checks.evidence import Evidence
from tools.language import lexicon
from tools.language.words import Token, phrase, words
from tools.wishes import Slot, Span

LONGEST_VALUE_WORDS = 8
LONGEST_GUESS_WORDS = 3
_LONGEST_NAME_WORDS = 3


class Value(NamedTuple):
    slot: Slot
    text: str
    span: Span | None
    """None when the shopper did not say it, and it is the model's guess."""


def tie(slot: Slot, text: str, within: Span | None, evidence: Evidence) -> Value | None:
    """None for a value that neither the shopper nor the catalog has."""
    if not 0 < len(words(text)) <= LONGEST_VALUE_WORDS:
        return None
    value = _in_vocabulary(slot, text, within, evidence)
    if value is None or value.span:
        return value
    # Words can say a value without naming it: "a 6 month old" is a baby. Two readers agreeing is enough.
    wishes = (command for command in evidence.parsed if isinstance(command, Want))
    return value._replace(span=next((wish.span for wish in wishes if wish.value == value.text), None))


def _in_vocabulary(slot: Slot, text: str, within: Span | None, evidence: Evidence) -> Value | None:
    vocabulary = evidence.catalog.vocabulary
    if slot == "gender":
        department = _department(phrase(text))
        return _named(slot, department, _department, within, evidence) if department else None
    if slot == "size" and (size := lexicon.canonical_size(text)):
        value = _named(slot, size, lexicon.canonical_size, within, evidence)
        return value if value.span or size in evidence.catalog.attributes.choices("size") else None
    if slot == "brand" and (brand := vocabulary.brand(phrase(text))):
        return Value(slot, brand, _said(words(text), within, evidence))
    return _in_words("feature" if slot in ("size", "brand") else slot, text, within, evidence)


def _in_words(slot: Slot, text: str, within: Span | None, evidence: Evidence) -> Value | None:
    vocabulary = evidence.catalog.vocabulary
    corrected = [vocabulary.correct(word) for word in words(text)]
    if span := _said(words(text), within, evidence) or _said(corrected, within, evidence):
        as_written = evidence.text(span).lower()
        # Codes and measures keep their punctuation: "KT.204-15".
        return Value(slot, as_written if words(as_written) == corrected else " ".join(corrected), span)
    everyday = all(word.isalpha() and vocabulary.count(word) for word in corrected)
    if everyday and len(corrected) <= LONGEST_GUESS_WORDS and not vocabulary.has_code(text):
        return Value(slot, " ".join(corrected), None)
    return None


def _department(name: str) -> str | None:
    name = phrase(name)
    if name in lexicon.DEPARTMENTS:
        return name
    return lexicon.DEPARTMENT_WORDS.get(name) or lexicon.RECIPIENTS.get(name)


def _named(
    slot: Slot, value: str, meaning: Callable[[str], str | None], within: Span | None, evidence: Evidence
) -> Value:
    """A value that has many names: "wife" is women, and "medium" is M."""
    runs = _runs(evidence.tokens_in(within))
    return Value(slot, value, next((span for span in runs if meaning(evidence.text(span)) == value), None))


def _runs(said: list[Token]) -> Iterator[Span]:
    for length in range(1, _LONGEST_NAME_WORDS + 1):
        for first, last in zip(said, said[length - 1 :], strict=False):
            yield first.start, last.end


def _said(value: list[str], within: Span | None, evidence: Evidence) -> Span | None:
    """From the first to the last of the value's words, in any form or spelling, or else its synonym."""
    said = evidence.tokens_in(within)
    vocabulary = evidence.catalog.vocabulary
    places: dict[str, Token] = {}
    for token in said:
        places.setdefault(root(token.word), token)
        places.setdefault(root(vocabulary.correct(token.word)), token)
    found = [places[root(word)] for word in value if root(word) in places]
    if found and all(root(word) in places or word in lexicon.FILLER for word in value):
        return min(token.start for token in found), max(token.end for token in found)
    names = {"".join(value), *(name.replace(" ", "") for name in vocabulary.synonyms(" ".join(value)))}
    name_roots = {root(name) for name in names}
    return next(
        (span for span in _runs(said) if root("".join(words(evidence.text(span)))) in name_roots), None
    )
