"""Which values of a product's options some words name: "54" is "54 cm", and "the blue one" is "Navy"."""

import re
from typing import NamedTuple

from graph.answers.topics import colors_in, sizes_in
from tools.attributes.standard import STANDARD, colors_named, slot_of
from tools.language.lexicon import FILLER
from tools.language.words import fold

_TOKEN = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+(?:['’][^\W\d_]+)?")
_REFUSED = re.compile(r"\b(?:not|except|anything but|instead of|rather than)\b.*?(?=[,.;]|\bbut\b|$)")
_HOW_MANY = re.compile(r"\b\d+ (?:of|pairs?)\b")
_MANNERS = ("please", "thanks")

Options = dict[str, list[str]]


class NamedValues(NamedTuple):
    values: Options
    """By option. Several values mean that the words fit them equally."""
    rest: list[str]
    """The words that named none."""


def values_named(text: str, options: Options) -> NamedValues:
    """A word serves one option only, the first that it fits: "32" is not both the waist and the leg."""
    said = [word for word in option_words(text) if word not in _MANNERS]
    for name, values in options.items():
        written = [value for value in values if fold(value).strip() == fold(text).strip()]
        if exact := written or [value for value in values if said and option_words(value) == said]:
            return NamedValues({name: exact}, [])
    rest, found = option_words(_HOW_MANY.sub(" ", _REFUSED.sub(" ", fold(text)))), {}
    for name in sorted(options, key=lambda name: not set(option_words(name)) <= set(rest)):
        values, used = _best(rest, options[name], slot_of(name))
        if values:
            found[name] = values
            for word in used:
                rest.remove(word)
    return NamedValues(found, rest)


def option_words(text: str) -> list[str]:
    """Unlike `words`, it keeps "9.5" and "I'm" whole, and parts "54cm"."""
    return _TOKEN.findall(fold(text))


def _best(said: list[str], values: list[str], slot: str | None) -> tuple[list[str], set[str]]:
    """The values that fit best, and the words that named them."""
    meant, used = _by_vocabulary(said, values, slot)
    if not meant and (whole := _spelt_out(said, values)):
        return whole, set(option_words(whole[0]))
    shared = {value: _shared(value, said) for value in meant or values}
    if not meant and slot == "size":  # The "large" of "extra large" does not name Large.
        shared = {value: common - used for value, common in shared.items()}
    most = max(map(len, shared.values()))
    best = [value for value, common in shared.items() if len(common) == most and (most or meant)]
    # "Black" is Black before it is Black/Green, and "160" is 160 cm before it is 160 cm Wide.
    plainest = [v for v in best if all(set(option_words(v)) <= set(option_words(other)) for other in best)]
    best = plainest or best
    return best, (used if meant else set()).union(*(shared[value] for value in best))


def _spelt_out(said: list[str], values: list[str]) -> list[str]:
    """The longest values of several words that were said in full."""
    own = {value: option_words(value) for value in values}
    held = [
        value for value in values if own[value][1:] and f" {' '.join(own[value])} " in f" {' '.join(said)} "
    ]
    return [value for value in held if len(own[value]) == max(len(own[other]) for other in held)]


def _by_vocabulary(said: list[str], values: list[str], slot: str | None) -> tuple[list[str], set[str]]:
    text = " ".join(said)
    if slot == "color":
        colors = colors_in(text)
        meant = {shade for color in colors for shade in STANDARD["color"].meant(color)}
        used = {word for color in colors for word in color.split()} & set(said)
        return [value for value in values if meant & colors_named(value)], used
    sizes, names = sizes_in(text)
    if slot == "size":
        used = {word for name in names for word in name.split() if word.isalpha() or len(name.split()) > 1}
        return [value for value in values if sizes & STANDARD["size"].of_option(value)], used
    return [], set()


def _shared(value: str, said: list[str]) -> set[str]:
    own = set(option_words(value))
    common = {word for word in own.intersection(said) if word not in FILLER or word[0].isdigit()}
    figures, said_figures = ({word for word in each if word[0].isdigit()} for each in (own, said))
    # "54 cm" has only its unit in common with "56 cm".
    return set() if figures and said_figures and figures.isdisjoint(said_figures) else common
