"""How much of a conversation is quoted from listings, which decides whether exact evidence rules."""

from dataclasses import dataclass, field

from tools.catalog.card import shelf_of
from tools.catalog.catalog import Catalog
from tools.challenge.quotes import Quote, quotes_in
from tools.language.lexicon import FILLER
from tools.language.words import words
from tools.request import Request, Said
from tools.wishes import Wish

_FRAME_WORDS = 4
"""Words a message may spend on a sentence around its quotes, besides filler."""


@dataclass
class Quoting:
    shelves: dict[int, int] = field(default_factory=dict)
    """Each shelf that was named, with the length of its name in words."""
    values: dict[int, list[Quote]] = field(default_factory=dict)
    """By turn."""
    unquoted: dict[int, str] = field(default_factory=dict)
    """By turn, the searchable text less its quotes."""
    reads_a_shelf: bool = False
    """A shelf's name was given in a way that nobody would come up with unaided."""
    is_sure: bool = False
    """The shopper is reading from a listing, so that exact evidence can decide alone."""

    def covers(self, wish: Wish) -> bool:
        """Whether the wish was read out of listing text, as "men" is from "Gift for men and women"."""
        if not (span := wish.span):
            return False
        return any(q.holds(span) and (self.is_sure or q.is_long) for q in self.values.get(wish.turn, []))


def find_quoting(catalog: Catalog, request: Request) -> Quoting:
    quoting = Quoting()
    has_strong_quote, mostly_quotes = False, True
    for turn, said in request.current():
        shelves, values = (
            [q for q in group if _stands(q, said)] for group in quotes_in(catalog, said.message)
        )
        for shelf in shelves:
            quoting.shelves |= dict.fromkeys(catalog.shelves_by_phrase[shelf.phrase], len(shelf.places))
        quoting.values[turn] = values
        quoting.unquoted[turn] = _without(said.searchable, shelves + values)

        quoted = len({place for quote in shelves + values for place in quote.places})
        own = sum(
            word not in FILLER and catalog.vocabulary.count(word) > 0
            for word in words(quoting.unquoted[turn])
        )
        mostly_quotes &= own <= (quoted + _FRAME_WORDS if quoted else 0)
        has_strong_quote |= any(value.is_long for value in values)
    joined = [length for shelf, length in quoting.shelves.items() if _joins_two_categories(catalog, shelf)]
    quoting.reads_a_shelf = max(joined, default=0) > 2
    quoting.is_sure = (has_strong_quote or bool(joined)) and mostly_quotes
    return quoting


def _stands(quote: Quote, said: Said) -> bool:
    """A short quote does not count once it is negated or taken back."""
    return quote.is_long or bool(said.searchable[slice(*quote.span)].strip())


def _without(text: str, quotes: list[Quote]) -> str:
    for start, end in (quote.span for quote in quotes):
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _joins_two_categories(catalog: Catalog, shelf: int) -> bool:
    """Anyone says "jackets". Only someone reading the shelf's name says "Dresses Casual"."""
    categories = catalog.at(int(catalog.on_shelf(shelf)[0])).categories
    return shelf_of(tuple(categories[-1:])) != catalog.names["shelf"][shelf]
