"""Where a noun phrase ends, and which of its words is the head."""

from graph.reading.regex.cues import phrase_set, word_set
from graph.reading.regex.reading import REACH, Reading
from graph.reading.regex.terms import Terms
from graph.reading.regex.word_lists import FEATURES, PARTICLES, PARTS, ends_phrase, is_adjective
from tools.language.lexicon import COLORS, DEPARTMENT_WORDS, FILLER, MATERIALS, STYLES, USE_CASES

_BEFORE_THE_NOUN = word_set(
    "a an the some any another this that these those your very really quite fairly good great nice decent "
    "lovely perfect best better just only also more all kinda like maybe ideally preferably"
)
_AMOUNTS = word_set(
    "pair pairs set pack packs piece couple few one kind sort type bunch selection range lot "
    "box boxes bag bundle packet reel roll rolls tub tube length"
)
_UNITS = word_set(
    "gb tb mb gig gigs hz mm cm inch inches ft foot feet metre metres meter meters ml litre litres liter "
    "liters oz lb lbs kg watt watts volt volts amp amps mah pk pack count piece pieces"
)
_LINKS = word_set("and or / , very really nice good")
_COMPOUNDS = Terms(
    STYLES
    | FEATURES
    | phrase_set("pull on, clip on, over ear, in ear, on ear, all weather, built in, pop up, cover up")
)
# Adjectives and materials that are also things, where nothing else in the phrase is: "a bike light".
_ALSO_THINGS = word_set("light fleece flannel iron glass thermal")


def noun_phrase(reading: Reading, start: int) -> range:
    """The phrase that begins here, less its determiners. Empty if what begins here is no noun phrase."""
    limit = start + REACH
    stop = start
    while stop < limit:
        if reading.at(stop) in _AMOUNTS and reading.at(stop + 1) == "of":
            start = stop = stop + 2
        elif stop == start and reading.at(stop) in _BEFORE_THE_NOUN and not reading.words[stop + 1].joined:
            start = stop = stop + 1
        elif step := _step(reading, start, stop):
            stop += step
        else:
            break
    return range(start, stop)


def first_item(reading: Reading, words: range) -> range:
    """The phrase up to its first comma or conjunction."""
    return range(words.start, next((i for i in words[1:] if reading.at(i) in _LINKS), words.stop))


def up_to_head(reading: Reading, words: range) -> range:
    """The phrase less what trails its head noun, as in "boots black womens"."""
    stop = words.stop
    while stop > words.start and (describes(reading, stop - 1) or _ends_compound(reading, stop - 1)):
        stop -= 1
    if stop == words.start and words and reading.at(words[-1]) in _ALSO_THINGS:
        is_counted = reading.at(words.start - 1) in ("a", "an") or reading.at(words[-1]) != "light"
        return words if is_counted and reading.is_kind(words[-1]) else range(0)
    if stop == words.stop - 1 and reading.at(stop) == "light" and not reading.is_kind(stop - 1):
        return words
    if stop > words.start and not reading.is_kind(stop - 1):
        stop = next(
            (i + 1 for i in reversed(range(words.start, stop - 1)) if _is_last(reading, i, stop)), stop
        )
    return range(words.start, stop)


def describes(reading: Reading, index: int) -> bool:
    """Whether the word describes a thing rather than names one."""
    word = reading.spelt(index)
    if reading.named.get(index) in ("size", "gender") or not word.isalpha() or len(word) == 1:
        return True
    if word in ("first", "next", "last") or (word in _UNITS and reading.at(index - 1)[0].isdigit()):
        return True
    if word in PARTICLES:
        return not _ends_phrasal_noun(reading, index)
    if any(word in known for known in (COLORS, DEPARTMENT_WORDS, FILLER, MATERIALS, STYLES, USE_CASES)):
        return True
    return is_adjective(word) or (word.endswith("ing") and len(word) > 5 and not reading.is_kind(index))


def _step(reading: Reading, start: int, index: int) -> int:
    """How many more words the phrase takes in at `index`."""
    word = reading.at(index)
    if word == "," and reading.said(range(index, index + 1)) != ",":
        return 0
    if compound := _COMPOUNDS.at(reading, index):
        return len(compound.words)
    if word != "," and (
        index in reading.named or reading.words[index].joined or reading.words[index + 1].joined
    ):
        return 1
    if word in PARTICLES:
        # Only "down" can describe the next word.
        return int(word == "down" and (index == start or describes(reading, index - 1)))
    if not ends_phrase(word):
        return 1
    # "A warm, dry and light coat" goes on. "A coat and a hat" does not.
    joins_descriptions = word in _LINKS and index > start and describes(reading, index - 1)
    return int(joins_descriptions and not ends_phrase(reading.at(index + 1)))


def _ends_phrasal_noun(reading: Reading, index: int) -> bool:
    return reading.text(range(index - 1, index + 1)) == "cover up"


def _ends_compound(reading: Reading, index: int) -> bool:
    """The "neck" of "v neck"."""
    compound = _COMPOUNDS.at(reading, index - 1)
    is_a_part = reading.spelt(index) in PARTS or not reading.is_kind(index)
    return compound is not None and len(compound.words) == 2 and is_a_part


def _is_last(reading: Reading, index: int, stop: int) -> bool:
    """A plural cannot describe the next word, and a brand may follow its product."""
    word = reading.at(index)
    is_plural = word.endswith("s") and not word.endswith("ss") and word != "sports"
    before_a_brand = reading.vocabulary.brand(reading.text(range(index + 1, stop))) is not None
    return (is_plural or before_a_brand) and reading.is_kind(index) and not describes(reading, index)
