"""Limits in a unit that no table has, such as "at least 4000K" or "10x or more"."""

import re
from collections.abc import Iterator
from itertools import islice

from graph.commands import Want
from graph.reading.parser.figures import Figure, bounded
from graph.reading.parser.message import Message, Piece
from tools.language.money import money_words
from tools.language.units import UNITS

_GLUED = re.compile(r"(?P<number>\d{1,6})(?P<letters>[a-z]{1,3})")
_OF_MONEY = ("k", "p")
_LEAST_BEYOND_MONEY = 300
"""Below it, "2k" and "50p" are prices."""
_MOST_READ = 4
_MOST_VALUES = 8


def limits_in_trade_units(message: Message) -> Iterator[Piece]:
    """Each becomes a choice among the figures that the shop's listings have in that unit."""
    glued = ((index, found) for index in message.everything if (found := _GLUED.fullmatch(message.at(index))))
    for index, found in islice(glued, _MOST_READ):
        number, letters, own = int(found["number"]), found["letters"], range(index, index + 1)
        figure = bounded(message, Figure(own, own, number))
        is_money = letters in money_words(message.catalog.currency) or (
            letters in _OF_MONEY and number < _LEAST_BEYOND_MONEY
        )
        if figure.bound not in ("low", "high") or letters in UNITS or is_money:
            continue
        listed = message.vocabulary.figures_before(letters)
        is_strict = bool(
            {"over", "above", "under", "below", "than"} & set(message.text(figure.words).split())
        )
        is_strict = is_strict and message.at(figure.words.start) not in ("no", "not", "nothing")
        beyond = [each for each in listed if (each > number if figure.bound == "low" else each < number)]
        nearest = sorted(beyond + [number] * (not is_strict), key=lambda each: abs(each - number))
        if listed[1:] and nearest:
            value = " or ".join(f"{each}{letters}" for each in sorted(nearest[:_MOST_VALUES]))
            yield Piece("value", figure.words, Want(slot="feature", value=value))
