"""Units of measure, and what a measure may be of."""

from typing import NamedTuple

from tools.language import word_lists
from tools.language.words import phrase, singular, stem


class Unit(NamedTuple):
    name: str
    dimension: str
    size: float
    """In the dimension's base unit."""


def _units() -> dict[str, Unit]:
    units: dict[str, Unit] = {}
    for (definition,), names in word_lists.rules("units.txt"):
        dimension, size = definition.split()
        plurals = [f"{name}s" for name in names if len(name) > 1 and name != "in"]
        units |= dict.fromkeys([*plurals, *names], Unit(names[0], dimension, float(size)))
    return units


UNITS = _units()
SIGNS = {'"': "inch", "”": "inch", "″": "inch", "''": "inch", "'": "ft", "’": "ft", "′": "ft", "%": "percent"}
SIGNS |= {"°": "degree", '\\"': "inch"}  # Some exports escape their quotes.
ASPECTS = word_lists.heads("aspects.txt")
"""What each word measures: "taller" is "height"."""
SIDES = frozenset({"width", "height", "depth", "length", "thickness", "diameter", "size"})
COUNTS = frozenset({"pack", "servings", "seats", "teeth"})
"""The dimensions that count things, and may be named before the number: "serves 16", "pack of 4"."""
LOAD = ("capacity", "load", "max", "maximum", "user", "limit")
"""The labels of a weight that a product bears, and that is not its own."""
SUITS = "suitsage"
"""The label of the ages that a product is for."""
UP_TO = "upto"
"""The label of a figure that is the most a product takes. Asked with it, a range counts too."""

# Shops and shoppers both write ounces for fluid ounces, and a boat for two people has two seats.
_CONFUSED = {"oz": "fl oz", "fl oz": "oz", "serving": "seat", "seat": "serving"}


def unit_named(text: str) -> Unit | None:
    return UNITS.get(SIGNS.get(text) or phrase(text))


def readings_of(unit: Unit) -> list[Unit]:
    return [unit, *([UNITS[_CONFUSED[unit.name]]] if unit.name in _CONFUSED else [])]


def label_of(word: str) -> str:
    """The form in which the words beside a number are compared."""
    return ASPECTS.get(word) or stem(singular(word) if word.endswith("ves") else word)


def is_lesser(comparative: str) -> bool:
    """Whether the word asks for less of its aspect, as "lighter" and "narrowest" do."""
    return comparative.startswith(("narrow", "shallow", "short", "thin", "light", "small"))
