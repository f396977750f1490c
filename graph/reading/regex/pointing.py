"""Finding the words that point at a shown product. graph/references.py says which one they mean."""

from typing import NamedTuple

from graph.mentions import root
from graph.reading.regex.reading import END, WORD, Cue, Reading
from graph.references import ORDINALS, resolve

_ORDINAL = rf"(?:{'|'.join(ORDINALS)}|last|\d\d?(?:st|nd|rd|th))"
_ITEM = "(?:one|item|product|option|result|pair)"
# "The first one" can only be on the list. "The first" may go on with "aid kit", so it needs a sentence round it.
PLACE = (
    rf"(?:(?:the |that )?(?:{_ORDINAL} (?:to |from )?last(?: {_ITEM})?|{_ORDINAL} {_ITEM})|the (?:top|bottom|middle) one"
    rf"|(?:#|number|item|option|product)(?: #| number)? (?:\d\d?|one)|the (?:first|last) [2-5]"
    rf"|(?:the )?{_ORDINAL}(?: one)?{END})(?! (?:i|we) (?:had|bought|got|owned))"
)
PRONOUN = r"(?:(?:this|that) (?:one|pair)|(?:any|all|both|either|each|which) of (?:these|those|them)|it|this|that|they|these|those|them|both)"

_PLACE = Cue(PLACE)
_ORDINAL_ALONE = Cue(rf"the {_ORDINAL}(?! (?:aid|hand|time|gen|generation|layer|day|week|year|thing))")
_DESCRIBED = Cue(rf"(?:the|that|those|this) (?:{WORD} ){{1,4}}?(?:ones?|pair)")
_PRONOUN = Cue(PRONOUN)
_LONGEST_NAME = 6


class Pointer(NamedTuple):
    words: range
    product_ids: tuple[str, ...]


def pointer_at(reading: Reading, start: int) -> Pointer | None:
    """The reference that begins at this word. A name ("the Nike") is one only if it fits a shown product."""
    ahead = reading.after(start, _LONGEST_NAME + 2)
    for cue in (_PLACE, _ORDINAL_ALONE, _DESCRIBED, _PRONOUN):
        if match := cue.compiled.match(ahead):
            words = range(start, start + match[0].count(" ") + 1)
            if cue in (_ORDINAL_ALONE, _PRONOUN) and _is_wanted_kind(reading, words.stop):
                return Pointer(range(start, words.stop + 1), products_at(reading, words))
            return Pointer(words, products_at(reading, words))
    if reading.at(start) != "the":
        return None
    name = None
    for stop in range(start + 2, start + _LONGEST_NAME):
        words = range(start, stop)
        if reading.at(stop - 1) in ("and", "$", "£", "€"):
            continue
        if not reading.content(words[-1:]) or not (product_ids := products_at(reading, words, whole=True)):
            break
        name = Pointer(words, product_ids)
        # In "is the Nike jacket waterproof", the noun ends the name, whatever else the title holds.
        if _is_wanted_kind(reading, stop - 1):
            break
    return name


def products_at(reading: Reading, words: range, *, whole: bool = False) -> tuple[str, ...]:
    """`whole` reads the words as one name, though it may hold an "and"."""
    text = reading.text(words)
    return resolve(text.replace(" and ", " ") if whole else text, reading.dialogue, reading.catalog)


def _is_wanted_kind(reading: Reading, index: int) -> bool:
    return reading.is_kind(index) and root(reading.at(index)) in reading.earlier_heads
