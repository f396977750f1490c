"""Sizes: "size 9", "loafers in a 9", "red in M", "I'm a medium"."""

import numpy as np

from graph.commands import Want
from graph.reading.regex.cues import END, NUMBER, START, Cue
from graph.reading.regex.hedges import gives_way
from graph.reading.regex.reading import Found, Reading
from graph.reading.regex.word_lists import ends_phrase
from tools.language.lexicon import COLORS, DEPARTMENT_WORDS, canonical_size
from tools.search.kinds import products_called

_EXTRA = r"(?:x{1,5}[sl]|[2-6]x[sl]?|(?:extra |xx? |[2-6]x ){1,3}(?:small|large))"
_CODED = r"(?:\d\d ?x ?\d\d|w\d\d l\d\d|\d\dw \d\dl|[2-5]\d(?:aa|[a-f]|ddd?)|[1-6]t)"
_SIZE = rf"(?P<size>{_CODED}|{_EXTRA}|small|medium|med|large|[sml]|{NUMBER}(?:[wm]| ?cm)?)"
_SYSTEM = "(?:uk|us|eu|eur)"

_LABELLED = Cue(rf"(?:{_SYSTEM} )?(?:sizes?|sized)(?: is| ,| of| an?)?(?: {_SYSTEM})? {_SIZE}")
_SUGGESTED = Cue(
    r"(?:(?P<sure>in an?|uk|eu)|in|(?:im|am|hes|shes|is|wears?|takes?|usually|normally|need|want) an?|wears?"
    rf"|(?<!show )(?<!give )us|/)(?: (?:mens|womens|ladies|{_SYSTEM}))? {_SIZE}"
)
_TRAILING = Cue(rf"{_SIZE} (?:{_SYSTEM}|size|waist|wide{END})")
_UNMISTAKABLE = Cue(
    rf"(?P<size>{_EXTRA}|{_CODED}"
    r"|medium(?! (?:weight|length|sized?|wash|roast|heel|width|support|blue|brown|gr[ae]y)))"
)
_ALONE = Cue(
    rf"{START}(?:(?:an?|and|maybe|probably|or|usually|actually) )?{_SIZE}(?= please|{END}| or | in )"
)
_ANYWHERE = Cue(_SIZE)
_ANOTHER = Cue(rf"(?:or|/|to|-)(?: an?)? {_SIZE}")


def read_sizes(reading: Reading) -> None:
    for found in reading.find(_LABELLED):
        _want(reading, found, found.words, sure=True)
    for found in reading.find(_SUGGESTED):
        if ends_phrase(reading.at(found.words.stop)) and not _is_a_count(reading, found):
            _want(reading, found, found.group("size"), sure=bool(found["sure"]))
    for cue in (_TRAILING, _UNMISTAKABLE):
        for found in reading.find(cue):
            _want(reading, found, found.words)
    expected = reading.asked("size") or bool(reading.standing("size"))
    for found in reading.find(_ALONE):
        if expected or (found["size"][0].isalpha() and not reading.is_chatty):
            _want(reading, found, found.group("size"), sure=reading.asked("size"))


def read_size_beside_product(reading: Reading) -> None:
    """In "large t-shirt" and "boots 9" there is a size only if such things are sold in it."""
    for found in () if reading.is_chatty else reading.find(_ANYWHERE):
        previous, following = found.words.start - 1, found.words.stop
        follows = previous in reading.request[-1:] or reading.at(previous) in COLORS
        leads = found.words.start in reading.request and (
            found["size"][0].isalpha() or reading.at(previous) in DEPARTMENT_WORDS
        )
        placed = (follows and ends_phrase(reading.at(following))) or (leads and following in reading.named)
        if (placed or reading.says_only(found.words)) and is_sold_in(reading, found["size"]):
            _want(reading, found, found.words)


def is_sold_in(reading: Reading, text: str) -> bool:
    """Whether the kind of product that is wanted comes in this size."""
    size = canonical_size(text)
    names = [want.value for want in reading.wants("category") or reading.standing("category")]
    columns, sizes = reading.catalog.columns, reading.catalog.names["size"]
    if not names or size not in sizes:
        return False
    owners = columns.offer_product[columns.offer_size == sizes.index(size)]
    return bool(np.isin(products_called(reading.catalog, names[0]), owners).any())


def _is_a_count(reading: Reading, found: Found) -> bool:
    """There is no size in "3 in 1" or in "24/7"."""
    between_numbers = reading.at(found.words.start - 1)[0].isdigit() or found["size"] == "1"
    return found[0].startswith(("in", "/")) and between_numbers


def _want(reading: Reading, found: Found, words: range, *, sure: bool = False) -> None:
    """Unless the words make it `sure`, a size is one only if the shop has it."""
    size = canonical_size(found["size"])
    if size is None or not reading.is_free(words) or not (sure or reading.vocabulary.has_size(size)):
        return
    firm = not gives_way(reading, words)
    reading.add(Want(slot="size", value=size, firm=firm), words)
    if length := _ANOTHER.opens(reading.after(words.stop, 4)):
        other = range(words.stop + 1 + (reading.at(words.stop + 1) in ("a", "an")), words.stop + length)
        if ends_phrase(reading.at(other.stop)) and (size := canonical_size(reading.text(other))):
            reading.add(Want(slot="size", value=size, firm=firm), other)
