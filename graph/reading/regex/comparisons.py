"""Setting shown products side by side: "compare 1 and 3", "which is warmer, the red one or the Nike?"."""

from graph.commands import Compare
from graph.reading.regex.cues import Cue
from graph.reading.regex.pointing import PLACE, Pointer, bare_place_at, in_view, pointer_at
from graph.reading.regex.reading import REACH, Reading

_COMPARING = Cue(
    "compare|comparison|differences?|differ|side by side",
    r"how (?:are|is)(?= (?:[^ ,]+ ){1,8}different )",
    r"which (?:one |of (?:these|those|them|the 2) )?is (?:the )?(?:better|\w+er|more \w+)",
)
# These compare only when they stand between two products.
_BETWEEN_TWO = Cue(r"vs|versus|or|(?:\w+er|(?:more|less) \w+) than")
_NOT_A_CHOICE = Cue("not|dont|like|than.* (?:or|than)|^(?:is|are|does|do) .* or")


def read_comparison(reading: Reading) -> None:
    if not reading.dialogue.latest_list() and not reading.first(PLACE):
        return
    if found := reading.first(_COMPARING):
        pointers = _pointers_round(reading, found.words)
        if pointers or reading.says_only(found.words):
            _compare(reading, pointers)
    elif (found := reading.first(_BETWEEN_TWO)) and not _NOT_A_CHOICE.within(
        reading.said(reading.everything[1:])
    ):
        pointers = _pointers_round(reading, found.words)
        pointed = {index for pointer in pointers for index in pointer.words}
        says_no_more = all(index in pointed or index in found.words for index in reading.content())
        are_sizes = found[0] == "or" and any(reading.text(pointer.words).isdigit() for pointer in pointers)
        if (
            len([pointer for pointer in pointers if pointer.product_ids]) > 1
            and says_no_more
            and not are_sizes
        ):
            _compare(reading, pointers)


def _pointers_round(reading: Reading, cue: range) -> list[Pointer]:
    pointers, index = [], max(cue.start - REACH, 1)
    while index < min(cue.stop + REACH, len(reading.words)):
        pointer = None if index in cue else pointer_at(reading, index) or bare_place_at(reading, index)
        if pointer:
            pointers.append(pointer)
        index = pointer.words.stop if pointer else index + 1
    return pointers


def _compare(reading: Reading, pointers: list[Pointer]) -> None:
    named = [product_id for pointer in pointers for product_id in pointer.product_ids]
    reading.add(
        Compare(product_ids=tuple(dict.fromkeys(named)) if pointers else in_view(reading)), reading.everything
    )
