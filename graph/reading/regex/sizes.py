"""Sizes: "size 9", "loafers in a 9", "red in M", "I'm a medium"."""

from graph.commands import Want
from graph.reading.regex.hedges import is_hedged
from graph.reading.regex.reading import END, NUMBER, START, Cue, Reading
from graph.reading.regex.word_lists import ends_phrase
from tools.language.lexicon import COLORS, DEPARTMENT_WORDS, canonical_size

_EXTRA = r"(?:x{1,5}[sl]|[2-6]x[sl]?|(?:extra |xx? |[2-6]x ){1,3}(?:small|large))"
_LETTER = rf"(?:{_EXTRA}|small|medium|med|large|[sml])"
_CODED = r"(?:\d\d ?x ?\d\d|w\d\d l\d\d|\d\dw \d\dl|[2-5]\d(?:aa|[a-f]|ddd?)|[1-6]t)"
_ANY = rf"(?:{_CODED}|{_LETTER}|{NUMBER}[wm]?)"
_SYSTEM = "(?:uk|us|eu|eur)"

_LABELLED = Cue(rf"(?:{_SYSTEM} )?(?:sizes?|sized)(?: is| ,| of| an?)?(?: {_SYSTEM})? (?P<size>{_ANY})")
_SUGGESTED = Cue(
    rf"(?:in an?|in|(?:im|am|hes|shes|is|wears?|takes?|usually|normally|need|want) an?|(?<!show )(?<!give ){_SYSTEM}|/)"
    rf"(?: (?:mens|womens|ladies|{_SYSTEM}))? (?P<size>{_ANY})"
)
_TRAILING = Cue(rf"(?P<size>{_ANY}) (?:{_SYSTEM}|size|waist|wide(?= ,))")
_UNMISTAKABLE = Cue(
    rf"(?P<size>{_EXTRA}|{_CODED}|medium(?! (?:weight|length|sized?|wash|roast|heel|width|support|blue|brown|gr[ae]y)))"
)
_ALONE = Cue(rf"{START}(?:an? |maybe |probably |or |usually )?(?P<size>{_ANY})(?: please)?(?={END}| or )")
_LAST_WORD = Cue(rf"(?P<size>small|large|[sml]){END}")
_ANOTHER = Cue(rf"(?:or|/|to|-)(?: an?)? (?P<size>{_ANY})")


def read_sizes(reading: Reading) -> None:
    for found in reading.find(_LABELLED):
        _want(reading, found.group("size"), found.words, sure=True)
    for cue in (_SUGGESTED, _TRAILING):
        for found in reading.find(cue):
            if (
                cue is _TRAILING
                or ends_phrase(reading.at(found.words.stop))
                and _is_not_a_count(reading, found.words)
            ):
                _want(
                    reading,
                    found.group("size"),
                    found.group("size"),
                    sure=cue is _SUGGESTED and found[0].startswith(("in a", "uk", "eu")),
                )
    for found in reading.find(_UNMISTAKABLE):
        _want(reading, found.words, found.words)
    expected = reading.asked("size") or bool(reading.standing("size"))
    for found in reading.find(_ALONE):
        if expected or (not found["size"][0].isdigit() and not reading.is_chatty):
            _want(reading, found.group("size"), found.group("size"), sure=reading.asked("size"))
    for found in reading.find(_LAST_WORD):
        previous = found.words.start - 1
        if not reading.is_chatty and (
            reading.is_kind(previous)
            or reading.at(previous) in COLORS
            or reading.at(previous) in DEPARTMENT_WORDS
        ):
            _want(reading, found.words, found.words)


def _is_not_a_count(reading: Reading, words: range) -> bool:
    """ "3 in 1" and "all in 1" name no size."""
    return not (
        reading.at(words.start) in ("in", "/")
        and (reading.at(words.start - 1)[0].isdigit() or reading.at(words[-1]) == "1")
    )


def _want(reading: Reading, value: range, words: range, *, sure: bool = False) -> None:
    """Unless the words make it `sure`, a size is one only if the shop has it."""
    size = canonical_size(reading.text(value))
    if size is None or not reading.is_free(value) or not (sure or reading.vocabulary.has_size(size)):
        return
    firm = not is_hedged(reading, words, limit=True)
    reading.add(Want(slot="size", value=size, firm=firm), words)
    if other := _ANOTHER.compiled.match(reading.after(words.stop, 4)):
        stop = words.stop + other[0].count(" ") + 1
        second = range(stop - other["size"].count(" ") - 1, stop)
        if ends_phrase(reading.at(stop)) and (size := canonical_size(other["size"])):
            reading.add(Want(slot="size", value=size, firm=firm), second)
