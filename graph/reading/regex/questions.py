"""Asking about a shown product, or only pointing at it."""

from graph.commands import AskAbout
from graph.reading.regex.cues import END, START, Cue, word_set
from graph.reading.regex.pointing import (
    PLACE,
    PRICED,
    PRONOUN,
    Pointer,
    bare_place_at,
    in_view,
    is_place,
    pointer_at,
    pointers_at,
    products_at,
)
from graph.reading.regex.reading import Found, Reading, only

_OPENER = f"{START}(?:(?:and|but|so|also|ok|okay|oh|hm+|well|wait|actually|please|sorry) ){{0,3}}"
_VERBS = word_set("is are does do will would can could has have isnt arent doesnt")
_YES_OR_NO = Cue(
    f"{_OPENER}(?:(?:do you know|can you tell me|i wonder|im wondering) (?:if|whether)|{'|'.join(_VERBS)})",
    "tell me (?:a bit )?(?:more )?about|(?:details|info|information|more) (?:on|about|for)|describe",
)
_OPEN = Cue(
    f"{_OPENER}(?P<asks>(?:what|whats|which|how|hows|where|who|why|when)(?! about)"
    "|(?:can|could) (?:i|you) (?:machine |hand |tumble )?(?:wash|dry|wear|use|iron|run in|swim in))"
)
_BEFORE_A_SUBJECT = _VERBS | word_set("whats hows of for on in much wash dry wear use iron")
_NOT_ABOUT_A_PRODUCT = Cue(
    "(?:is|would) (?:it|that) (?:be )?(?:possible|ok|okay|all|everything|it)(?! for)",
    "(?:can|could) (?:it|they) (?:be|have)|(?:do|have) (?:it|that|them)",
)
_SUPERLATIVE = Cue(r"the (?:\w+est|most|least|top)")
_FACTS = "(?:capacity|weight|dimensions|measurements|warranty|guarantee|rating|wattage|battery life)"
_ELLIPTICAL = Cue(
    f"{_OPENER}(?:how much|(?:whats |what is )?the price|price(?= ,$)|tell me more|more details|in stock"
    f"|(?:what|which) (?:other )?(?:sizes|colors|material)(?: are there| are available| do you have)?"
    f"|(?:(?:whats|what is|what are) (?:the|its)|is there an?|any) {_FACTS}(?: on (?:it|that|this))?){END}"
)
_WHICH = Cue(f"{_OPENER}which(?: ones?)? (?:is|are|has|have|comes?)")
_FOLLOW_UP = Cue("(?:and|what about|how about)(?: what about)?")
_QUESTION_WORDS = _VERBS | word_set("what whats how which")
_CHOOSING = word_set("show open take pick choose ill about one view")
_FAINT_TOPICS = word_set("available good much")
_SUBJECT_WITHIN = 7


def read_questions(reading: Reading) -> None:
    for found in reading.find(_OPEN):
        if pointer := _subject_of_open_question(reading, found):
            clause = reading.clause(found.words)
            _ask(reading, pointer, clause, range(found.group("asks").start, clause.stop))
    for found in reading.find(_YES_OR_NO):
        if pointer := _subject_at(reading, found.words.stop):
            clause = reading.clause(range(found.words.start, pointer.words.stop))
            if len(clause) == 2 and clause.start > 1 and reading.at(clause[-1]) in ("it", "they"):
                # The "will it" of "that won't fit, will it" asks nothing.
                continue
            if pointer.words.stop == clause.stop and found[0].endswith(tuple(_VERBS)):
                # The title that "the Nike waterproof" fits has swallowed what is being asked.
                pointer = pointer._replace(words=pointer.words[: max(len(pointer.words) - 1, 2)])
            _ask(reading, pointer, clause, range(pointer.words.stop, clause.stop))
    for found in reading.find(_ELLIPTICAL) if reading.dialogue.latest_list() else ():
        _ask(reading, Pointer(range(0), products_at(reading, range(0))), found.words, found.words)


def read_priced_reference(reading: Reading) -> None:
    """ "The one for $79" is no budget, if a shown product costs that."""
    if (found := reading.first(PRICED)) and (product_ids := products_at(reading, found.words)):
        clause = reading.clause(found.words)
        _ask(reading, Pointer(found.words, product_ids), clause, clause)


def read_bare_reference(reading: Reading) -> None:
    """Reads "the second one", "I'll take the Nike", "second one waterproof?" and "which is warm?"."""
    if reading.has("ask_about", "more_like", "reject", "sort", "small_talk"):
        return
    if found := reading.first(PLACE):
        clause = reading.clause(found.words)
        if _is_about_the_place(reading, found.words, clause):
            _ask(reading, Pointer(found.words, products_at(reading, found.words)), clause, clause)
    elif reading.dialogue.latest_list():
        if found := reading.first(_WHICH):
            clause = reading.clause(found.words)
            _ask(reading, Pointer(range(0), in_view(reading)), clause, range(found.words.stop, clause.stop))
        elif pointer := _only_pointer(reading):
            _ask(reading, pointer, reading.clause(pointer.words), range(0))


def _subject_of_open_question(reading: Reading, found: Found) -> Pointer | None:
    clause = reading.clause(found.words)
    for start in range(found.words.stop, min(found.words.stop + _SUBJECT_WITHIN, clause.stop)):
        if reading.at(start - 1) in _BEFORE_A_SUBJECT and (pointer := _subject_at(reading, start)):
            # "Which is the cheapest?" asks for an order of the whole shop.
            asks_which = start <= found.words.stop + 2 and not found["asks"].startswith("how")
            wants_order = asks_which and _SUPERLATIVE.opens(reading.after(start, 2))
            return None if wants_order else pointer
    return None


def _subject_at(reading: Reading, start: int) -> Pointer | None:
    if _NOT_ABOUT_A_PRODUCT.opens(reading.after(start - 1, 4)):
        return None
    pointer = pointers_at(reading, start)
    if pointer is None and reading.dialogue.latest_list() and reading.at(start).isdigit():
        return bare_place_at(reading, start) if reading.at(start + 1) not in ("inch", "+", "%") else None
    return pointer if pointer and (reading.dialogue.exchanges or is_place(reading, pointer)) else None


def _is_about_the_place(reading: Reading, place: range, clause: range) -> bool:
    """False for "the last one did us well", which is about something that the shopper once had."""
    others = [i for i in reading.content() if i not in place and reading.at(i) not in _CHOOSING]
    if not others or not reading.dialogue.exchanges:
        return not others
    asks = "?" in reading.message or reading.at(clause.start) in _QUESTION_WORDS
    return asks or ("last" not in reading.text(place) and len(others) <= 2)


def _only_pointer(reading: Reading) -> Pointer | None:
    """The reference that a message consists of, if it fits a shown product."""
    start = next((i for i in reading.everything if reading.at(i) in ("the", "that", "this", "it")), None)
    if start is None:
        expects_number = reading.asked("size") or reading.asked("budget") or reading.standing("size")
        pointer = bare_place_at(reading, 1) if len(reading.words) == 3 and not expects_number else None
    else:
        pointer = pointer_at(reading, start)
        if pointer and len(pointer.words) == 1 and reading.at(start - 1) != "take":
            return None
    if pointer is None or not pointer.product_ids or reading.has("want"):
        return None
    return (
        pointer if all(i in pointer.words or reading.at(i) in _CHOOSING for i in reading.content()) else None
    )


def _ask(reading: Reading, pointer: Pointer, clause: range, asked: range) -> None:
    product_ids = pointer.product_ids
    is_pronoun = not pointer.words or PRONOUN.is_all_of(reading.text(pointer.words))
    topic = _topic(reading, [index for index in asked if index not in pointer.words])
    reading.mute(clause)
    if is_pronoun and (place := reading.first(PLACE)):
        # In "the second one, is it waterproof?" the pronoun stands for the place named beside it.
        product_ids = products_at(reading, place.words)
        reading.mute(place.words)
    reading.add(AskAbout(product_ids=product_ids, topic=topic), clause)


def _topic(reading: Reading, asked: list[int]) -> str:
    said = [reading.at(index) for index in asked]
    if _FOLLOW_UP.is_all_of(" ".join(said)):
        return _earlier_topic(reading)
    tells = any(reading.content(only(index)) and reading.at(index) not in _CHOOSING for index in asked)
    if not tells and _FAINT_TOPICS.isdisjoint(said) and not {"who", "where"} & set(said):
        return ""
    return " ".join(reading.written(only(index)) for index in asked if reading.at(index) != ",").lower()


def _earlier_topic(reading: Reading) -> str:
    """With "and the third?" the shopper asks again what they last asked."""
    exchanges = reading.dialogue.exchanges
    # With only the first exchange behind it, an earlier message cannot send us back further.
    opening = reading.dialogue.model_copy(update={"exchanges": exchanges[:1]})
    for exchange in reversed(exchanges[1:][-_SUBJECT_WITHIN:]):
        if exchange.reply is None or exchange.reply.kind != "answer":
            break
        earlier = Reading(exchange.message, opening, reading.catalog)
        read_questions(earlier)
        for command in earlier.commands:
            if isinstance(command, AskAbout) and command.topic:
                return command.topic
    return ""
