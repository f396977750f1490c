"""Spans that point at shown products: "the second one", "#3", "the black one"."""

from collections.abc import Iterator

from graph.reading.parser.cues import pattern
from graph.reading.parser.message import Message, Piece
from graph.references import ORDINALS, resolve
from tools.attributes.shop_schema import PRICE
from tools.language.words import singular
from tools.meaning.tagger import POINTING_ACTS

_ORDINAL = rf"(?:{'|'.join(ORDINALS)}|last|\d\d?(?:st|nd|rd|th))"
_ONE = "(?:one|item|option|product|result|pair)"
_PLACE = pattern(
    rf"(?:the|that|this) (?:(?:first|last|top) {{N}}|{_ORDINAL}(?: to last)?(?: {_ONE})?"
    rf"|(?:top|bottom|middle|other) {_ONE})"
    rf"|(?<!my )(?<!our )(?<!a ){_ORDINAL} {_ONE}|(?<!the )(?<!my )(?:number|option|item) one"
    r"|(?:(?:number|option|item) #|(?:number|option|item|position)s?|#) \d\d?"
    rf"|(?:(?<=vs )|(?<=and )|(?<=or )|{{START}}){_ORDINAL}(?= (?:vs|versus|and|or|,)(?: |$))"
)
_COMPARED = pattern(
    r"(?:(?<=compare )|(?<=between )|(?<=are )|{START})\d\d?(?: (?:,|and|vs|versus|with|or|to) \d\d?)+"
)
_DESCRIBED = pattern(
    r"(?:the|that|this) (?:(?!(?:the|of|in|a|same) ){W} ){1,3}one|the one (?:for|at) [$£€] {N}"
    r"|(?:(?<=buy )|(?<=take ))(?:the cheape(?:r|st)|both(?: of them)?)(?= (?:,|please|then)(?: |$))"
    r"|(?:that|this) one|the (?:{W} ){1,3}from (?:before|earlier)"
)
_BARE_PLACE = pattern(
    r"(?:(?<=^, does )|(?<=^, is ))\d\d?(?= (?!(?:of|an?|too|enough|ok|my|the) ){W}(?<![^s]s) )"
    r"|(?:(?<=^, )|(?<=more about ))\d\d?(?= ,$)"
)
_FIGURE = r"(?<![$£€] )(?<!size )(?<!an )(?<!a )(?<!the )(?<!these )(?<!those )\d\d?"
_ANY_PLACE = pattern(rf"{_FIGURE}|(?<!my )(?<!a ){_ORDINAL}")
_ONE_MORE_PLACE = pattern(
    rf"(?:, )?(?:(?:and|or|nor|vs|versus|against) )?(?:the |# )?(?P<place>{_ORDINAL}|\d\d?)"
)
_AFTER_PLACES = ("side", "together", "compare", "differ", "look")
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
            yield from _further_places(message, words)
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


def _further_places(message: Message, after: range) -> Iterator[Piece]:
    """The others of "the first, third and fourth" and of "items 2 and 5"."""
    index, count = after.stop, len(message.dialogue.latest_list())
    while more := _ONE_MORE_PLACE.match(message.after(index, 4)):
        index += more[0].count(" ") + 1
        is_a_figure = more["place"].isdigit() and (int(more["place"]) > count or message.is_content(index))
        if is_a_figure and message.at(index) not in _AFTER_PLACES:
            return
        yield _pointer(message, range(index - 1, index), more["place"])


def _classified_places(message: Message) -> Iterator[Piece]:
    """The numbers of "remove 4" and "1 or 3?", where the tagger is sure that products are pointed at."""
    count, found = len(message.dialogue.latest_list()), list(message.find(_ANY_PLACE))
    if not found or not message.is_surely(*POINTING_ACTS):
        return
    is_one_of_several = len(found) > 1 and message.is_surely("compare", "advice", "reject")
    for words, match in found:
        if match[0].isdigit() and not 0 < int(match[0]) <= count:
            continue
        if _is_a_quantity(message, words):
            continue
        if (is_one_of_several and not message.is_a_product(words.stop)) or _is_a_place(message, words):
            yield _pointer(message, words, match[0])


def _is_a_quantity(message: Message, words: range) -> bool:
    """ "I'll take two" says how many, where "I'll take 2" may say which."""
    is_wanted = message.at(words.start - 1) in ("take", "need", "want", "have", "get", "buy", "order")
    return is_wanted and message.at(words.start).isdigit() and message.as_written(words).isalpha()


def _is_a_place(message: Message, words: range) -> bool:
    if not message.at(words.start).isdigit():
        return message.at(words.start - 1) == "the" and not message.is_a_product(words.stop)
    is_in_a_phrase = words.start > 2 and any(map(message.is_content, (words.start - 1, words.stop)))
    return not (is_in_a_phrase or message.dialogue.focus() or any(message.find(_PLACE)))


def _pointer(message: Message, words: range, text: str) -> Piece:
    return Piece("pointer", words, product_ids=resolve(text, message.dialogue, message.catalog))
