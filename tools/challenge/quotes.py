"""Finding shelves and whole card values in a message, whatever sentence is around them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tools.arrays import Numbers, contains
from tools.catalog.card import VALUE_LENGTH
from tools.catalog.catalog import Catalog
from tools.catalog.columns import key
from tools.language.lexicon import FILLER
from tools.language.words import Token, tokens
from tools.wishes import Span

_LONGEST_SHELF = 14
_SURE_LENGTH = 4
_MOST_WORDS = 200


class Quote(NamedTuple):
    phrase: str
    span: Span
    places: range
    """Which of the message's words it covers."""

    @property
    def is_long(self) -> bool:
        """Too long to be a shopper's own words by chance."""
        return len(self.places) >= _SURE_LENGTH

    def holds(self, span: Span) -> bool:
        return self.span[0] <= span[0] and span[1] <= self.span[1]

    def overlaps(self, span: Span) -> bool:
        return self.span[0] < span[1] and span[0] < self.span[1]


class MessageQuotes(NamedTuple):
    shelves: list[Quote]
    values: list[Quote]


@lru_cache(maxsize=512)
def quotes_in(catalog: Catalog, message: str) -> MessageQuotes:
    runs = list(_runs_of(tokens(message)[:_MOST_WORDS]))
    keys = np.array([key(run.phrase) for run in runs], np.int64)
    values = [runs[place] for place in np.flatnonzero(contains(catalog.columns.sorted_phrases, keys))]
    shelves = [
        run
        for run in runs
        if len(run.places) <= _LONGEST_SHELF
        and run.phrase in catalog.shelves_by_phrase
        and not any(value.is_long and value.holds(run.span) and value != run for value in values)
    ]
    # Inside a shelf's name, "leather" is not a second thing that the shopper said.
    own = [
        value for value in values if not any(shelf.holds(value.span) and shelf != value for shelf in shelves)
    ]
    return MessageQuotes(shelves, [value for value in own if not FILLER.issuperset(value.phrase.split())])


def owners(catalog: Catalog, quote: Quote) -> Numbers:
    """The products that have this value on their card, in ascending order."""
    phrases, wanted = catalog.columns.sorted_phrases, key(quote.phrase)
    return catalog.columns.phrase_owners[phrases.searchsorted(wanted) : phrases.searchsorted(wanted, "right")]


def _runs_of(found: list[Token]) -> Iterator[Quote]:
    for first, opening in enumerate(found):
        text = ""
        for last in range(first, len(found)):
            text = f"{text} {found[last].word}" if text else opening.word
            if len(text) > VALUE_LENGTH:
                break
            yield Quote(text, (opening.start, found[last].end), range(first, last + 1))
