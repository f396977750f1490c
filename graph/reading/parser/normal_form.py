"""A message in the one form that all patterns are written for.

"I DON'T want to pay twenty-five dollars!" becomes "i dont want to pay 25 dollars ,": lower case, no
apostrophes, numbers in digits, and a comma for every mark that ends a clause.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from graph.reading.parser.cues import WORDS
from tools.language.numbers import BANKNOTES, Number, numbers_in
from tools.language.words import fold

BREAK = ","

_PIECE = re.compile(
    r"(?P<short>\bw/o?\b|\bw/|\b(?:dr|mrs?|st|vs)\.(?= ?[a-z])|\bt[ -]shirts?\b)"
    r"|(?P<light>\blight[ -]weight(?:ed)?\b)"
    r"|(?P<label>\b(?:size|sz|under|max|us|uk|eu|usd|gbp|eur)(?=\d)|\b(?:no|rs)\.(?= ?\d))"
    r"|(?P<code>[a-z]+[._-]?\d+(?:[._-]?[a-z\d])*)"
    r"|(?P<word>[^\W_]+(?:['’`´][^\W\d_]+)*)"
    r"|(?P<inches>(?<=\d)(?:\"|”|''))"
    r"|(?P<hyphen>(?<=[^\W_])-(?=[^\W\d_])|(?<=[^\W\d_])-(?=\d))"
    r"|(?P<range>(?<=\d) ?[-–—] ?(?=[\d$£€₹¥])|(?<=[$£€])-(?=\d))"
    r"|(?P<minus>(?:^|(?<=[^\W_] ))-(?=[^\W\d_]{3,}(?: -[^\W\d_]+)*\s*$))"
    r"|(?P<stop>[,.;:!?()\[\]\n…—–-])"
    r"|(?P<sign>[$£€₹¥#%+/&~]|[<>]=?)",
    re.IGNORECASE,
)
# "Mugs -striped" is how search engines are told to leave something out.
_MARKS = {"stop": BREAK, "range": "-", "inches": "inch", "minus": "without", "light": "lightweight"}
# As in "wool's a no", where the word before it is no pronoun.
_CONTRACTED_IS = re.compile(
    r"(?!(?:it|that|he|she|what|there|here|who|let|how|where)['’])[a-z]+['’]s (?=(?:a no|too|out|fine|ok)\b)",
    re.IGNORECASE,
)
_NUMBER_TAIL = re.compile(r"[^\W_]*")
_SEPARATE_TAILS = frozenset(
    {"", "ish", "usd", "gbp", "eur", "dollars", "bucks", "quid", "euros", "rs", "max", "yo", "yrs", "yr"}
)
_APOSTROPHES = str.maketrans("", "", "'’`´")
_SPELLINGS = {
    "w/": "with", "w/o": "without", "&": "and", "<=": "<", ">=": ">", "no.": "#", "rs.": "rs", "sz": "size",
    "u": "you", "ya": "you", "r": "are", "wanna": "want", "lookin": "looking", "lookig": "looking",
    "nvm": "nevermind", "pls": "please", "plz": "please", "thx": "thanks", "sum": "some", "wat": "what",
    "smth": "something", "sth": "something", "somethin": "something", "nothin": "nothing", "wnat": "want",
    "ned": "need", "nead": "need", "wuld": "would", "shud": "should", "colour": "color", "colours": "colors",
    "cannot": "cant", "whatre": "what", "colouring": "coloring",
    "yr": "year", "yrs": "years", "mo": "month", "mos": "months",
    "approx": "about",
    "bux": "bucks", "arnd": "around", "abt": "about", "yall": "you", "aint": "not", "naw": "nah",
}  # fmt: skip
_REAL_WORDS = frozenset({"mater", "noting", "tanks"})


class Word(NamedTuple):
    text: str
    start: int
    end: int
    number: float | None = None
    joined: bool = False
    """A hyphen ties it to the word before, as with the "show" of "no-show"."""
    marks: str = ""
    """The punctuation that a break stands for."""


def normal_form(message: str) -> list[Word]:
    """The words, with a break at each end."""
    said = [Word(BREAK, 0, 0)]
    for word in _words(message):
        marks = message[word.start : word.end] if word.text == BREAK else ""
        if word.text != BREAK or said[-1].text != BREAK:
            said.append(word._replace(marks=marks))
        else:
            said[-1] = said[-1]._replace(marks=said[-1].marks + marks)
    return said if said[-1].text == BREAK else [*said, Word(BREAK, len(message), len(message))]


def _words(message: str) -> Iterator[Word]:
    # "One" is far more often a pronoun than a number.
    numbers = {n.start: n for n in numbers_in(message) if message[n.start : n.end].lower() != "one"}
    place, joined = 0, False
    while found := _PIECE.search(message, place):
        start, place = found.span()
        if found.lastgroup == "hyphen":
            joined = True
            continue
        if start in numbers:
            word = _number(message, numbers[start])
            place = word.end
        else:
            word = Word(_spelling(found), start, place)
        if is_contracted := _CONTRACTED_IS.match(message, start):
            word = word._replace(text=word.text[:-1], end=place - 2)
        yield word._replace(joined=True) if joined else word
        if is_contracted:
            yield Word("is", place - 2, place)
        joined = False
        if word.number and message[start:place].lower().endswith(BANKNOTES):
            yield Word("quid", start, place)


def _number(message: str, number: Number) -> Word:
    """A number, or a word such as "64gb" that only begins with one."""
    tail = found[0] if (found := _NUMBER_TAIL.match(message, number.end)) else ""
    digits = f"{number.value:.3f}".rstrip("0").rstrip(".")
    if tail.lower() in _SEPARATE_TAILS:
        return Word(digits, number.start, number.end, number.value)
    return Word(digits + fold(tail), number.start, number.end + len(tail))


def _spelling(found: re.Match[str]) -> str:
    if found.lastgroup in _MARKS:
        return _MARKS[found.lastgroup]
    text = fold(found[0]).translate(_APOSTROPHES)
    if found.lastgroup == "short" and text.startswith("t"):
        return "t" + text[2:]
    if found.lastgroup == "short":
        text = text.removesuffix(".")
    before, after = found.string[: found.start()].lower(), found.string[found.end() :]
    is_a_letter = len(text) == 1 and (after.startswith("-") or before.endswith(" a "))  # "A U-bolt".
    return (text if is_a_letter else _respellings().get(text, text)) or BREAK


@cache
def _respellings() -> dict[str, str]:
    slips = {slip: word for word in sorted(WORDS["mistyped"]) for slip in _slips(word)}
    return {slip: word for slip, word in slips.items() if slip not in _REAL_WORDS} | _SPELLINGS


def _slips(word: str) -> Iterator[str]:
    """The word with one inner letter left out, doubled, or swapped with the next."""
    for at in range(1, len(word) - 1):
        yield word[:at] + word[at + 1 :]
        yield word[:at] + word[at] + word[at:]
        yield word[:at] + word[at + 1] + word[at] + word[at + 2 :]
