"""Spans that name a value of the shop's own columns, or one of its own names for a size."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from graph.commands import Want
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.message import Message, Piece
from graph.reading.parser.value_spans import runs
from tools.arrays import Mask, Numbers
from tools.attributes.claims import is_substance
from tools.attributes.standard import is_own_size
from tools.catalog.catalog import Catalog
from tools.catalog.kinds import is_product_noun
from tools.language.lexicon import FILLER
from tools.language.words import singular, stem
from tools.search.wordings import called

_TOO_GENERAL = WORDS["aspect"] | FILLER
_ONLY_NEW = pattern(
    "brand new|unused|new condition|(?<=only )new|(?<=be )new{END}|{START}new(?= (?:only|please|not) )"
)
_NO_VALUE = WORDS["opinion"] | WORDS["vague"] | WORDS["body"] | _TOO_GENERAL


def column_values(message: Message) -> Iterator[Piece]:
    """A choice, by its value. Before a product's noun, any but a size or a degree is part of its name."""
    slots = _slots_by_value(message.catalog)
    for words in runs(message) if slots else ():
        value = " ".join(map(message.spelt, words))
        value = value if value in slots else singular(value)
        if (
            value not in slots
            or not message.is_content(words.start)
            or _names_a_kind(message, words[-1], slots[value])
        ):
            continue
        for slot in slots[value]:
            stands_apart = slot == "size" or value in WORDS["degree"]
            if not stands_apart and (message.is_a_product(words.stop) or _is_lettered(message, words)):
                continue
            is_shop_wide = not stands_apart and _filled_in(message.catalog, slot).mean() > 0.5
            if is_shop_wide or any(
                _is_chosen_by(message, slot, value, k) for k in _kinds_in_view(message, words)
            ):
                is_labelled = slot == "size" and message.at(words.stop) in ("size", "sized")
                is_firm = slot != "size" or is_labelled or message.is_a_product(words.stop)
                want = Want(slot=slot, value=value, firm=is_firm)
                yield Piece("value", range(words.start, words.stop + is_labelled), want)


def _is_lettered(message: Message, words: range) -> bool:
    """As "usb" is in "usb c"."""
    return len(message.at(words.stop)) == 1 and message.is_content(words.stop)


def _names_a_kind(message: Message, index: int, slots: list[str]) -> bool:
    """A paperback is a thing elsewhere, but in a shop with a column of formats it is one of those."""
    if "size" in slots:  # Titles that end in a size make it look like a noun.
        return message.is_sold_as(index) or is_product_noun(message.spelt(index))
    return message.is_sold(index) or (message.is_a_product(index) and "format" not in slots)


def _kinds_in_view(message: Message, value: range) -> Iterator[Numbers]:
    """The products called by each noun that the message names, or failing that by the one being sought."""
    sold = (index for index in message.everything if index not in value and message.is_sold(index))
    nouns = set(map(message.spelt, sold)) or message.earlier_heads
    return (called(message.catalog, noun) for noun in nouns)


def _is_chosen_by(message: Message, slot: str, value: str, kind: Numbers) -> bool:
    """In a column that few of the kind fill, silence would rule out too much."""
    catalog = message.catalog
    having = catalog.columns.offer_product[catalog.attributes.choices(slot)[value]]
    return bool(np.isin(having, kind).any() and _filled_in(catalog, slot)[kind].mean() > 0.5)


@lru_cache(maxsize=64)
def _filled_in(catalog: Catalog, slot: str) -> Mask:
    is_filled = np.zeros(catalog.size, bool)
    is_filled[catalog.columns.offer_product[catalog.attributes.flat_choices(slot)[2]]] = True
    return is_filled


@lru_cache(maxsize=4)
def _slots_by_value(catalog: Catalog) -> dict[str, list[str]]:
    attributes = catalog.attributes
    slots = {size: ["size"] for size in attributes.choices("size") if is_own_size(size)}
    for column in (each for each in attributes.schema.of_type("choice") if each.source == "column"):
        for value in () if "ingredient" in column.name else attributes.choices(column.name):
            slots.setdefault(value, []).append(column.name)
    # An allergen is judged by all of a listing, and never by one column.
    telling = (value for value in slots if not (value in _NO_VALUE or value.isdigit() or is_substance(value)))
    return {value: slots[value] for value in telling}


def flags_named(message: Message) -> Iterator[Piece]:
    """A yes/no column, by its name: "oily"."""
    flags = {
        each.name for each in message.catalog.attributes.schema.of_type("yes/no") if each.source != "standard"
    }
    for words in runs(message) if flags else ():
        name = " ".join(map(message.spelt, words))
        flag = next((each for each in (name, f"{name} safe", f"{name} compatible") if each in flags), None)
        if (
            flag
            and name not in FILLER
            and name not in ("new", "sale")
            and not _is_asked_for(message, flag, words)
        ):
            # The "skin" of "oily skin" says no more than the column does.
            yield Piece(
                "value",
                range(words.start, words.stop + (message.at(words.stop) in WORDS["body"])),
                Want(slot=flag, value=flag),
            )


def named_values(message: Message) -> Iterator[Piece]:
    """A value beside the name of its option or column leaves no doubt, whatever it is: "stiff flex"."""
    attributes = message.catalog.attributes
    said = [stem(message.at(index)) for index in message.everything]
    for attribute in attributes.schema.of_type("choice"):
        name = [*map(stem, attribute.name.split())]
        if attribute.source == "standard" or name[0] not in said or attribute.name in _TOO_GENERAL:
            continue
        values = attributes.choices(attribute.name)
        for start in (index for index in message.everything if said[index : index + len(name)] == name):
            stop = start + len(name)
            for length in (2, 1):
                for own in (range(start - length, start), range(stop, stop + length)):
                    if (value := message.text(own)) in values and (
                        value != "a" or message.at(own.start - 1) == "an"
                    ):
                        words = range(min(own.start, start), max(own.stop, stop))
                        yield Piece("value", words, Want(slot=attribute.name, value=value))


def condition_new(message: Message) -> Iterator[Piece]:
    """Mostly "new" only means another one. Where a shop also sells used goods, these wordings are firm."""
    conditions = message.catalog.attributes.choices("condition")
    for words, _ in message.find(_ONLY_NEW) if "new" in conditions and len(conditions) > 1 else ():
        yield Piece("value", words, Want(slot="condition", value="new"))


def _is_asked_for(message: Message, flag: str, words: range) -> bool:
    """A dishwasher may be on sale beside what is dishwasher safe."""
    return flag.count(" ") >= len(words) and message.is_sold(words[-1])
