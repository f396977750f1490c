"""Products that a question names: "the Ektorp sofa", "Kiehl's Ultra Facial Cream", "the Fellgate"."""

from collections.abc import Iterator

import numpy as np

from graph.reading.parser.cues import WORDS
from graph.reading.parser.message import Message, Piece
from graph.references import resolve
from tools.arrays import Numbers, contains, union
from tools.catalog.naming import name_of
from tools.language.common import is_english
from tools.language.lexicon import COLORS
from tools.language.words import singular, words

_NAME_FIELDS = "{title brand kinds}"
_LONGEST_NAME = 12
_MOST_STARTS = 60
_MOST_NAMESAKES = 40
_INSIDE_A_NAME = frozenset({"the", "of", "and", "s", "+", "/"})


def named_products(message: Message) -> Iterator[Piece]:
    """The latest list comes first, then earlier ones, and then the catalog."""
    done = 0
    for start in [index for index in message.everything if message.is_content(index)][:_MOST_STARTS]:
        if start < done:
            continue
        if shown := _shown_of_brand(message, start):
            yield Piece("pointer", range(start, start + 1), product_ids=shown)
            continue
        run, holders = _longest_run(message, start)
        if run and (number := _the_one_meant(message, run, holders)) is not None:
            done = run.stop
            yield Piece("pointer", run, product_ids=(message.catalog.at(number).id,))


def _shown_of_brand(message: Message, index: int) -> tuple[str, ...]:
    is_alone = message.at(index - 1) == "the" and not message.is_content(index + 1)
    return (
        resolve(message.at(index), message.dialogue, message.catalog)
        if is_alone and message.vocabulary.brand(message.at(index))
        else ()
    )


def _holding(message: Message, index: int) -> Numbers:
    text, vocabulary = message.spelt(index), message.vocabulary
    names = (
        text,
        message.value([index]),
        message.as_written(range(index, index + 1)),
        *vocabulary.synonyms(text),
        *vocabulary.derived(text),
    )
    return message.catalog.fulltext.holding_any(tuple(dict.fromkeys(names)), _NAME_FIELDS)


def _longest_run(message: Message, start: int) -> tuple[range, Numbers]:
    """The most words from here on that one product's name has."""
    holders, stop = _holding(message, start), start + 1
    for index in range(start + 1, start + _LONGEST_NAME if len(holders) else 0):
        if message.at(index) in _INSIDE_A_NAME - {"and"} or (
            message.at(index) == "and"
            and not message.is_capitalised(index + 1)
            and message.at(index + 1) != "the"
        ):
            continue
        if message.at(index) == "," or not (message.is_content(index) or message.is_capitalised(index)):
            break
        left = holders[contains(_holding(message, index), holders)]
        if len(left):
            holders, stop = left, index + 1
        elif not message.is_capitalised(index):
            break
    return range(start, stop if len(holders) else start), holders


def _the_one_meant(message: Message, run: range, holders: Numbers) -> int | None:
    catalog, said = message.catalog, [index for index in run if message.is_content(index)]
    telling = [
        i
        for i in said
        if not message.is_a_product(i)
        and message.at(i) not in WORDS["part"] | WORDS["aspect"] | WORDS["fitting"]
        and message.at(i) not in COLORS
    ]
    is_proper = any(
        message.is_capitalised(i) or (message.at(i).isalpha() and not is_english(message.at(i)))
        for i in telling
    )
    if len(run) > 2 and message.vocabulary.brand(message.after(run.start, 2)):
        telling, is_proper = said, True
    before = (
        run.start
        - 1
        - (
            message.at(run.start - 1) in WORDS["opinion"]
            or message.at(run.start - 1) in ("original", "classic")
        )
    )
    is_definite = message.at(before) in ("the", "that", "this", "your") or (
        message.at(before) in ("and", "or", "vs") and is_proper
    )
    if message.at(before) in ("my", "our", "a", "an", "any", "his", "her", "which", "what", "some") or not (
        is_definite or (is_proper and len(said) > 1)
    ):
        return None
    is_a_name = bool(telling) and (is_proper or len(said) > 1)
    for products in (
        [message.dialogue.focus(), *message.dialogue.lists()[:10]]
        if is_a_name or message.is_sold(run[-1])
        else ()
    ):
        shown = [
            n for product in products if (n := catalog.number_of(product.id)) is not None and n in holders
        ]
        if shown and (is_a_name or len(shown) == 1):
            return (
                _closest_name(message, run, np.array(shown))
                if is_proper and len(said) > 1 and not message.vocabulary.brand(message.text(run))
                else shown[0]
            )
    if (
        is_a_name
        and (len(holders) <= _MOST_NAMESAKES or (is_proper and message.is_sold(run[-1])))
        and (is_proper or message.is_sold(run[-1]) or len(holders) == 1)
    ):
        return _closest_name(message, run, union(holders)[: 5 * _MOST_NAMESAKES])
    return None


def _closest_name(message: Message, run: range, numbers: Numbers) -> int:
    """The one whose name says the least besides, and is the kind of thing named."""
    said = {singular(word) for word in words(f"{message.as_written(run)} {message.value(run)}")}
    catalog = message.catalog
    is_the_kind = contains(message.members(message.spelt(run[-1])), numbers) | (not message.is_sold(run[-1]))
    extra = [
        len({singular(word) for word in words(name_of(catalog.at(int(n))).partition(",")[0])} - said)
        for n in numbers
    ]
    return int(numbers[np.lexsort((-catalog.prior[numbers], extra, ~is_the_kind))[0]])
