"""Products that a question names: "the Ektorp sofa", "Kiehl's Ultra Facial Cream", "the Fellgate"."""

import re
from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.message import Message, Piece
from graph.reading.parser.normal_form import BREAK
from graph.references import resolve
from tools.arrays import Numbers, contains, union
from tools.catalog.kinds import is_product_noun
from tools.catalog.naming import name_of
from tools.language.lexicon import COLORS, FILLER
from tools.language.words import singular, words

_NAME_FIELDS = "{title brand kinds}"
_HAS_THE = pattern("(?:i have|ive got|i own|we have) the(?: \\d{W})?$")
_WORD = re.compile(r"\w+")
_LONGEST_NAME = 12
_COMMON_WORDS = WORDS["part"] | WORDS["aspect"] | WORDS["fitting"] | COLORS.keys()
_LISTS_SEARCHED = 10
_MOST_STARTS = 60
_MOST_NAMESAKES = 40
_FEW_NAMESAKES = 3
_ASKING_OF = ("is", "does", "of", "about")
_INSIDE_A_NAME = frozenset({"the", "of", "and", "s", "+", "/"})


def named_products(message: Message, *, is_buying: bool = False) -> Iterator[Piece]:
    """The latest list comes first, then earlier ones, and then the catalog."""
    done = 0
    for start in [index for index in message.everything if message.is_content(index)][:_MOST_STARTS]:
        if start <= done:  # What comes straight after a name is said of it.
            continue
        if message.at(start) in _COMMON_WORDS and message.after(start + 1, 2) == "of the":
            continue  # "The weight of the".
        if shown := _shown_of_brand(message, start):
            yield Piece("pointer", range(start, start + 1), product_ids=shown)
            continue
        run, holders = _longest_run(message, start)
        run, holders = _along_a_title(message, run, holders)
        run = _without_what_is_asked(message, run)
        is_owned = _HAS_THE.search(message.before(start, 4))
        if (
            run
            and not is_owned
            and message.at(run.stop) != "ones"
            and (number := _the_one_meant(message, run, holders, is_buying)) is not None
        ):
            done = run.stop
            yield Piece("pointer", run, product_ids=(message.catalog.at(number).id,))


def is_called_so(message: Message, piece: Piece) -> bool:
    """Whether the words are the product's whole title, and not a description of it."""
    product = message.catalog.product(piece.product_ids[0])
    return product is not None and words(product.title) == words(message.as_written(piece.words))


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
        word, following = message.at(index), index + 1
        begins_another = message.as_written(range(index, following)).lower() == "and" and (
            message.is_capitalised(following) or message.at(following) == "the"
        )
        if word in _INSIDE_A_NAME and not begins_another:
            continue
        if not (message.is_content(index) or message.is_capitalised(index)):
            break
        if len(left := holders[contains(_holding(message, index), holders)]):
            holders, stop = left, following
        elif not message.is_capitalised(index):
            break
    return range(start, stop if len(holders) else start), holders


def _along_a_title(message: Message, run: range, holders: Numbers) -> tuple[range, Numbers]:
    """A title that is quoted goes on past marks and small words: "Cloud Mattress - Double"."""
    if not run or not 1 < len(holders) <= _MOST_NAMESAKES:
        return run, holders
    start = message.span(run)[0]
    said = list(_WORD.finditer(message.written, start))
    shared = np.array([_shared_words(said, message.catalog.at(int(each)).title) for each in holders])
    while shared.max() and said[shared.max() - 1][0].lower() in FILLER:
        shared = shared.clip(max=shared.max() - 1)
    longer = message.words_at((start, said[shared.max() - 1].end())) if shared.max() else run
    return (longer, holders[shared == shared.max()]) if len(longer) > len(run) else (run, holders)


def _shared_words(said: list[re.Match[str]], title: str) -> int:
    """How many words the title has in the same order, from where the first of them stands in it."""
    own, heard = _WORD.findall(title.lower()), [each[0].lower() for each in said]
    rest = own[own.index(heard[0]) :] if heard[0] in own else []
    return len(list(takewhile(bool, map(str.__eq__, heard, rest))))


def _without_what_is_asked(message: Message, run: range) -> range:
    """In "is the Acme lamp dimmable?", the last word is the question, though the title has it too."""
    nouns = [index for index in run[1:] if message.is_a_product(index)]
    is_all_that_is_asked = (
        message.before(run.start - 1, 2) in (", is", ", are") and message.at(run.stop) == BREAK
    )
    return range(run.start, nouns[-1] + 1) if nouns and is_all_that_is_asked else run


def _the_one_meant(message: Message, run: range, holders: Numbers, is_buying: bool) -> int | None:
    said = [index for index in run if message.is_content(index)]
    nouns = [
        i
        for i in said
        if message.is_a_product(i) and (message.is_sold_as(i) or not message.is_capitalised(i))
    ]
    telling = [i for i in said if i not in nouns and message.at(i) not in _COMMON_WORDS]
    opens_with_a_brand = len(run) > 2 and bool(message.vocabulary.brand(message.after(run.start, 2)))
    opens_a_pair = message.at(run.start - 1) == "," and message.at(run.stop) in ("vs", "versus")
    is_proper = opens_with_a_brand or any(message.is_capitalised(i) or message.is_coined(i) for i in telling)
    is_a_title = _is_a_whole_title(message, run, holders)
    is_proper = is_proper or is_a_title
    is_proper = (
        is_proper
        or opens_a_pair
        or (
            message.at(run.start - 1) in ("vs", "versus")
            and (len(said) > 1 or len(holders) <= _FEW_NAMESAKES)
        )
    )
    is_proper = is_proper or (is_buying and _is_a_title(message, run, holders))
    # "Acme thermometer max temperature?" has no article, and no capital that tells.
    is_terse = (
        run.start == 1 and message.is_content(run.stop) and not message.is_a_product(message.everything[-2])
    )
    is_terse = is_terse and (len(holders) == 1 or any(map(message.is_capitalised, run)))
    is_asked = message.is_surely("ask_product") or (is_terse and "?" in message.words[-1].marks)
    is_asked_of = len(said) > 1 and len(holders) <= _FEW_NAMESAKES and is_asked
    is_proper = is_proper or (is_asked_of and bool(telling))
    if not _is_definite(
        message,
        run.start,
        is_proper=is_proper,
        is_long=len(said) > 1
        or opens_a_pair
        or (is_a_title and (message.is_capitalised(run.start) or message.at(run.start - 1) in _ASKING_OF)),
    ):
        return None
    is_a_name, ends_in_a_kind = is_proper or (bool(telling) and len(said) > 1), message.is_sold(run[-1])
    for shown in _among_those_shown(message, holders) if is_a_name or ends_in_a_kind else ():
        if is_proper and len(said) > 1 and not message.vocabulary.brand(message.text(run)):
            return _closest_name(message, run, np.array(shown))
        is_its_part = message.at(run[-1]) in _COMMON_WORDS and shown[0] not in message.members(
            message.value(run)
        )
        if is_a_name or (len(shown) == 1 and not is_its_part):
            return shown[0]
    is_narrow = len(holders) <= _MOST_NAMESAKES and (is_proper or ends_in_a_kind or len(holders) == 1)
    if is_a_name and (is_narrow or (is_proper and ends_in_a_kind)):
        namesakes = union(holders)[: 5 * _MOST_NAMESAKES]
        closest = _closest_name(message, run, namesakes)
        # Between two products of one title that were never shown, a list is better than a guess.
        titles = [message.catalog.at(int(number)).title for number in namesakes] if is_buying else []
        return None if titles.count(message.catalog.at(closest).title) > 1 else closest
    return None


def _is_a_whole_title(message: Message, run: range, holders: Numbers) -> bool:
    """A bare name such as "Flit" passes for a kind of product, since it ends the titles that have it."""
    is_a_kind = is_product_noun(message.spelt(run[-1])) or message.is_sold_as(run[-1])
    is_singled_out = len(run) > 1 and len(holders) == 1 and message.at(run.start - 1) == "the"
    if len(holders) > 2 * _MOST_NAMESAKES or (is_a_kind and not is_singled_out):
        return False
    said = words(message.as_written(run))
    titles = (words(message.catalog.at(int(number)).title) for number in holders)
    return (
        any(title in (said, ["the", *said]) for title in titles)
        and message.at(run.start) not in _COMMON_WORDS
    )


def _is_a_title(message: Message, run: range, holders: Numbers) -> bool:
    """Whoever is buying names one product, in whatever letter case: "I'll take the mint"."""
    is_a_kind = message.is_sold_as(run.start) or is_product_noun(message.spelt(run.start))
    if message.at(run.start - 1) != "the" or len(holders) > _MOST_NAMESAKES:
        return False
    said = words(message.as_written(run))
    titles = [words(message.catalog.at(int(number)).title) for number in holders]
    if is_a_kind or message.at(run.start) in _COMMON_WORDS:
        return said in titles
    return any(title[: len(said)] == said for title in titles) or any(_among_those_shown(message, holders))


def _is_definite(message: Message, start: int, *, is_proper: bool, is_long: bool) -> bool:
    """Whether the words from here on are about one product, and not about a kind."""
    has_an_adjective = message.at(start - 1) in WORDS["opinion"] | {"original", "classic", "#"}
    before = message.at(start - 1 - has_an_adjective)
    if message.is_capitalised(start - 1) and message.at(start - 2) == "the":
        return True  # A name may open with any word: "the My Hero mug".
    is_one_of_many = message.is_content(start - 1) and message.at(start - 2) in ("which", "any", "some")
    if is_one_of_many or before in ("my", "our", "a", "an", "any", "his", "her", "which", "what", "some"):
        return False
    return before in ("the", "that", "this") or (
        is_proper and (is_long or before in ("your", "and", "or", "vs", "versus"))
    )


def _among_those_shown(message: Message, holders: Numbers) -> Iterator[list[int]]:
    for products in [message.dialogue.focus(), *message.dialogue.lists()[:_LISTS_SEARCHED]]:
        numbers = (message.catalog.number_of(product.id) for product in products)
        if shown := [number for number in numbers if number is not None and number in holders]:
            yield shown


def _closest_name(message: Message, run: range, numbers: Numbers) -> int:
    """The one whose name says the least besides, and is the kind of thing named."""
    said = {singular(word) for word in words(f"{message.as_written(run)} {message.value(run)}")}
    catalog = message.catalog
    can_decide = len(numbers) > 1 and message.is_sold(run[-1])
    is_the_kind = contains(message.members(message.spelt(run[-1])) if can_decide else numbers[:0], numbers)
    extra = [
        len({singular(word) for word in words(name_of(catalog.at(int(n))).partition(",")[0])} - said)
        for n in numbers
    ]
    return int(numbers[np.lexsort((-catalog.prior[numbers], np.array(extra), ~is_the_kind))[0]])
