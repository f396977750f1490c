"""Asking about shown products, comparing them, and wanting more or less of one."""

from graph.commands import AskAbout, Compare, MoreLike, Reject
from graph.reading.regex.pointing import PLACE, PRONOUN, Pointer, pointer_at, products_at
from graph.reading.regex.reading import END, START, WORD, Cue, Reading, word_set
from graph.references import resolve

_OPENER = rf"{START}(?:(?:and|but|so|also|ok|okay|oh|hm+|well|wait|actually|please|sorry) ){{0,3}}"
_VERB = "(?:is|are|does|do|will|would|can|could|has|have|isnt|arent|doesnt)"

_COMPARISON = Cue(
    r"compare|comparison(?: of| between)?|differences? between|(?:whats|what is) the difference|differ|vs|versus"
    r"|side by side|which (?:one |of (?:these|those|them|the 2) )?is (?:the )?(?:better|\w+er|more \w+)"
)
_BARE_PLACE = Cue(r"[1-9]|10|one|first|second|third|fourth|fifth|last|\d(?:st|nd|rd|th)")
_LIKE = Cue(
    r"(?:more|others?|something|anything|ones|some|else|items|products|options|stuff|just|one)(?: else| more)? "
    rf"(?:like|similar to|along the lines of)|similar(?: {WORD})? to|more of|same as|{START}like"
)
_SIMILAR = Cue(
    rf"(?:something|anything|show me|more|any) similar(?: ones| items| products)?{END}|{START}similar(?: ones)?{END}"
)
_DISLIKE = Cue(
    r"not|(?:dont|do not) (?:really )?(?:like|want)|hate|remove|hide|anything but|except|skip|no to"
)

_YES_OR_NO = Cue(
    rf"{_OPENER}(?:{_VERB}|(?:do you know|can you tell me|i wonder|im wondering) (?:if|whether))"
)
_NOT_ABOUT_A_PRODUCT = Cue(
    r"(?:is|would) (?:it|that) (?:be )?(?:possible|ok|okay|all|everything|it)(?! for)|(?:can|could) (?:it|they) (?:be|have)"
    r"|(?:do|have) (?:it|that|them)"
)
_OPEN_QUESTION = Cue(
    rf"{_OPENER}(?:(?:what|which|how|where|who|why|when)(?! about)(?: {WORD}){{0,4}}? (?:{_VERB}|of|for|on)|whats(?: {WORD}){{0,3}}? (?:of|for|on)"
    r"|whats|hows|how much|(?:can|could) (?:i|you) (?:machine |hand |tumble )?(?:wash|dry|wear|use|iron|run in|swim in))"
)
_TELL_ME = Cue(
    r"tell me (?:a bit )?(?:more )?about|(?:details|info|information|more) (?:on|about|of|for)|describe"
)
_ELLIPTICAL = Cue(
    rf"{_OPENER}(?:how much|(?:whats |what is )?the price|price(?= ,$)|tell me more|more details|(?:is it )?in stock"
    rf"|(?:what|which) (?:other )?(?:sizes|colors|material)(?: are there| are available| do you have)?){END}"
)
_WHICH = Cue(rf"{_OPENER}which(?: ones?)? (?:is|are|has|have|comes?)")
_FOLLOW_UP = Cue(r"(?:and|what about|how about)(?: what about)?")
_PLACE = Cue(PLACE)
_BUT_DIFFERENT = Cue(rf"(?:, )?but (?:in|with|without|for|{WORD}er|more|less)(?: .*)?")
_CHOOSING = word_set("show open take pick choose ill about one view")
_PRONOUN = Cue(PRONOUN)


def read_comparison(reading: Reading) -> None:
    if not reading.dialogue.latest_list() and not reading.first(_PLACE):
        return
    if not (found := reading.first(_COMPARISON)):
        return
    named: list[str] = []
    pointers, index = 0, 1
    while index < min(len(reading.words), found.words.stop + 30):
        pointer = (
            None if index in found.words and reading.at(index) != "which" else pointer_at(reading, index)
        )
        if pointer is None and index not in found.words and _BARE_PLACE.is_all_of(reading.at(index)):
            pointer = Pointer(range(index, index + 1), products_at(reading, range(index, index + 1)))
        pointers += pointer is not None
        named += pointer.product_ids if pointer else ()
        index = pointer.words.stop if pointer else index + 1
    if pointers or all(index in found.words for index in reading.content(reading.everything)):
        product_ids = named if pointers else _all_in_view(reading)
        reading.add(Compare(product_ids=tuple(dict.fromkeys(product_ids))), reading.everything)


def read_likes_and_dislikes(reading: Reading) -> None:
    if not reading.dialogue.latest_list():
        return
    for found in reading.find(_LIKE):
        start = found.words.stop
        pointer = pointer_at(reading, start) or _bare_place(reading, start)
        if (
            pointer
            and (pointer.product_ids or _PLACE.within(reading.text(pointer.words)))
            and _stands_alone(reading, pointer)
        ):
            product_id = pointer.product_ids[0] if pointer.product_ids else None
            reading.add(MoreLike(product_id=product_id), range(found.words.start, pointer.words.stop))
    if found_similar := reading.first(_SIMILAR):
        chosen = reading.first(_PLACE)
        ids = products_at(reading, chosen.words if chosen else range(0))
        reading.add(MoreLike(product_id=ids[0] if ids else None), found_similar.words)
        reading.mute(chosen.words if chosen else range(0))
    for found in reading.find(_DISLIKE):
        pointer = pointer_at(reading, found.words.stop)
        if pointer and pointer.product_ids and _is_one_product(reading, pointer):
            words = range(found.words.start, pointer.words.stop)
            product_ids = pointer.product_ids
            while reading.at(words.stop) in ("or", "and", "nor") and (
                more := pointer_at(reading, words.stop + 1)
            ):
                words, product_ids = range(words.start, more.words.stop), product_ids + more.product_ids
            reading.add(Reject(product_ids=product_ids), words)
    for found in reading.find(_PLACE):
        if _BUT_DIFFERENT.is_all_of(reading.after(found.words.stop)) and (
            ids := products_at(reading, found.words)
        ):
            reading.add(MoreLike(product_id=ids[0]), found.words)


def read_questions(reading: Reading) -> None:
    for cue in (_TELL_ME, _OPEN_QUESTION, _YES_OR_NO):
        for found in reading.find(cue):
            pointer = pointer_at(reading, found.words.stop)
            if pointer is None or _NOT_ABOUT_A_PRODUCT.compiled.match(reading.after(found.words.stop - 1, 4)):
                continue
            if not reading.dialogue.exchanges and not _PLACE.within(reading.text(pointer.words)):
                continue
            clause = reading.clause(range(found.words.start, pointer.words.stop))
            asked = range(pointer.words.stop, clause.stop) if cue is not _OPEN_QUESTION else clause
            _ask(reading, _subject(reading, pointer), clause, asked)
    if reading.dialogue.latest_list():
        for found in reading.find(_ELLIPTICAL):
            _ask(
                reading,
                _subject(reading, Pointer(range(0), products_at(reading, range(0)))),
                found.words,
                found.words,
            )
        for found in reading.find(_WHICH):
            clause = reading.clause(found.words)
            _ask(
                reading,
                Pointer(range(0), _all_in_view(reading)),
                clause,
                range(found.words.stop, clause.stop),
            )


def read_bare_reference(reading: Reading) -> None:
    """ "The second one", "I'll take the Nike", "second one waterproof?"."""
    if reading.has("ask_about", "more_like", "reject"):
        return
    if found := reading.first(_PLACE):
        if reading.dialogue.exchanges or len(found.words) == len(reading.words) - 2:
            clause = reading.clause(found.words)
            _ask(reading, Pointer(found.words, products_at(reading, found.words)), clause, clause)
        return
    content = [index for index in reading.content(reading.everything) if reading.at(index) not in _CHOOSING]
    start = next(
        (index for index in reading.everything if reading.at(index) in ("the", "that", "this")), None
    )
    if start is None or not (pointer := pointer_at(reading, start)):
        return
    bare_pronoun = len(pointer.words) == 1
    if pointer.product_ids and not bare_pronoun and all(index in pointer.words for index in content):
        _ask(reading, pointer, reading.clause(pointer.words), range(0))


def _subject(reading: Reading, pointer: Pointer) -> Pointer:
    """In "the second one, is it waterproof?" the pronoun stands for the place named beside it."""
    if (not pointer.words or _PRONOUN.is_all_of(reading.text(pointer.words))) and (
        place := reading.first(_PLACE)
    ):
        product_ids = products_at(reading, place.words)
        reading.mute(place.words)
        return Pointer(pointer.words, product_ids)
    return pointer


def _ask(reading: Reading, pointer: Pointer, clause: range, asked: range) -> None:
    product_ids, taken = pointer.product_ids, pointer.words
    while taken and reading.at(taken.stop) in ("and", "or") and (more := pointer_at(reading, taken.stop + 1)):
        product_ids, taken = product_ids + more.product_ids, range(taken.start, more.words.stop)
    kept = [index for index in asked if index not in taken and reading.at(index) != ","]
    topic = " ".join(reading.written(range(index, index + 1)) for index in kept).lower()
    rest = " ".join(map(reading.at, kept))
    if _FOLLOW_UP.is_all_of(rest):
        topic = _earlier_topic(reading)
    elif not rest.startswith(("how", "wh")) and all(
        reading.at(i) in _CHOOSING for i in reading.content(asked) if i in kept
    ):
        topic = topic if "available" in rest or "good" in rest else ""
    reading.add(AskAbout(product_ids=product_ids, topic=topic), clause)


def _earlier_topic(reading: Reading) -> str:
    """ "And the third?" asks again what was last asked."""
    exchanges = reading.dialogue.exchanges
    for count in range(len(exchanges) - 1, max(len(exchanges) - 6, 0), -1):
        reply = exchanges[count].reply
        if reply is None or reply.kind != "answer":
            break
        # With only the first exchange behind it, the earlier message cannot send us back further.
        first = reading.dialogue.model_copy(update={"exchanges": exchanges[:1]})
        earlier = Reading(exchanges[count].message, first, reading.catalog)
        read_questions(earlier)
        if topics := [
            command.topic for command in earlier.commands if isinstance(command, AskAbout) and command.topic
        ]:
            return topics[0]
    return ""


def _all_in_view(reading: Reading) -> tuple[str, ...]:
    return resolve("these", reading.dialogue, reading.catalog)


def _bare_place(reading: Reading, index: int) -> Pointer | None:
    words = range(index, index + 1)
    is_place = _BARE_PLACE.is_all_of(reading.at(index)) and reading.at(index + 1) in (",", "but", "please")
    return Pointer(words, products_at(reading, words)) if is_place else None


def _stands_alone(reading: Reading, pointer: Pointer) -> bool:
    """False for the "that" of "something like that old cardigan"."""
    return len(pointer.words) > 1 or not reading.content(range(pointer.words.stop, pointer.words.stop + 1))


def _is_one_product(reading: Reading, pointer: Pointer) -> bool:
    """ "Not the leather ones" is about leather, and "not the second one" about one product."""
    return reading.at(pointer.words[-1]) == "one" or _PLACE.within(reading.text(pointer.words) + " ,")
