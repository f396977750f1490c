"""Telling a question about the shop from a search or a question about a product, whoever read the message.

The more that is at stake, the nearer a message must be to one of the owner's questions.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from graph.answers.answer import Answer
from graph.answers.topics import read_topic
from graph.commands import (
    Aside,
    AskAbout,
    AskRange,
    AskShop,
    Avoid,
    Command,
    Retract,
    SmallTalk,
    StartOver,
    Want,
)
from graph.dialogue import Dialogue
from graph.mentions import roots
from graph.reading.parser.message import Message
from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import HEADLINE
from tools.language.lexicon import FILLER
from tools.language.words import stem, words
from tools.meaning.meaning import Meaning
from tools.owner.answers import Nearest, finder_of, stems_of
from tools.wishes import Span


class Bars(NamedTuple):
    """The least likeness at which a message gets an owner's answer."""

    service: float
    """The reader took it to be about the shop, so no search is lost."""
    question: float
    """It is put as a question, and asks for no goods."""
    listing: float
    """It was taken to be about a product, whose listing does not say."""
    phrase: float
    """It might ask for goods, but has only the words of the answer's questions."""
    loose_phrase: float
    """It has other words too."""
    verbatim: float = 0.95


BY_MEANING = Bars(service=0.45, question=0.52, listing=0.52, phrase=0.65, loose_phrase=0.8)
BY_WORDS = Bars(service=0.5, question=0.65, listing=0.8, phrase=0.75, loose_phrase=0.9)

_MOST_SENTENCES = 4
_OPENER = r"(?:how|whats?|when|where|who|why|is|are|am|do|does|can|could|will|would|should|may)\b"
_BETWEEN_SENTENCES = re.compile(rf"(?<=[.?!;])\s+|(?:,|,? and|,? also|,? but) (?={_OPENER})", re.IGNORECASE)
_QUESTION = re.compile(rf"^(?:(?:and|so|ok|also|but) )?(?:{_OPENER}|which\b|if\b)|\?")
_ASKS_FOR_GOODS = re.compile(
    r"\b(?:you (?:\w+ )?(?:have|got|sell|stock|carry|recommend|suggest)|got any|show|find me|looking for"
    r"|(?:there|need|want|like|get|see|buy) (?:an?|some|any|new|something|anything)|best|ones"
    r"|(?:what|how) about)\b|^(?:something|anything)"
)
_FOR_SALE = re.compile(r"\b(?:for sale|in stock|to buy)\b")
_ADDRESSES_THE_SHOP = re.compile(r"\b(?:you|your|i|my)\b")
_POINTS = re.compile(r"\b(?:it|its|this|that|they|them|these|those|one)\b")
_NO_STEERING = Want | Avoid | Retract | StartOver | Aside | SmallTalk | AskRange
_NO_SEARCH = StartOver | Retract | Aside | SmallTalk

AnswerOf = Callable[[tuple[Command, ...]], Answer]


def with_shop_questions(
    commands: tuple[Command, ...],
    message: str,
    before: Dialogue,
    catalog: Catalog,
    meaning: Meaning | None,
    answer_of: AnswerOf,
) -> tuple[Command, ...]:
    """`answer_of` gives what the listings say to some commands."""
    judge, whole = _Judge(before, catalog, meaning), (0, len(message))
    if any(isinstance(command, AskAbout) for command in commands):
        asked = judge.instead_of_a_listing(message, lambda: answer_of(commands))
        return commands if asked is None else (AskShop(answer=asked, span=whole),)
    sentences = list(_sentences(message))
    found: dict[Span, Command] = {}
    for span in sentences if 1 < len(sentences) <= _MOST_SENTENCES else ():
        own = [command for command in commands if _overlaps(command, span) or not command.span]
        if asked_of_the_shop := judge.of(message[slice(*span)], own):
            found[span] = asked_of_the_shop
    if not found:
        only = judge.of(message, commands)
        if only is None:
            return commands
        return (
            *_of_the_product_in_focus(message, before, answer_of),
            only.model_copy(update={"span": whole}),
        )
    rest = [command for command in commands if not any(_overlaps(command, span) for span in found)]
    if all(isinstance(command, _NO_SEARCH) for command in rest):
        return tuple(command.model_copy(update={"span": whole}) for command in found.values())
    # "I need a helmet. Do you ship to Canada?" is a search with an answer beside it.
    beside = [each.model_copy(update={"span": span}) for span, each in found.items()]
    return (*rest, *beside)


def _of_the_product_in_focus(message: str, before: Dialogue, answer_of: AnswerOf) -> tuple[Command, ...]:
    """ "Is there a warranty?" sounds like a question to the shop, yet the listing may give its own."""
    focus = before.focus()
    if len(focus) != 1 or _ADDRESSES_THE_SHOP.search(message.lower()):
        return ()
    asked = (AskAbout(product_ids=(focus[0].id,), topic=message, span=(0, len(message))),)
    listing = answer_of(asked)
    return asked if listing.gap is None and roots(message) & _roots_said(listing) else ()


def _roots_said(listing: Answer) -> set[str]:
    """An answer opens with its product's name, which says nothing."""
    return roots(listing.message) - roots(" ".join(product.title for product in listing.products))


def _sentences(message: str) -> Iterator[Span]:
    start = 0
    for between in _BETWEEN_SENTENCES.finditer(message):
        yield start, between.start()
        start = between.end()
    if start < len(message):
        yield start, len(message)


def _overlaps(command: Command, span: Span) -> bool:
    return command.span is not None and command.span[0] < span[1] and span[0] < command.span[1]


class _Judge:
    def __init__(self, before: Dialogue, catalog: Catalog, meaning: Meaning | None) -> None:
        self.before, self.catalog = before, catalog
        self.finder = finder_of(catalog.shop.answers, meaning.encoder if meaning else None)
        self.bars = BY_MEANING if meaning else BY_WORDS

    def instead_of_a_listing(self, message: str, answer_of: Callable[[], Answer]) -> int | None:
        text, nearest = message.lower(), self.finder.nearest(message)
        if nearest.answer is None or nearest.likeness < self.bars.listing or _FOR_SALE.search(text):
            return None
        listing = answer_of()
        if listing.gap in ("unanswered", "not_understood"):
            return nearest.answer
        # Asked how long delivery takes, a listing may offer its product's length.
        asked = roots(text) - roots(" ".join(self._products_in(text, nearest)))
        is_beside_the_point = (
            nearest.likeness >= (self.bars.loose_phrase if _POINTS.search(text) else self.bars.phrase)
            and read_topic(text, frozenset()).is_open
            and asked.isdisjoint(_roots_said(listing))
        )
        return nearest.answer if is_beside_the_point else None

    def of(self, sentence: str, commands: Sequence[Command]) -> Command | None:
        """None leaves it as it was read."""
        text = sentence.lower()
        if not all(isinstance(command, _NO_STEERING) for command in commands) or not stems_of(text):
            return None
        nearest = self.finder.nearest(text)
        if nearest.likeness < self.bars.service:
            return None
        is_service = (
            any(isinstance(each, SmallTalk) and each.topic == "service" for each in commands)
            and not any(isinstance(each, Want) for each in commands)
            and bool(_QUESTION.search(text) or not _ASKS_FOR_GOODS.search(text))
        )
        if not (is_service or self._is_no_search(text, commands, nearest)):
            return None
        if nearest.answer is not None:
            return AskShop(answer=nearest.answer)
        # The owner should learn of a question that no answer covers.
        is_sure = is_service or (_asks_for_a_fact(text) and nearest.likeness >= self.bars.phrase)
        return SmallTalk(topic="service") if is_sure else None

    def _is_no_search(self, text: str, commands: Sequence[Command], nearest: Nearest) -> bool:
        bars, is_a_question = self.bars, _asks_for_a_fact(text)
        if not is_a_question and self._names_a_listing(text):
            return False
        if nearest.likeness >= bars.verbatim and _QUESTION.search(text):
            return True
        limits = (each for each in commands if isinstance(each, Want | Avoid) and each.firm)
        if _FOR_SALE.search(text) or any(limit.slot not in ("category", "feature") for limit in limits):
            return False
        products = self._products_in(text, nearest)
        if is_a_question and not any(isinstance(each, AskRange) for each in commands):
            is_near = nearest.likeness >= bars.question
            return is_near and (not products or self._only_mentions(products, text, nearest))
        has_other_words = not stems_of(text) <= nearest.own_stems | nearest.common_stems
        return not products and nearest.likeness >= (bars.loose_phrase if has_other_words else bars.phrase)

    def _only_mentions(self, products: list[str], text: str, nearest: Nearest) -> bool:
        """As "can I return a bike?" does, while "which bike has a warranty?" asks for one."""
        named = rf"\b(?:{'|'.join(map(re.escape, products))})\b"
        picks_one = re.search(rf"\b(?:which|what)(?: (?!size |if )\w+)? {named}", text)
        if picks_one or not roots(re.sub(named, " ", text)):
            return False
        # That both speak of bikes makes two questions alike, whatever they ask.
        unnamed = self.finder.nearest(re.sub(named, "item", text))
        is_near = unnamed.answer == nearest.answer and unnamed.likeness >= self.bars.question
        return is_near or nearest.likeness >= self.bars.phrase

    def _products_in(self, text: str, nearest: Nearest) -> list[str]:
        """The "guide" of a size guide and the "parcel" of a delivery are none."""
        message = Message(text, self.before, self.catalog, None)
        named = (message.at(index) for index in message.everything if message.is_a_product(index))
        return [word for word in named if stem(word) not in nearest.common_stems]

    def _names_a_listing(self, text: str) -> bool:
        """Whether one product's title or category has all its telling words, as where gift cards are sold."""
        holders = [
            self.catalog.fulltext.holding(word, HEADLINE) for word in words(text) if word not in FILLER
        ]
        return bool(holders) and len(reduce(np.intersect1d, holders)) > 0


def _asks_for_a_fact(text: str) -> bool:
    return bool(_QUESTION.search(text)) and not _ASKS_FOR_GOODS.search(text)
