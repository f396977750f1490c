"""Finding the words that point at a shown product. graph/references.py says which one they mean."""

from typing import NamedTuple

from graph.mentions import root
from graph.reading.regex.cues import END, NUMBER, START, WORD, Cue
from graph.reading.regex.reading import Reading, only
from graph.references import ORDINALS, resolve

_ORDINAL = rf"(?:{'|'.join(ORDINALS)}|\d\d?(?:st|nd|rd|th))"
_ITEM = "(?:one|item|product|option|result|pair)"
_ONCE_OWNED = "(?! (?:i|we) (?:had|bought|got|owned))"

# These can only mean a place on the list. "The first" may go on with "aid kit", so it needs more round it.
PLACE = Cue(
    rf"(?:the |that )?{_ORDINAL} (?:(?:to |from )?last(?: {_ITEM})?|{_ITEM}){_ONCE_OWNED}",
    rf"(?:the |{START})(?:last {_ITEM}|(?:top|bottom|middle) one|(?:first|last) [2-5]){_ONCE_OWNED}",
    rf"(?:the |{START})(?:{_ORDINAL}|last){END}",
    r"(?:#|number|item|option|product)(?: #| number)? (?:\d\d?|one)",
    f"(?:(?<=go with )|(?<=ill take ))[1-9]{END}",
)
PRONOUN = Cue(
    "(?:this|that) (?:one|pair)|(?:any|all|both|either|each|which) of (?:these|those|them)",
    "it|this|that|they|these|those|them|both",
)
_ORDINAL_ALONE = Cue(
    rf"the (?:{_ORDINAL}|last)(?! (?:aid|hand|time|gen|generation|layer|day|week|month|year))"
)
_DESCRIBED = Cue(rf"(?:the|that|those|this) (?:(?!(?:of|the|for|on|is|to) ){WORD} ){{1,4}}?(?:ones?|pair)")
PRICED = Cue(
    "(?:the|that) (?:one|pair) (?:for|at|costing|(?:that|which) (?:is|costs)|thats) "
    f"(?:[$£€₹¥] {NUMBER}|{NUMBER} (?:dollars|bucks|quid|pounds|euros))"
)
_BARE_PLACE = Cue(rf"[1-9]|10|one|{_ORDINAL}|last")
_LONGEST_NAME = 6


class Pointer(NamedTuple):
    words: range
    product_ids: tuple[str, ...]


def pointer_at(reading: Reading, start: int) -> Pointer | None:
    """The reference that begins at this word. A name ("the Nike") is one only if it fits a shown product."""
    ahead = reading.after(start, _LONGEST_NAME + 2)
    for cue in (PLACE, PRICED, _ORDINAL_ALONE, _DESCRIBED, PRONOUN):
        if length := cue.opens(ahead):
            words = range(start, start + length)
            has_noun = cue in (_ORDINAL_ALONE, PRONOUN) and _is_wanted_kind(reading, words.stop)
            return Pointer(range(start, words.stop + has_noun), products_at(reading, words))
    return _name_at(reading, start) if reading.at(start) == "the" else None


def pointers_at(reading: Reading, start: int) -> Pointer | None:
    """As `pointer_at`, going on through "and" and "or"."""
    pointer = pointer_at(reading, start)
    for _ in range(_LONGEST_NAME):
        if pointer is None or reading.at(pointer.words.stop) not in ("and", "or", "nor"):
            break
        if not (more := pointer_at(reading, pointer.words.stop + 1)):
            break
        pointer = Pointer(range(start, more.words.stop), pointer.product_ids + more.product_ids)
    return pointer


def bare_place_at(reading: Reading, index: int) -> Pointer | None:
    """The "2" of "compare 2 and 3", for callers who know that a place may stand here."""
    is_place = _BARE_PLACE.is_all_of(reading.at(index))
    return Pointer(only(index), products_at(reading, only(index))) if is_place else None


def is_place(reading: Reading, pointer: Pointer) -> bool:
    return PLACE.within(f", {reading.text(pointer.words)} ,")


def products_at(reading: Reading, words: range) -> tuple[str, ...]:
    """With no words, the product that "it" would mean."""
    return resolve(reading.text(words).replace(" and ", " "), reading.dialogue, reading.catalog)


def in_view(reading: Reading) -> tuple[str, ...]:
    return resolve("these", reading.dialogue, reading.catalog)


def _name_at(reading: Reading, start: int) -> Pointer | None:
    name = None
    for last in range(start + 1, start + _LONGEST_NAME):
        if reading.at(last) in ("and", "$", "£", "€"):
            continue
        words = range(start, last + 1)
        if not reading.content(only(last)) or not (product_ids := products_at(reading, words)):
            break
        name = Pointer(words, product_ids)
        # In "is the Nike jacket waterproof", the noun ends the name, whatever else the title holds.
        if _is_wanted_kind(reading, last):
            break
    # "The colour of the first one" is no product's name.
    return None if name and reading.at(name.words.stop) == "of" else name


def _is_wanted_kind(reading: Reading, index: int) -> bool:
    return root(reading.at(index)) in reading.earlier_heads
