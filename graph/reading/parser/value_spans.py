"""Spans that name a value: a colour, a material, a feature, a brand or a code."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

import numpy as np

from graph.commands import Want
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.message import Message, Piece
from graph.reading.parser.normal_form import BREAK
from tools.arrays import contains
from tools.attributes.shop_schema import PRICE
from tools.catalog.fulltext import HEADLINE, NAMED_OR_FILED, TITLE
from tools.catalog.kinds import is_product_noun
from tools.language import word_lists
from tools.language.designations import DESIGNATION, spellings_of
from tools.language.dictionary import is_english
from tools.language.lexicon import COLORS, FILLER, MATERIALS, SHADES, STYLES, USE_CASES, canonical_size
from tools.language.words import phrase
from tools.search.codes import coded_products

_LEVEL = pattern(
    "(?P<level>low|high|reduced)(?: in)? "
    "(?P<nutrient>sugar|fat|salt|sodium|carbs?|calories?|protein|fiber|fibre)"
)
_MADE_IN = pattern("made in (?:the )?[a-z]+")
_QUALITY = pattern("[a-z]+ (?:proof|resistant|friendly)|(?:easy|ready|quick) to [a-z]+")
_ALL_IN_ONE = pattern("all in one")
_ANIMAL = "|".join(sorted(WORDS["animal"] | {"pet"}))
_SAFE_FOR_AN_ANIMAL = pattern(
    f"(?:(?:safe|harmless|(?:non|not) (?:toxic|poisonous)) (?:for|around|to)"
    "|(?:wont|doesnt|will not|cant) (?:poison|harm|hurt|kill))(?: my| our| a| the)?"
    f" (?P<after>{_ANIMAL})s?|(?P<before>{_ANIMAL}) safe"
)
_ANIMAL_SAFE = pattern(f"(?:{_ANIMAL}) safe")
_BY_A_NAME = pattern("{W} (?:by|from) {W}")
_BY_A_FULL_NAME = pattern("{W} by {W} {W}")
_FRACTION = pattern(r"\d\d? / \d\d?(?: sized?| scale)?")
_SIGNED = re.compile(r"(?<!\S)[+-]\d(?:\.\d\d?)?(?![\w.])")
_HYPHENATED = re.compile(r"(?<![\w-])[a-z]+(?:-[a-z]+){2,3}(?![\w-])", re.IGNORECASE)
_GOODS = frozenset({"anything", "something", "products", "stuff", "things", "items"})
_LONGEST = 4
_MOST_DESIGNATIONS = 4
_MOST_SIGNS_READ = 50
_AFTER_A_COLOR = (BREAK, "please", "one", "ones", "color", "not")
# Ordinary English is a brand when this share of the listings that hold it are that brand's.
_OWN_SHARE = 0.6
_SPELLINGS = {"grey": "gray"}


@cache
def _terms() -> dict[str, Want | None]:
    """None stands for a phrase in which a term means something else: "green tea", "cotton candy"."""
    soft = {"use_case": USE_CASES, "style": word_lists.phrases("looks.txt")}
    firm = {
        "style": STYLES,
        "color": COLORS,
        "material": MATERIALS,
        "feature": word_lists.phrases("features.txt"),
    }
    terms: dict[str, Want | None] = dict.fromkeys(
        word_lists.phrases("not-colors.txt") | word_lists.phrases("not-materials.txt")
    )
    for slots in (soft, firm):
        for slot, names in slots.items():
            terms |= {
                name: Want(slot=slot, value=_SPELLINGS.get(name, name), firm=slots is firm) for name in names
            }
    return {
        name: want for name, want in terms.items() if want or not {"no", "free", "non"} & set(name.split())
    }


def runs(message: Message) -> Iterator[range]:
    for start in message.everything:
        for stop in range(start + 1, start + _LONGEST + 1):
            if message.at(stop - 1) == BREAK:
                break
            yield range(start, stop)


def listed_terms(message: Message) -> Iterator[Piece]:
    for words in runs(message):
        text = " ".join(map(message.spelt, words))
        name = next(
            (
                name
                for name in (text, text.removesuffix("s"))
                if name in _terms() and (name == text or len(words) > 1)
            ),
            None,
        )
        if name and not _is_a_past_tense(message, words):
            if message.at(words.start) == "a" and message.opens_a_title(words[1:]):
                continue  # "A line trimmer" is not A-line.
            is_a_tail = message.words[words.start].joined and name in USE_CASES  # "Third-party".
            want = None if is_a_tail or _is_half_a_name(message, words) else _terms()[name]
            yield Piece("value" if want else "word", words, want)
        elif text in SHADES and (message.asked("color") or _is_where_a_color_goes(message, words, text)):
            yield Piece("value", words, Want(slot="color", value=text))


def _is_half_a_name(message: Message, words: range) -> bool:
    """Where the shop's titles never have "earl" without "grey", that is no colour."""
    before, holding = words.start - 1, message.catalog.fulltext.holding
    if (
        message.text(words) not in COLORS
        or not message.is_content(before)
        or message.at(before) in WORDS["degree"]
    ):
        return False
    together = len(holding(message.text(range(before, words.stop)), TITLE))
    is_a_brand = message.vocabulary.brand(message.at(before)) or message.at(before) in SHADES
    return 1 < together == len(holding(message.at(before), TITLE)) and not is_a_brand


def _is_a_past_tense(message: Message, words: range) -> bool:
    """As in "I checked the label" and "we fitted a new one"."""
    has_a_subject = message.at(words.start - 1) in ("i", "ive", "we", "weve", "he", "she", "just", "have")
    has_an_object = message.at(words.stop) in (BREAK, "the", "a", "my", "our", "it", "with", "and", "again")
    return message.at(words[-1]).endswith("ed") and has_a_subject and has_an_object


def qualities(message: Message) -> Iterator[Piece]:
    """Features of any trade, known by their form."""
    for words, _ in message.find(_ALL_IN_ONE):
        if message.is_a_product(words.stop) or message.is_a_product(words.stop + 1):
            yield Piece("word", words)
    for words, match in message.find(_QUALITY):
        if message.is_content(words.start) and not message.is_a_product(words.stop - 1):
            yield Piece(
                "value", words, Want(slot="feature", value=match[0], firm="to" not in match[0].split())
            )
    for words, match in message.find(_SAFE_FOR_AN_ANIMAL):
        yield Piece("value", words, Want(slot="feature", value=f"{match['after'] or match['before']} safe"))
    for words, match in message.find(_LEVEL):
        yield Piece("value", words, Want(slot="feature", value=f"{match['level']} {match['nutrient']}"))
    for words, match in message.find(_MADE_IN):
        if message.is_content(words[-1]) or match[0].endswith(("us", "uk")):
            yield Piece("value", words, Want(slot="feature", value=match[0].replace(" the ", " ")))


def is_for_safety(want: Want) -> bool:
    """Such a wish holds wherever it is said."""
    return want.slot == "feature" and bool(_ANIMAL_SAFE.fullmatch(want.value))


def _is_where_a_color_goes(message: Message, words: range, shade: str) -> bool:
    """A shade such as "charcoal" or "cream" is one only if some variant is so named."""
    is_placed = message.at(words.stop) == "instead" or (
        message.at(words.start - 1) in ("in", "said", "meant", BREAK)
        and message.at(words.stop) in _AFTER_A_COLOR
    )
    is_placed = is_placed or _colors_the_next_word(message, words, shade)
    return (
        is_placed
        and shade in message.catalog.attributes.choices("color")
        and not message.is_sold(words.start)
    )


def _colors_the_next_word(message: Message, words: range, shade: str) -> bool:
    """As in "a cream kettle". Where names have both words, as for "charcoal soap", it is no mere colour."""
    if message.is_content(words.start - 1) or not message.is_sold(words.stop):
        return False
    holding = message.catalog.fulltext.holding
    is_a_name = contains(holding(shade, TITLE), holding(message.spelt(words.stop), HEADLINE)).any()
    return not is_a_name and not message.vocabulary.synonyms(message.after(words[-1], 2))


def brands(message: Message) -> Iterator[Piece]:
    for words in runs(message):
        first, text = message.at(words.start), message.text(words)
        if not any(map(message.is_content, words)) or not first[0].isalnum():
            continue
        if first in FILLER and first != "the" and not message.is_capitalised(words.start):
            continue
        spellings = [text, text.replace(" and ", " ")]
        if len(words) == 1 and not is_english(text):  # A slip or a plural is forgiven only in a coined name.
            spellings += [message.spelt(words.start), text.removesuffix("s")]
        if message.as_written(words).lower().endswith(("'s", "’s")):
            spellings.append(text.removesuffix("s"))
        name = next(filter(None, map(message.vocabulary.brand, spellings)), None)
        if name and not text.replace(" ", "").isdigit() and _is_used_as_brand(message, words, name):
            yield Piece("value", words, Want(slot="brand", value=name))


def credited_brands(message: Message) -> Iterator[Piece]:
    """After "by", a capital shows that even "Next" or "Guess" is the maker."""
    for words in runs(message):
        is_credited = message.at(words.start - 1) in ("by", "from") and message.is_capitalised(words.start)
        if is_credited and (name := message.vocabulary.brand(message.text(words))):
            yield Piece("value", words, Want(slot="brand", value=name))


def unknown_brands(message: Message) -> Iterator[Piece]:
    """As in "anything by Acme?", where no listing has the name."""
    for words, _ in message.find(_BY_A_NAME) if message.catalog.names["brand"][1:] else ():
        index = words[-1]
        is_unheard_of = message.is_coined(index) and not message.vocabulary.count(message.spelt(index))
        is_of_goods = message.at(words.start) in _GOODS or message.is_sold(words.start)
        if is_unheard_of and is_of_goods and message.is_capitalised(index):
            name = range(index, index + 1)
            yield Piece("value", name, Want(slot="brand", value=message.as_written(name)))


def unknown_names(message: Message) -> Iterator[Piece]:
    """As in "anything by Ada Quill?", which names an author or an artist that no listing has."""
    for words, _ in message.find(_BY_A_FULL_NAME):
        name = words[2:]
        is_of_goods = message.at(words.start) in _GOODS or message.is_sold(words.start)
        is_a_name = is_of_goods and all(map(message.is_capitalised, name))
        if is_a_name and not len(message.catalog.fulltext.holding(message.text(name))):
            yield Piece("value", name, Want(slot="feature", value=message.text(name)))


def _is_used_as_brand(message: Message, words: range, name: str) -> bool:
    if message.at(words.stop) == "brand" or message.at(words.start - 1) == "brand" or message.asked("brand"):
        return True
    if any(word.isalpha() and not is_english(word) for word in map(message.spelt, words)):
        return len(words) > 1 or not (
            message.is_sold_as(words[-1]) or is_product_noun(message.spelt(words[-1]))
        )
    # "Star Wars" is a longer name, and no mention of a maker called Star.
    in_a_name = message.is_capitalised(words.stop) or message.is_capitalised(words.start - 1)
    if message.is_capitalised(words.start) and not in_a_name and not message.at(words.start).endswith("day"):
        return True
    catalog = message.catalog
    holding = catalog.fulltext.holding_any((name, message.text(words)))
    own = int(np.count_nonzero(catalog.columns.brand[holding] == catalog.names["brand"].index(name)))
    return bool(own >= _OWN_SHARE * len(holding)) and (own > 2 or len(words) > 1 or len(message.words) < 7)


def codes(message: Message) -> Iterator[Piece]:
    """The search finds the product by its code. Here the code is only kept from being read as numbers."""
    place = 0
    for written in message.written.split():
        start = message.written.index(written, place)
        place = start + len(written)
        is_alone = written == message.written.strip() and not message.question
        if any(map(str.isdigit, written)) and len(
            coded_products(message.catalog, written if is_alone else f"code {written}")
        ):
            covered = [i for i in message.everything[1:-1] if start <= message.words[i].start < place]
            while covered and message.at(covered[-1]) == BREAK:
                covered.pop()
            if covered:
                yield Piece("code", range(covered[0], covered[-1] + 1))


def designations(message: Message) -> Iterator[Piece]:
    """One with no slash may be two measures run together, so some title must have it."""
    for match in islice(DESIGNATION.finditer(message.written.lower()), _MOST_DESIGNATIONS):
        is_listed = len(message.catalog.fulltext.holding_any(spellings_of(match[0]), TITLE))
        if (is_listed or "/" in match[0]) and (words := message.words_at(match.span())):
            yield Piece("value", words, Want(slot="feature", value=match[0]))


def signed_figures(message: Message) -> Iterator[Piece]:
    """The strength of a lens, such as "+2.5", which titles and options write with two decimals."""
    for match in islice(_SIGNED.finditer(message.written), _MOST_DESIGNATIONS):
        value = f"{float(match[0]):+.2f}"
        holders = message.catalog.fulltext.holding(value, NAMED_OR_FILED)[:_MOST_SIGNS_READ]
        if not len(holders):
            continue
        listings = " ".join(message.catalog.at(int(number)).model_dump_json() for number in holders)
        if f"{-float(value):+.2f}" in listings:
            # The index has no signs. Spelt out, the wish at least finds no lens of the opposite strength.
            value = f"{'negative' if value[0] == '-' else 'positive'} {value[1:]}"
        if words := message.words_at(match.span()):
            yield Piece("value", words, Want(slot="feature", value=value))


def fractions(message: Message) -> Iterator[Piece]:
    """With no unit, as in "a 3/4 size guitar". Some title must have it."""
    for words, _ in message.find(_FRACTION):
        written = message.as_written(words[:3])
        if " " not in written and len(message.catalog.fulltext.holding(written, TITLE)):
            yield Piece("value", words, Want(slot="feature", value=written))


def hyphenated_terms(message: Message) -> Iterator[Piece]:
    """The small words of "paste-the-wall" would otherwise break it up."""
    for match in _HYPHENATED.finditer(message.written):
        words = message.words_at(match.span())
        describes = message.is_content(words.stop) or message.at(words.start - 1) in ("is", "are", "be")
        has_a_small_word = any(message.at(index) in FILLER for index in words[1:-1])
        if describes and has_a_small_word and len(message.catalog.fulltext.holding(match[0])):
            yield Piece("value", words, Want(slot="feature", value=phrase(match[0])))


def chosen_option(message: Message) -> Iterator[Piece]:
    """One of the open question's options, said by itself."""
    question = message.question
    said = [index for index in message.everything if message.at(index) not in (BREAK, "please")]
    if question is None or not said or (slot := question.name or question.attribute) in (PRICE, "category"):
        return
    words = range(said[0], said[-1] + 1)
    for option in question.options:
        if phrase(option) == phrase(message.as_written(words)):
            value = {"size": canonical_size(option), "brand": option}.get(slot) or option.lower()
            yield Piece("value", words, Want(slot=slot, value=value))
