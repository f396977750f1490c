"""The product's name within a noun phrase, and how the phrase stands in its message."""

from graph.reading.regex.cues import Cue, word_set
from graph.reading.regex.noun_phrases import describes
from graph.reading.regex.reading import Reading, only
from graph.reading.regex.word_lists import ASPECTS
from tools.language.lexicon import USE_CASES

_REMARK = Cue(
    r"(?:\w+ing |(?:in|on|behind|of) (?:my|our|the) \w+ )?"
    r"(?:(?:is|are)(?! (?:\w+ier|better|nicer|what) )|was|were|looks?|keeps?|can|will(?! do)|wont|sorted)"
)
_MAY_FOLLOW = word_set("for in with by from and or under over that")
_LONGEST_NAME = 3


def is_remarked_on(reading: Reading, words: range) -> bool:
    """In "my boots are worn out" the phrase is the subject of a remark."""
    return bool(_REMARK.opens(reading.after(words.stop, 5)))


def is_all_there_is(reading: Reading, words: range) -> bool:
    """Whether the message is the phrase, give or take descriptions and whom or what it is for."""
    if reading.at(words.stop) in ("me", "him", "her", "of") or is_remarked_on(reading, words):
        return False
    for index in reading.content():
        if not _MAY_FOLLOW.isdisjoint(map(reading.at, range(words.stop, index + 1))):
            break
        if (
            index not in words
            and not describes(reading, index)
            and reading.at(index) not in ("show", "after")
        ):
            return False
    return True


def name_in(reading: Reading, words: range) -> range:
    """The head and the words before it that say which kind: "rain jacket" out of "warm blue rain jacket"."""
    start = words[-1]
    while start > words.start and words.stop - start < _LONGEST_NAME and _is_in_name(reading, start - 1):
        start -= 1
    return range(start, words.stop)


def _is_in_name(reading: Reading, index: int) -> bool:
    word = reading.spelt(index)
    is_a_unit = reading.at(index - 1)[0].isdigit() and index - 1 not in reading.named
    if index in reading.named or is_a_unit or word in ASPECTS or "'" in reading.written(only(index)):
        return False
    is_hyphenated = reading.words[index + 1].joined or reading.at(index + 1) == "up"
    says_what_it_does = word in USE_CASES or word == "down" or reading.at(index + 1) == "machine"
    return is_hyphenated or says_what_it_does or not describes(reading, index)
