"""Spans for the two ends of what joins one thing to another: "an HDMI to VGA adapter"."""

from collections.abc import Iterator
from itertools import takewhile

from graph.commands import Want
from graph.reading.parser.cues import WORDS
from graph.reading.parser.message import Message, Piece
from tools.catalog.fulltext import TITLE
from tools.language.dictionary import is_jargon
from tools.language.words import singular

_LONGEST_END = 3


def ends_joined(message: Message) -> Iterator[Piece]:
    """Both ends are required: side by side if some listing has them so, and otherwise each by itself."""
    for link in (index for index in message.everything if message.at(index) == "to"):
        first, second = _end_before(message, link), _end_after(message, link)
        if not (first and second and _are_ends(message, first, second)):
            continue
        both = range(first.start, second.stop)
        fulltext, said = message.catalog.fulltext, message.value(both)
        if len(fulltext.holding(said)) or len(fulltext.holding_together(said)):
            yield _required(message, both, both)
        else:
            yield _required(message, range(first.start, second.start), first)
            yield _required(message, second, second)


def _end_before(message: Message, link: int) -> range:
    start = link - 1
    if len(message.at(start)) == 1 or message.at(start) in WORDS["mating"]:  # "USB C", "XLR male".
        start -= 1
    if message.at(start - 1) in WORDS["mating"]:
        start -= 1
    return range(start, link) if message.is_content(start) else range(0)


def _end_after(message: Message, link: int) -> range:
    def is_of_a_name(index: int) -> bool:
        return message.is_content(index) or (index > link + 1 and message.at(index) in ("a", "b", "c"))

    run = takewhile(is_of_a_name, range(link + 1, link + _LONGEST_END + 2))
    nouns = (index for index in run if singular(message.spelt(index)) in WORDS["connector"])
    return range(link + 1, next(nouns, 0))


def _are_ends(message: Message, first: range, second: range) -> bool:
    """Those of "clips to tidy cables" are not."""
    if message.is_sold_as(first[-1]) and message.at(second.start).isalpha():
        return False
    is_a_code = any(is_jargon(message.spelt(index)) for index in (*first, second.start))
    linked = message.value(range(first.start, second.start + 1))
    return is_a_code or len(message.catalog.fulltext.holding(linked, TITLE)) > 0


def _required(message: Message, words: range, named: range) -> Piece:
    return Piece("value", words, Want(slot="feature", value=message.as_written(named).lower()))
