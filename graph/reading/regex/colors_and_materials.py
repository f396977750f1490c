"""Colours and materials: of the product, of a part of it, or of something else altogether."""

from graph.commands import Retract, Want
from graph.mentions import root
from graph.reading.regex.cues import Cue, word_set
from graph.reading.regex.hedges import is_hedged
from graph.reading.regex.noun_phrases import describes
from graph.reading.regex.reading import REACH, Reading
from graph.reading.regex.terms import MATERIAL_TERMS, Term, Terms
from graph.reading.regex.word_lists import ASPECTS, BODY, PARTS, ends_phrase
from tools.language.lexicon import COLORS, MATERIALS, SHADES
from tools.wishes import Slot

_SHADE_TERMS = Terms(SHADES)
_OF_SOMETHING_ELSE = Cue(
    r"(?:(?:my|his|our|their)(?! (?:favou?rite|color))|match(?:es)?|(?:go|goes|going|wear|pair|worn) with"
    r"|show off|against)"
    r"(?: (?!(?:in|and|but|for|wants?|likes?|loves?|needs?|prefers?|is|a|an|some) )\w+){0,2}(?: an?)?$"
)
_ONLY_IN_PART = Cue(
    r"(?:with|(?<!you )have|has|having|(?:bit|touch|hint) of|faux|fake|imitation)(?: (?!in )\w+)?$",
    r"(?:(?<!id )(?<!i )(?<!would )like|looks?|feels?|half)(?: an?| the)?$",
)
_COLOR_WORDS = word_set("color colors colored coloured shade")
_STANDS_FOR_THE_PRODUCT = ASPECTS | _COLOR_WORDS | {"one"}
# Before these, the word says what the thing is, is for or imitates: green tea, glass cleaner, leather look.
_NOT_LITERAL = word_set(
    "tea wine light noise pepper chocolate rice sugar juice ray tooth friday "
    "cleaner polish conditioner cutter"
)
_IMITATION = word_set("look effect feel style plated tone lined trimmed")
_LINKS = word_set("or and /")
_CROWDED_CLAUSE, _CROWDED_MESSAGE = 4, 7


def read_colors(reading: Reading) -> None:
    for term in _SHADE_TERMS.free_in(reading):
        if term.name in COLORS or _is_a_color_here(reading, term):
            _read(reading, "color", term, exact=term.name in COLORS and not term.name.endswith("ish"))


def read_materials(reading: Reading) -> None:
    for term in MATERIAL_TERMS.free_in(reading):
        if term.name != "iron" or reading.at(term.words.start - 1) != "to":
            _read(reading, "material", term, exact=True)


def _is_a_color_here(reading: Reading, term: Term) -> bool:
    """For "cream" and "olive", which are colours only where one is expected."""
    start, stop = term.words.start, term.words.stop
    if term.name in MATERIALS or reading.at(stop) in COLORS:
        return False
    listed = [
        reading.at(link + step) for link, step in ((start - 1, -1), (stop, 1)) if reading.at(link) in _LINKS
    ]
    if any(word in COLORS for word in listed) or reading.at(stop) in _COLOR_WORDS:
        return True
    is_expected = reading.asked("color") or bool(reading.standing("color"))
    return (is_expected and reading.says_only(term.words)) or (
        reading.at(start - 1) == "in" and ends_phrase(reading.at(stop))
    )


def _read(reading: Reading, slot: Slot, term: Term, *, exact: bool) -> None:
    words = term.words
    belongs_elsewhere = _OF_SOMETHING_ELSE.within(reading.before(words.start, 5))
    if (belongs_elsewhere and words.start not in reading.request) or reading.at(words.stop) in _NOT_LITERAL:
        return
    hedged = is_hedged(reading, words)
    if hedged and any(not wish.wanted and wish.value == term.name for wish in reading.dialogue.wishes):
        # "Leather is fine after all" lifts an exclusion. It does not ask for leather.
        reading.add(Retract(value=term.name), words)
    elif reading.at(words.stop) not in BODY or words.stop in reading.request:
        firm = exact and not hedged and _is_of_the_whole(reading, words)
        reading.add(Want(slot=slot, value=term.name, firm=firm), words)


def _is_of_the_whole(reading: Reading, words: range) -> bool:
    if reading.at(words.stop) in _IMITATION:
        return False
    if words.start in reading.request:
        return not any(reading.spelt(index) in PARTS for index in range(words.stop, reading.request[-1]))
    stop = _end_of_phrase(reading, words.stop)
    if _describes_another_noun(reading, range(words.stop, stop)):
        return False
    if _ONLY_IN_PART.within(reading.before(words.start, 4)):
        return False
    clause = reading.clause(words)
    # A part named after "with" is another wish: "black with a hood".
    nearby = range(clause.start, stop if reading.at(stop) == "with" else min(stop + 4, clause.stop))
    if any(reading.spelt(index) in PARTS and index not in reading.request for index in nearby):
        return False
    unexplained = [
        i for i in reading.content()[: 4 * REACH] if i not in reading.named and i not in reading.request
    ]
    return len(unexplained) <= _CROWDED_MESSAGE and sum(i in clause for i in unexplained) <= _CROWDED_CLAUSE


def _end_of_phrase(reading: Reading, start: int) -> int:
    for index in range(start, start + REACH):
        following = reading.spelt(index + 1)
        joins_alternatives = reading.at(index) in _LINKS and (following in SHADES or following in MATERIALS)
        if ends_phrase(reading.at(index)) and not joins_alternatives:
            return index
    return start + REACH


def _describes_another_noun(reading: Reading, following: range) -> bool:
    nouns = [
        i for i in following if not describes(reading, i) and reading.at(i) not in _STANDS_FOR_THE_PRODUCT
    ]
    nouns = [index for index in nouns if reading.spelt(index) not in SHADES]
    if not nouns or root(reading.spelt(nouns[-1])) in reading.earlier_heads:
        return False
    return bool(reading.earlier_roots or reading.request) or not reading.is_kind(nouns[-1])
