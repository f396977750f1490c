"""Spans that name a size. One that is not labelled is soft until the kind is known to be sold in it."""

from collections.abc import Iterator

from graph.commands import Want
from graph.reading.parser.cues import pattern
from graph.reading.parser.message import Message, Piece
from tools.language.lexicon import canonical_size
from tools.language.units import UNITS

_UNMISTAKABLE = (
    r"x{1,5}[sl]|[2-6]x[sl]?|(?:extra |xx? |[2-6]x ){1,3}(?:small|large)"
    r"|\d\d ?x ?\d\d|w\d\d l\d\d|\d\dw \d\dl|[2-5]\d(?:aa|[a-f]|ddd?)|[1-6]t"
)
_SIZE = rf"(?P<size>{_UNMISTAKABLE}|small|medium|med|large|[sml]|{{N}}[wm]?)"
_SYSTEM = "(?:uk|us|eu|eur)"
_LABELLED = pattern(
    rf"(?:(?:{_SYSTEM} )?(?:sizes?|sized|waist)(?: is| ,| of| an?)?(?: {_SYSTEM})?|uk|eu) {_SIZE}"
)
_TRAILING = pattern(rf"{_SIZE} (?:{_SYSTEM}|sized?|(?:in the )?waist)")
_SUGGESTED = pattern(
    r"(?:in(?: an?)?|(?:im|am|hes|shes|is|(?:husband|wife|son|daughter|partner)s"
    r"|feet are|wears?|takes?|usually|normally) an?|wears?|measures?|(?<!show )(?<!give )us)"
    rf"(?: (?:mens|womens|ladies|{_SYSTEM}))? {_SIZE}"
)
_LEG = "(?:(?:inside )?leg|inseam|length)"
_WAIST_AND_LEG = pattern(
    rf"(\d\d) (?:inch )?waist (?:, |and )?(\d\d) (?:inch )?{_LEG}|waist (\d\d) (?:, |and )?{_LEG} (\d\d)"
)
_LARGE_CUP = pattern("[2-5][02468](?:ff|gg?|hh?|jj?|k)")
_COMMON_CUPS = frozenset({"34B", "34C", "36C", "36D"})
_ANYWHERE = pattern(_SIZE)


def sizes(message: Message) -> Iterator[Piece]:
    sold = message.catalog.attributes.choices("size")
    # Elsewhere a "36G" is a weight.
    for words, match in message.find(_LARGE_CUP) if not _COMMON_CUPS.isdisjoint(sold) else ():
        yield Piece("value", words, Want(slot="size", value=match[0].upper()))
    for words, match in message.find(_WAIST_AND_LEG) if any("x" in size for size in sold) else ():
        yield Piece("value", words, Want(slot="size", value="x".join(filter(None, match.groups()))))
    for rule in (_LABELLED, _TRAILING, _SUGGESTED, _ANYWHERE):
        for words, match in message.find(rule):
            size, following = canonical_size(match["size"]), message.at(words.stop)
            is_a_number = match["size"].replace(".", "").isdigit()
            if size is None or (
                is_a_number and (following in UNITS.keys() - {"in"} or following in ("%", "-", "+"))
            ):
                continue
            if rule in (_LABELLED, _TRAILING):
                yield Piece("value", words, Want(slot="size", value=size))
                yield from _further_sizes(message, words.stop)
            elif rule is _SUGGESTED:
                is_sure = match[0].startswith("in a")
                if not message.is_content(words.stop) and (is_sure or size in sold) and size != "1":
                    yield Piece(
                        "value", words, Want(slot="size", value=size, firm=is_sure or not is_a_number)
                    )
            elif (size in sold or (size[0] == "X" and sold)) and _stands_alone(message, words, is_a_number):
                is_sure = message.asked("size") or size[0] == "X" or "x" in size
                yield Piece("value", words, Want(slot="size", value=size, firm=is_sure))


def _further_sizes(message: Message, index: int) -> Iterator[Piece]:
    """The others of "size M or L"."""
    while message.at(index) == "or" and not message.is_content(index + 2):
        if not (_ANYWHERE.fullmatch(word := message.at(index + 1)) and (size := canonical_size(word))):
            return
        yield Piece("value", range(index + 1, index + 2), Want(slot="size", value=size))
        index += 2


def _stands_alone(message: Message, words: range, is_a_number: bool) -> bool:
    if (before := message.at(words.start - 1)) == "too":
        return False
    if not is_a_number:
        return len(message.at(words.start)) > 1 or not (
            message.is_content(words.stop) or message.words[words.start].joined or before[0].isdigit()
        )
    is_a_price = (
        message.asked("budget")
        and float(message.at(words.start)) >= 15
        and "." not in message.at(words.start)
        and not _is_too_little(message, float(message.at(words.start)))
    )
    is_expected = before == "," or (
        (before in ("that", "it", "a", "meant", "or") or message.is_surely("correct"))
        and bool(message.standing("size"))
    )
    is_a_price = is_a_price and not (message.standing("size") and message.is_surely("correct"))
    is_beside = (
        message.is_a_product(words.start - 1)
        or before in ("mens", "womens")
        or (before == "or" and message.at(words.start - 2)[0].isdigit())
    )
    is_last = message.at(words.stop) in (
        ",",
        "please",
        "not",
        "or",
        "in",
        "then",
        "under",
        "below",
        "over",
        "for",
    )
    return is_last and (
        is_beside
        or (
            is_expected
            and not is_a_price
            and (bool(message.standing("size")) or not message.standing("budget"))
        )
    )


def _is_too_little(message: Message, number: float) -> bool:
    """Where boots cost hundreds, "39" is no answer to a question about the price."""
    prices = [product.price for product in message.dialogue.latest_list() if product.price]
    return bool(prices) and number < min(prices) / 2
