"""One spelling for each size, whoever wrote it."""

import re
from functools import lru_cache

from tools.language import word_lists
from tools.language.words import phrase

_NAMED = {name: size for (size,), names in word_lists.rules("sizes.txt") for name in names}
_SYSTEM = re.compile(
    r"\b(?:size|sz|us|uk|eu|eur|au|italian|french|german|european|women'?s?|men'?s?)(?![a-z])\.?:?|\(.*?\)"
)
_EXTRA = re.compile(r"(?:([1-9]) ?(?:x|extra)|((?:x ?|extra ){1,6})) ?(s|small|l|large|lg)?")
_NUMBER = re.compile(
    r"(\d{1,3}(?:[.,]\d{1,2})?)( 1/2| ?½| and a half)?"
    r"(?: ?(?:[bcdmnw]|e{1,4}|xw|cm|(?:cm )?wide|narrow|medium|regular|toddler|(?:little|big) kid))?"
)
_WAIST_AND_LEG = re.compile(r"w?(\d\d) ?w? ?[x×/ ] ?l?(\d\d) ?l?")
_BRA = re.compile(r"([2-5]\d) ?(aa|[a-k]|ddd?|ff|gg|hh|jj)")
_TODDLER = re.compile(r"[1-6]t")
_AGE = re.compile(r"(\d{1,2}(?:-\d{1,2})?) ?(?:(m)(?:onths?|os?)?|y(?:ears?|rs?)?)")


@lru_cache(maxsize=4096)
def canonical_size(text: str) -> str | None:
    """ "Medium" is "M", "2X-Large" is "XXL" and "US 9 1/2" is "9.5". None for what is no size."""
    if named := _NAMED.get(phrase(text)):
        return named
    bare = " ".join(_SYSTEM.sub(" ", text.lower()).split())
    return _letter_size(phrase(bare)) or _numbered_size(bare)


def _letter_size(text: str) -> str | None:
    found = _EXTRA.fullmatch(text)
    if not found:
        return _NAMED.get(text)
    digit, extras, base = found.groups()
    if not digit and not base:
        return None
    return "X" * (int(digit) if digit else extras.count("x")) + (base or "l")[0].upper()


def _numbered_size(text: str) -> str | None:
    if found := _BRA.fullmatch(text):
        return (found[1] + found[2]).upper()
    if found := _NUMBER.fullmatch(text):
        return f"{float(found[1].replace(',', '.')) + (0.5 if found[2] else 0):g}"
    if found := _WAIST_AND_LEG.fullmatch(text):
        return f"{found[1]}x{found[2]}"
    if found := _AGE.fullmatch(text):
        # Months are spelt out, since "6M" is a shoe of medium width.
        return found[1] + (" months" if found[2] else "Y")
    return text.upper() if _TODDLER.fullmatch(text) else None
