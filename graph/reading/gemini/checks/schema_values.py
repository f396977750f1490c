"""Filing a value under a slot of the shop's schema, and finding the words with which the shopper said it."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, get_args

from graph.mentions import root
from graph.reading.gemini.checks.grounds import Dropped, Grounds
from tools.attributes.standard import STANDARD
from tools.catalog.catalog import Catalog
from tools.language import lexicon
from tools.language.dictionary import is_english
from tools.language.words import Token, fold, phrase, words
from tools.wishes import Slot, Span

LONGEST_VALUE_WORDS = 12
LONGEST_UNSAID_WORDS = 4
_LONGEST_NAME_WORDS = 3
_WORD = re.compile(r"\w+(?:[-']\w+)*")
_TITLES_OF_A_NAME = 3
"""A word that is not English, and is in no more titles than this, is taken for a product's name."""


class Value(NamedTuple):
    slot: str
    text: str
    span: Span | None
    """None when these are not the shopper's words."""


def slot_named(name: str | None, catalog: Catalog) -> str | None:
    """One of the standard slots, or an attribute of this shop."""
    name = (name or "").strip().lower()
    name = {"price": "budget", "colour": "color"}.get(name, name)
    return name if name in get_args(Slot) or name in catalog.attributes.schema.attributes else None


def check_value(slot: str | None, text: str, within: Span, grounds: Grounds) -> Value:
    if not 0 < len(words(text)) <= LONGEST_VALUE_WORDS:
        raise Dropped("its value is empty or too long")
    catalog = grounds.catalog
    slot = slot_named(slot, catalog) or "feature"
    if slot == "gender":
        if department := _department(text):
            return _named(slot, department, _department, within, grounds)
        raise Dropped("its value is no department")
    if slot == "size" and (size := lexicon.canonical_size(text)):
        value = _named(slot, size, lexicon.canonical_size, within, grounds)
        if not value.span and size not in catalog.attributes.choices("size") and not grounds.is_foreign:
            raise Dropped("the shopper did not say that size, and the shop does not have it")
        return value
    if slot == "brand" and (brand := catalog.vocabulary.brand(phrase(text))):
        span = _span_of(words(text), None, grounds)
        is_in_another_script = not any(map(str.isascii, filter(str.isalpha, grounds.text(within))))
        if not span and not (grounds.is_foreign and is_in_another_script):
            raise Dropped("the shopper did not name that brand")
        return Value(slot, brand, span)
    value = _as_feature(text, within, grounds)
    attribute = catalog.attributes.schema.attributes.get(slot)
    if attribute and attribute.type == "yes/no":
        return Value(slot, slot, value.span)
    fits_the_slot = (
        slot in get_args(Slot) or slot in STANDARD or phrase(text) in catalog.attributes.choices(slot)
    )
    # A size that gets this far has no canonical form, so it stays a feature.
    return value._replace(slot=slot) if fits_the_slot and slot != "size" else value


def _as_feature(text: str, within: Span, grounds: Grounds) -> Value:
    vocabulary = grounds.catalog.vocabulary
    corrected = [vocabulary.correct(word) for word in words(text)]
    if span := _span_of(words(text), within, grounds) or _span_of(words(text), None, grounds):
        as_written = grounds.text(span).lower()
        # Codes and measures keep their punctuation: "KT.204-15".
        return Value("feature", as_written if words(as_written) == corrected else " ".join(corrected), span)
    if any(_may_name_a_product(name, grounds) for name in phrase(text).split(" or ")):
        raise Dropped("the shopper did not say it, and it may be a product's name or code")
    return Value("feature", " ".join(_WORD.findall(fold(text))), None)


def _may_name_a_product(name: str, grounds: Grounds) -> bool:
    vocabulary, said = grounds.catalog.vocabulary, set(words(grounds.message))
    if len(words(name)) > LONGEST_UNSAID_WORDS or vocabulary.has_code(name):
        return True
    return any(_is_a_name_or_number(word, grounds) for word in set(words(name)) - said)


def _is_a_name_or_number(word: str, grounds: Grounds) -> bool:
    vocabulary = grounds.catalog.vocabulary
    if not word.isalpha():
        return not (word.isdecimal() and (float(word) in grounds.numbers or grounds.is_foreign))
    is_rare = vocabulary.brand(word) is not None or 0 < vocabulary.title_count(word) <= _TITLES_OF_A_NAME
    return is_rare and not is_english(word) and not vocabulary.is_kind(word)


def _department(name: str) -> str | None:
    name = phrase(name)
    if name in lexicon.DEPARTMENTS:
        return name
    return lexicon.DEPARTMENT_WORDS.get(name) or lexicon.RECIPIENTS.get(name)


def _named(
    slot: str, value: str, meaning: Callable[[str], str | None], within: Span, grounds: Grounds
) -> Value:
    """A value that has many names: "wife" is women, and "medium" is M."""
    runs = _runs(grounds.tokens_in(within))
    return Value(slot, value, next((span for span in runs if meaning(grounds.text(span)) == value), None))


def _runs(said: list[Token]) -> Iterator[Span]:
    for length in range(1, _LONGEST_NAME_WORDS + 1):
        for first, last in zip(said, said[length - 1 :], strict=False):
            yield first.start, last.end


def _span_of(value: list[str], within: Span | None, grounds: Grounds) -> Span | None:
    """From the first to the last of the value's words, in any form or spelling, or else its synonym."""
    said = grounds.tokens_in(within)
    vocabulary = grounds.catalog.vocabulary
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
        (span for span in _runs(said) if root("".join(words(grounds.text(span)))) in name_roots), None
    )
