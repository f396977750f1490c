"""Where a noun phrase ends, and which of its words is the head."""

from graph.reading.regex.reading import REACH, Reading, word_set
from graph.reading.regex.terms import term_at
from graph.reading.regex.word_lists import FEATURES, POSSESSIVES, ends_phrase, is_adjective
from tools.language.lexicon import (
    COLORS,
    DEPARTMENT_WORDS,
    FILLER,
    MATERIALS,
    STYLES,
    USE_CASES,
    canonical_size,
)

_BEFORE_THE_NOUN = word_set(
    "a an the some any another this that these those your very really quite fairly good great nice decent lovely "
    "perfect best better just only also more all kinda like maybe ideally preferably"
)
_AMOUNTS = word_set("pair pairs set pack packs piece couple few one kind sort type bunch selection range lot")
_LINKS = word_set("and or / ,")
_COMPOUNDS = (
    STYLES | FEATURES | {"pull on", "clip on", "over ear", "in ear", "on ear", "all weather", "built in"}
)


def noun_phrase(reading: Reading, start: int) -> range:
    """The phrase that begins here, less its determiners. Empty if what begins here is no noun phrase."""
    limit = start + REACH
    while start < limit:
        if reading.at(start) in _AMOUNTS and reading.at(start + 1) == "of":
            start += 2
        elif reading.at(start) in _BEFORE_THE_NOUN or (
            reading.at(start)[0].isdigit()
            and reading.at(start + 1) in _AMOUNTS
            and reading.at(start + 2) == "of"
        ):
            start += 1
        else:
            break
    stop = start
    while stop < limit and (step := _step(reading, start, stop)):
        stop += step
    return range(start, stop)


def _step(reading: Reading, start: int, index: int) -> int:
    """How many more words the phrase takes in at `index`."""
    word = reading.at(index)
    if word == "," and reading.words[min(index, len(reading.words) - 1)].text != ",":
        return 0
    if word != "," and (compound := term_at(reading, index, _COMPOUNDS)):
        return len(compound.words)
    if not ends_phrase(word) or (word != "," and _is_hyphenated(reading, index)):
        return 1
    # "A warm, dry and light coat" goes on. "A coat and a hat" does not.
    linked = word in _LINKS or word in ("very", "really", "nice", "good")
    return int(
        linked and index > start and describes(reading, index - 1) and not ends_phrase(reading.at(index + 1))
    )


def _is_hyphenated(reading: Reading, index: int) -> bool:
    return reading.words[index].joined or reading.words[index + 1].joined


def describes(reading: Reading, index: int) -> bool:
    """Whether the word can only describe a thing, and cannot name one."""
    word = reading.spelt(index)
    if (
        word in COLORS
        or word in DEPARTMENT_WORDS
        or word in FILLER
        or word in POSSESSIVES
        or not word.isalpha()
    ):
        return True
    listed = word in MATERIALS or word in STYLES or word in USE_CASES or is_adjective(word)
    if listed or canonical_size(word) or word.endswith("ing"):
        # "Short" has the stem of "shorts", and "light" and "fleece" are also things.
        return (
            word not in reading.vocabulary.forms(word)[:1]
            and is_adjective(word)
            or not _names_a_kind(reading, index)
        )
    return False


def _names_a_kind(reading: Reading, index: int) -> bool:
    """For a word that describes as often as it names: "a fleece", "a ring", but not "running" or "short"."""
    word = reading.spelt(index)
    if word in USE_CASES or word in STYLES or canonical_size(word):
        return False
    return reading.is_kind(index) or (word.endswith("ing") and len(word) < 6)


def up_to_head(reading: Reading, words: range) -> range:
    """The phrase less what trails its head noun, as in "boots black womens"."""
    stop = words.stop
    while stop > words.start and (describes(reading, stop - 1) or _ends_compound(reading, stop - 1)):
        stop -= 1
    if stop > words.start and not reading.is_kind(stop - 1):
        # A plural cannot describe the next word, and a brand may follow its product.
        for index in reversed(range(words.start, stop - 1)):
            trailing = reading.text(range(index + 1, stop))
            plural = reading.at(index).endswith("s") and not reading.at(index).endswith("ss")
            if (
                reading.is_kind(index)
                and not describes(reading, index)
                and (plural or reading.vocabulary.brand(trailing))
            ):
                return range(words.start, index + 1)
    return range(words.start, stop)


def _ends_compound(reading: Reading, index: int) -> bool:
    """The "neck" of "v neck"."""
    return reading.text(range(index - 1, index + 1)) in _COMPOUNDS and not reading.is_kind(index)
