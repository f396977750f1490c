"""Wanting more like a shown product, or no more of it."""

from graph.commands import MoreLike, Reject
from graph.reading.regex.cues import END, START, WORD, Cue
from graph.reading.regex.pointing import (
    PLACE,
    Pointer,
    bare_place_at,
    is_place,
    pointer_at,
    pointers_at,
    products_at,
)
from graph.reading.regex.reading import Reading, only

_LIKE = Cue(
    "(?:more|others?|something|anything|ones|some|else|items|products|options|stuff|just|one)"
    "(?: else| more)? (?:like|similar to|along the lines of)",
    f"similar(?: {WORD})? to|more of|same as|alternatives? (?:to|for)|(?:that|which) looks? like|{START}like",
    rf"(?P<kind>{WORD}s) like",
)
_SIMILAR = Cue(f"(?:(?:something|anything|show me|more|any) |{START})similar(?: ones| items| products)?{END}")
_VAGUE_ENDING = Cue("(?:something|anything|stuff) like that (?:,|maybe|anyway|really|would|will)")
_PRAISE = Cue(
    "nice|lovely|great|good|cool|close|closer|better|that one|this one|(?:like|love) (?:it|that|this)"
)
_BUT_DIFFERENT = Cue(f"(?:, )?but (?:in|with|without|for|{WORD}er|more|less)")
_DISLIKE = Cue(
    "not|(?:dont|do not) (?:really )?(?:like|want)|hate|remove|hide|anything but|except|skip|no to"
)


def read_likes(reading: Reading) -> None:
    if not reading.dialogue.latest_list():
        return
    for found in reading.find(_LIKE):
        if _trails_a_description(reading, found.words):
            continue
        is_cue = not found["kind"] or reading.was_said(found.words.start)
        if is_cue and (pointer := _model_at(reading, found.words.stop)):
            _more_like(reading, pointer.product_ids, range(found.words.start, pointer.words.stop))
    if similar := reading.first(_SIMILAR):
        place = reading.first(PLACE)
        _more_like(reading, products_at(reading, place.words if place else range(0)), similar.words)
        reading.mute(place.words if place else range(0))
    for found in reading.find(PLACE):
        if _BUT_DIFFERENT.opens(reading.after(found.words.stop)):
            _more_like(reading, products_at(reading, found.words), found.words)


def read_dislikes(reading: Reading) -> None:
    for found in reading.find(_DISLIKE) if reading.dialogue.latest_list() else ():
        pointer = pointers_at(reading, found.words.stop)
        # "Not the leather ones" is about leather, and "not the leather one" about one product.
        if (
            pointer
            and pointer.product_ids
            and (reading.at(pointer.words[-1]) == "one" or is_place(reading, pointer))
        ):
            reading.add(Reject(product_ids=pointer.product_ids), range(found.words.start, pointer.words.stop))


def _trails_a_description(reading: Reading, cue: range) -> bool:
    """In "a parka or something like that", "that" is the parka."""
    if not _VAGUE_ENDING.opens(reading.after(cue.start, 5)) or reading.first(PLACE):
        return False
    before = range(cue.start)
    is_praise = _PRAISE.within(reading.text(before))
    return "or" in reading.before(cue.start, 1).split() or (bool(reading.content(before)) and not is_praise)


def _model_at(reading: Reading, start: int) -> Pointer | None:
    if reading.at(start + 1) in (",", "but", "please") and (place := bare_place_at(reading, start)):
        return place
    pointer = pointer_at(reading, start)
    if pointer is None or not (pointer.product_ids or is_place(reading, pointer)):
        return None
    # The "that" of "something like that old cardigan" is not on the list.
    return pointer if len(pointer.words) > 1 or not reading.content(only(pointer.words.stop)) else None


def _more_like(reading: Reading, product_ids: tuple[str, ...], words: range) -> None:
    reading.add(MoreLike(product_id=product_ids[0] if product_ids else None), words)
