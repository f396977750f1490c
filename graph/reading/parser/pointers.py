"""Spans that point at shown products: "the second one", "#3", "the black one"."""

from collections.abc import Iterator

from graph.reading.parser.cues import pattern
from graph.reading.parser.message import Message, Piece
from graph.references import ORDINALS, resolve
from tools.attributes.shop_schema import PRICE
from tools.language.words import singular
from tools.meaning.acts import POINTING_ACTS

_ORDINAL = rf"(?:{'|'.join(ORDINALS)}|last|\d\d?(?:st|nd|rd|th))"
_ONE = "(?:one|item|option|product|result|pair)"
_PLACE = pattern(
    rf"(?:the|that|this) (?:(?:first|last|top) {{N}}|{_ORDINAL}(?: to last)?(?: {_ONE})?"
    rf"|(?:top|bottom|middle|other) {_ONE})"
    rf"|(?<!my )(?<!our )(?<!a ){_ORDINAL} {_ONE}|(?:(?:number|option|item) #|number|option|item|#) \d\d?"
    rf"|(?:(?<=vs )|(?<=and )|(?<=or )|{{START}}){_ORDINAL}(?= (?:vs|versus|and|or|,)(?: |$))"
)
_COMPARED = pattern(
    r"(?:(?<=compare )|(?<=between )|(?<=are )|{START})\d\d?(?: (?:,|and|vs|versus|with|or|to) \d\d?)+"
)
_DESCRIBED = pattern(
    r"(?:the|that|this) (?:(?!(?:the|of|in|a|same) ){W} ){1,3}one|the one (?:for|at) [$£€] {N}"
    r"|(?:that|this) one|the (?:{W} ){1,3}from (?:before|earlier)"
)
_BARE_PLACE = pattern(
    r"(?:(?<=^, does )|(?<=^, is ))\d\d?(?= (?:come|have|fit|available|in stock|any) )"
    r"|(?:(?<=^, )|(?<=more about ))\d\d?(?= ,$)"
)
_ANY_PLACE = pattern(r"(?<![$£€] )(?<!size )(?<!an )(?<!a )(?<!the )(?<!these )(?<!those )\d\d?")
_COMPARING = pattern("compare|difference|differences|different|differ|vs|versus|better")


def pointers(message: Message) -> Iterator[Piece]:
    if not message.dialogue.lists() and not message.dialogue.focus():
        return
    for words, match in message.find(_PLACE):
        following = message.at(words.stop)
        is_a_noun = (
            message.is_content(words.stop)
            and not match[0].endswith(("one", "item", "option"))
            and not match[0][-1].isdigit()
        )
        is_remembered = following in ("did", "was", "i", "broke", "had", "lasted") and "last" in match[0]
        if is_a_noun and (singular(following) in message.earlier_heads or message.is_sold(words.stop)):
            yield _pointer(message, range(words.start, words.stop + 1), match[0])
        elif not is_remembered and not (
            is_a_noun and message.at(words.start - 1) not in ("is", "does", "are")
        ):
            yield _pointer(message, words, match[0])
    yield from _bare_places(message)
    yield from _classified_places(message)
    if _COMPARING.search(message.text(message.everything)):
        yield from (_pointer(message, words, match[0]) for words, match in message.find(_COMPARED))
    for words, match in message.find(_DESCRIBED):
        piece = _pointer(message, words, match[0])
        if piece.product_ids and not (
            "from" in match[0].split() and message.at(words.stop - 3).endswith(("s", "list", "page"))
        ):
            yield piece


def _bare_places(message: Message) -> Iterator[Piece]:
    """A small number by itself is a place on the list, unless it could answer the question just asked."""
    listed = message.dialogue.latest_list()
    cheapest = min((each.price for each in listed if each.price), default=0)
    for words, match in message.find(_BARE_PLACE):
        place, is_alone = int(match[0]), message.at(words.start - 1) == ","
        is_an_answer = is_alone and not (message.asked(PRICE) and place < cheapest)
        if 0 < place <= len(listed) and not is_an_answer:
            yield _pointer(message, words, match[0])


def _classified_places(message: Message) -> Iterator[Piece]:
    """The numbers of "remove 4" and "1 or 3?", where the classifier is sure that products are pointed at."""
    if not message.is_surely(*POINTING_ACTS) or any(message.find(_PLACE)):
        return
    count = len(message.dialogue.latest_list())
    for words, match in message.find(_ANY_PLACE):
        place, is_counting = int(match[0]), message.is_content(words.stop) and words.start > 2
        is_a_name = message.is_content(words.start - 1) and words.start > 2
        if 0 < place <= count and not is_counting and not is_a_name and not message.dialogue.focus()[:1]:
            yield _pointer(message, words, match[0])


def _pointer(message: Message, words: range, text: str) -> Piece:
    return Piece("pointer", words, product_ids=resolve(text, message.dialogue, message.catalog))
