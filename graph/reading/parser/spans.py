"""Every rule proposes spans by itself, and one resolver picks among them."""

from collections.abc import Callable, Iterable, Iterator

from graph.reading.parser.amount_spans import amounts
from graph.reading.parser.column_spans import column_values, condition_new, flags_named, named_values
from graph.reading.parser.connector_spans import ends_joined
from graph.reading.parser.cues import cues
from graph.reading.parser.grade_spans import grades
from graph.reading.parser.keyword_spans import keyword_cues
from graph.reading.parser.message import Message, Piece
from graph.reading.parser.normal_form import BREAK
from graph.reading.parser.people import people
from graph.reading.parser.pointers import pointers
from graph.reading.parser.size_spans import sizes
from graph.reading.parser.trade_units import limits_in_trade_units
from graph.reading.parser.value_spans import (
    brands,
    chosen_option,
    codes,
    credited_brands,
    designations,
    fractions,
    hyphenated_terms,
    listed_terms,
    qualities,
    signed_figures,
    unknown_brands,
    unknown_names,
)
from graph.reading.parser.year_spans import periods

_ALSO_IN_NAMES = ("drop", "thanks", "service", "mid_price")
"""Of a drop cloth, a thank you card, shipping labels and a midrange speaker."""


def _cued(message: Message) -> Iterator[Piece]:
    for label, pattern in cues():
        for words, _ in message.find(pattern):
            is_in_a_name = label in _ALSO_IN_NAMES and message.opens_a_title(words)
            yield Piece("word" if is_in_a_name else label, words)


# Of two spans as long, the earlier rule's wins.
_RULES: tuple[Callable[[Message], Iterable[Piece]], ...] = (
    chosen_option, codes, designations, signed_figures, pointers, people, sizes, periods,
    limits_in_trade_units, amounts, fractions, ends_joined, grades, condition_new, credited_brands, _cued,
    keyword_cues, listed_terms, qualities, brands, column_values, flags_named, named_values, hyphenated_terms,
    unknown_brands, unknown_names,
)  # fmt: skip


def pieces_of(message: Message) -> list[Piece]:
    """The whole message, in order. The longest spans are taken first, and any other word is a piece."""
    proposed = [piece for rule in _RULES for piece in rule(message)]
    taken: dict[int, Piece] = {}
    for piece in sorted(proposed, key=lambda piece: -len(piece.words)):
        if taken.keys().isdisjoint(piece.words):
            taken |= dict.fromkeys(piece.words, piece)
    return [
        taken.get(index) or Piece(_label(message, index), range(index, index + 1))
        for index in message.everything
        if index not in taken or taken[index].words.start == index
    ]


def _label(message: Message, index: int) -> str:
    return "break" if message.at(index) == BREAK else "word" if message.is_content(index) else "function"
