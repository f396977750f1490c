"""Colours and materials: of the product, of a part of it, or of something else altogether."""

from graph.commands import Retract, Want
from graph.mentions import root
from graph.reading.regex.hedges import is_hedged
from graph.reading.regex.noun_phrases import describes
from graph.reading.regex.reading import REACH, Cue, Reading, word_set
from graph.reading.regex.terms import Term, free_terms
from graph.reading.regex.word_lists import ASPECTS, BODY, PARTS, ends_phrase
from tools.language.lexicon import COLORS, MATERIALS, SHADES
from tools.wishes import Slot

_SOMETHING_ELSE = Cue(
    r"(?:(?:my|his|our|their)(?! (?:favou?rite|color))|match(?:es|ing)?|(?:go|goes|going|wear|pair|worn) with|show off|against)"
    r"(?: (?!(?:in|and|but|for|wants?|likes?|loves?|needs?|prefers?|is|a|an|some) )\w+){0,2}(?: an?)?$"
)
_ONLY_IN_PART = Cue(
    r"(?:with|has|have|having|some|bit of|touch of|hint of|little|like|looks?|feels?|faux|fake|imitation)(?: (?:a|an|the))?$"
)
_STANDS_FOR_THE_PRODUCT = word_set(
    "one ones pair color colors colored coloured shade material fabric version"
)
# The first word of these is not what the thing looks like or is made of.
_SET_PHRASES = word_set(
    "tea wine light noise pepper chocolate rice sugar juice ray tooth friday tie cleaner polish conditioner cutter"
)
_LINKS = word_set("or and / ,")
_COLOR_EXPECTED = word_set("color colors colored coloured shade")


def read_colors(reading: Reading) -> None:
    for term in free_terms(reading, SHADES):
        if term.name in COLORS or _is_a_color_here(reading, term):
            _read(reading, "color", term)


def read_materials(reading: Reading) -> None:
    for term in free_terms(reading, MATERIALS):
        if reading.at(term.words.start - 1) not in ("to", "t"):
            _read(reading, "material", term)


def _is_a_color_here(reading: Reading, term: Term) -> bool:
    """For "cream" and "olive", which are colours only where one is expected."""
    before, after = reading.at(term.words.start - 1), reading.at(term.words.stop)
    if term.name in MATERIALS or after in COLORS:
        return False
    in_a_list = (before in ("or", "and") and reading.at(term.words.start - 2) in COLORS) or (
        after in ("or", "and") and reading.at(term.words.stop + 1) in COLORS
    )
    alone = len(reading.content(reading.everything)) == 1 and (
        reading.asked("color") or bool(reading.standing("color"))
    )
    return in_a_list or alone or after in _COLOR_EXPECTED or (before == "in" and ends_phrase(after))


def _read(reading: Reading, slot: Slot, term: Term) -> None:
    before = reading.before(term.words.start, 5)
    if _SOMETHING_ELSE.within(before) and term.words.start not in reading.request:
        return
    hedged = is_hedged(reading, term.words)
    if hedged and any(not wish.wanted and wish.value == term.name for wish in reading.dialogue.wishes):
        # "Leather is fine after all" lifts an exclusion. It does not ask for leather.
        reading.add(Retract(value=term.name), term.words)
        return
    if (
        reading.at(term.words.stop) in BODY
        or reading.at(term.words.stop) in _SET_PHRASES
        and term.words.stop not in reading.request[-1:]
    ):
        return
    firm = (
        not hedged
        and _is_of_the_whole(reading, term.words, before)
        and term.name in (COLORS if slot == "color" else MATERIALS)
    )
    reading.add(Want(slot=slot, value=term.name, firm=firm), term.words)


def _is_of_the_whole(reading: Reading, words: range, before: str) -> bool:
    stop = words.stop
    while stop < words.stop + REACH and (
        not ends_phrase(reading.at(stop))
        or (reading.at(stop) in _LINKS - {","} and _is_same_sort(reading, stop + 1))
    ):
        stop += 1
    following = range(words.stop, stop)
    nouns = [index for index in following if not describes(reading, index)]
    request = reading.request
    if reading.at(words.stop) in _SET_PHRASES | {
        "look",
        "effect",
        "like",
        "feel",
        "style",
        "plated",
        "tone",
        "lined",
        "trimmed",
    }:
        return False
    if words.start in request:
        return not any(reading.spelt(index) in PARTS for index in range(words.stop, request[-1]))
    others = [index for index in nouns if reading.at(index) not in _STANDS_FOR_THE_PRODUCT | ASPECTS]
    if (
        others
        and root(reading.spelt(others[-1])) not in reading.earlier_heads
        and not (not reading.earlier and reading.is_kind(others[-1]))
    ):
        return False
    if _ONLY_IN_PART.within(before) and not _WISHING.within(before):
        return False
    clause = reading.clause(words)
    about_a_part = any(
        reading.spelt(index) in PARTS and index not in request
        for index in range(clause.start, min(stop + 4, clause.stop))
        if "with" not in reading.text(range(stop, index))
    )
    return (
        not about_a_part
        and len(
            [
                index
                for index in reading.content(clause)
                if index not in request and index not in reading.named
            ]
        )
        <= 4
        and not _is_long(reading)
    )


_WISHING = Cue(r"(?:id|would|i) like$|you have(?: some)?$")


def _is_long(reading: Reading) -> bool:
    return (
        len(
            [
                index
                for index in reading.content(reading.everything)
                if index not in reading.named and index not in reading.request
            ]
        )
        > 7
    )


def _is_same_sort(reading: Reading, index: int) -> bool:
    return reading.spelt(index) in SHADES or reading.spelt(index) in MATERIALS
