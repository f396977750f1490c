"""The numbers in a message, each with its unit or currency and the words that make it a limit."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from graph.reading.parser.cues import pattern
from graph.reading.parser.message import Message
from tools.language.measures import measures_in
from tools.language.money import money_words
from tools.language.units import ASPECTS, Unit

Bound = Literal["high", "low", "around"]

_NOT = (
    "(?:no|not|nothing|none|never|dont|cant|wont|wouldnt|couldnt|shouldnt|mustnt|doesnt|without|refuse|hate"
    "|avoid)(?: (?:to|want|wanting|like|wish|really|be|go|going|gonna|spend|spending|pay|paying|cost|costing"
    "|costs|it|them|that|thats|is|any|anything|much|looking|afford|willing|prepared|trying|able|stretch"
    "|priced|too|far|weigh|weighs)){0,7}"
)
_MORE = (
    "(?:more|higher|greater|pricier|more expensive|bigger|larger|wider|taller|longer|deeper|heavier|thicker"
    "|better|faster|stronger|brighter|warmer|louder|stiffer|firmer|harder)"
)
_LESS = (
    "(?:less|fewer|lower|cheaper|less expensive|smaller|narrower|shorter|lighter|thinner|slower|quieter"
    "|softer)"
)
_ABOVE = f"(?:over|above|past|beyond|(?:{_MORE}|more (?!or )[a-z]+) th[ae]n|exceed(?:ing)?|>)"
_BELOW = f"(?:under|below|(?:{_LESS}|(?:less|fewer) [a-z]+) th[ae]n|beneath|<)"
_ROUGHLY = "(?:around about|around|(?<!how )(?<!what )about|roughly|approximately|near|close to|circa|~)"
_ASPECT = f"(?: (?:{'|'.join(ASPECTS)}|price|budget|spend))?(?: of| is)?"
_AT_MOST = (
    f"up to|upto|(?:good |rated )down to|at most|max(?:imum)?{_ASPECT}|within|sub|south of|tops"
    "|capped(?: at)?|cap it(?: at)?"
    "|(?:limit|ceiling|(?:the|my|a) cap) (?:of|is)|(?:i|we) (?:can|could) (?:do|manage)|only (?:got|have)"
    "|(?:can )?stretch to|(?:id|ill|can|could)(?: only)? go (?:to|as high as)|(?:the|my) limits"
)
_AT_LEAST = f"at least|min(?:imum)?{_ASPECT}|starting (?:at|from)|upwards of"
_GAP = "(?:(?:of |/ )?[a-z]+ (?:(?:count|power|lumens|rating|output) )?)??"
_NO_FIGURE = r"(?! (?:than|[$£€]|{N}) )"
_SIDE = f"(?:(?:{'|'.join(ASPECTS)}|each|total|of [a-z]+) )?(?:, )?"

# The words that make a figure a limit, before it and after it. Each list is tried in its order.
_BEFORE: tuple[tuple[Bound, re.Pattern[str]], ...] = (
    ("high", pattern(f"{_NOT} {_ABOVE}(?: {_ROUGHLY}| an?)?$")),
    ("high", pattern(f"(?:cant|mustnt|shouldnt|(?:can|must|should) not)(?: [a-z]+){{1,3}} {_ABOVE}$")),
    ("low", pattern(f"(?:{_NOT} {_BELOW}|{_ABOVE}|{_AT_LEAST})(?: {_ROUGHLY}| an?)?$")),
    ("high", pattern(f"(?:{_BELOW}|{_AT_MOST})(?: {_ROUGHLY}| like| say| an?)?$")),
    ("around", pattern(f"(?:{_ROUGHLY}|in the region of|something like)(?: the)?$")),
)
_AFTER: tuple[tuple[Bound, re.Pattern[str]], ...] = (
    (
        "high",
        pattern(
            f"(?:or so )?{_SIDE}(?:tops|(?:at |is (?:the|my|our) )?(?:absolute )?max(?:imum)?"
            f"|at (?:the )?(?:very )?most){_NO_FIGURE}"
        ),
    ),
    ("high", pattern(f"{_GAP}(?:or|and) (?:{_LESS}|under|below){_NO_FIGURE}")),
    ("high", pattern("(?:is (?:my|the) )?(?:limit|budget|ceiling)|to spend|is all (?:i|ive|we|weve)")),
    ("high", pattern("(?:, )?(?:and )?(?:not a (?:penny|cent|dime)|no) more{END}")),
    ("high", pattern("(?:is|would be) (?:a bit |way |far )?too (?:much|expensive|pricey|steep|high)")),
    ("high", pattern("(?:(?:bag|box|pack|bottle|tub) max|(?:[a-z]+ ){1,2}at (?:the )?(?:very )?most){END}")),
    (
        "high",
        pattern("is the (?:most|(?:bigg|larg|long|heavi|tall|wid|high)est)(?= (?:i|ill|we|he|hell|she) )"),
    ),
    ("low", pattern(f"{_GAP}(?:or|and) (?:{_MORE}|over|above|up|upwards)(?! to ){_NO_FIGURE}")),
    (
        "low",
        pattern(
            "(?:[a-z]+ ){1,2}(?:minimum|at the (?:very )?least){END}|(?:[a-z]+ ){2,3}or (?:more|better){END}"
        ),
    ),
    ("low", pattern(f"{_SIDE}(?:(?:at )?(?:a |the )?minimum|at (?:the )?(?:very )?least){_NO_FIGURE}")),
    ("low", pattern(r"\+|plus{END}|upwards(?! of )")),
    ("around", pattern("ish|or so|or thereabouts|give or take|mark")),
)
_NOT_ALLOWED = pattern("(?:wont|dont|doesnt|cant) (?:let|allow|take|fit|lift|carry) anything$")
_IS_NO_GOOD = pattern("(?:is|would be|will be) (?:too|no|out|useless)|wont|(?:will|would) look|is a waste")
_DENIED_LIMIT = pattern(_NOT)
_BARE_LIMIT = pattern(f"{_ABOVE}|{_BELOW}")
_NOTHING_OR = pattern("nothing(?: [a-z]+){1,4} n?or$")
_OPPOSITE: dict[Bound, Bound] = {"high": "low", "low": "high", "around": "around"}
_GLUED = re.compile(r"(?P<sign>[a-z]{1,3})?(?P<number>\d{1,15}(?:\.\d+)?)(?P<tail>[a-z]{1,7})?")
_ONE = re.compile(
    r"\bone(?=[ -][a-z])|(?<!half )\ban?(?= (?:kilo|lit|met)(?:gram|re|er)?\b| (?:gallon|quart|pint|hour)\b)"
)
_ALSO_MAKERS = ("hp",)
"""Units that are none in a shop that has the brand."""
_UNDER_THOUSANDS = pattern(rf"(?:{_BELOW}|budget(?: of| is)?) \d\d?k$")
_SUBUNITS = ("pence", "cents")


class Figure(NamedTuple):
    own: range
    """The number, with its unit or currency."""
    words: range
    """With the words of its bound too."""
    first: float
    second: float | None = None
    """The other end of a range."""
    unit: Unit | None = None
    sides: tuple[float, ...] = ()
    is_money: bool = False
    bound: Bound | None = None
    is_either: bool = False
    """It is one of the two, and nothing between: "27 or 32 inches"."""
    implied: str = ""
    """Words of its bound that were only said before an earlier figure."""


def figures_in(message: Message) -> Iterator[Figure]:
    found = {figure.own.start: figure for figure in (*_bare(message), *_measured(message))}
    last: Figure | None = None
    for start in sorted(found):
        if last is None or start >= last.own.stop:
            figure = bounded(message, _joined(message, found[start], found))
            last = _with_the_same_bound(message, figure, last) if last else figure
            yield last


def _with_the_same_bound(message: Message, figure: Figure, last: Figure) -> Figure:
    """The first limit's words govern both in "under 2 m tall and 1 m wide", and so does its "no"."""
    link = figure.words.start - 1
    if last.bound not in ("high", "low") or not last.words.stop <= link <= last.words.stop + 1:
        return figure
    is_denied = _DENIED_LIMIT.match(message.text(last.words)) and message.at(link) in ("or", "nor")
    is_denied = is_denied and not _NOTHING_OR.search(message.before(figure.words.start, 6))  # Turned already.
    if is_denied and figure.bound and _BARE_LIMIT.match(message.text(figure.words)):
        return figure._replace(bound=_OPPOSITE[figure.bound], implied="no ")
    are_sides = {message.at(each.own.stop) for each in (last, figure)} <= ASPECTS.keys()
    is_bare = figure.bound is None and figure.second is None
    if is_bare and are_sides and message.at(link) == "and":
        return figure._replace(bound=last.bound, implied="up to " if last.bound == "high" else "at least ")
    return figure


def _bare(message: Message) -> Iterator[Figure]:
    money = money_words(message.catalog.currency)
    for index, word in enumerate(message.words):
        start, stop, value, is_money = index, index + 1, word.number, False
        if (
            value is None
            and (glued := _GLUED.fullmatch(word.text))
            and (not message.vocabulary.count(word.text) or _is_a_ceiling_in_thousands(message, index))
        ):
            sign, tail = glued["sign"], glued["tail"]
            # "Under 50p" is a price, while "1080p" and "36c" are not.
            is_pence = (
                tail == "p"
                and len(glued["number"]) < 3
                and any(cue.search(message.before(index, 6)) for _, cue in _BEFORE)
            )
            is_money = (sign in money and not tail) or tail in money or is_pence
            if is_money or (tail == "k" and not sign):
                value = float(glued["number"]) * (1000 if tail == "k" else 0.01 if is_pence else 1)
        if value is None:
            continue
        if message.at(start - 1) in money and message.words[max(start - 2, 0)].number is None:
            start, is_money = start - 1, True
        following = message.at(stop + (message.at(stop) == "ish"))
        if (
            following in money and not (len(following) == 1 and message.at(stop + 1)[0].isdigit())
        ) or following in _SUBUNITS:
            stop, is_money = stop + 1 + (message.at(stop) == "ish"), True
            value /= 100 if following in _SUBUNITS else 1
        yield Figure(range(start, stop), range(start, stop), value, is_money=is_money)


def _is_a_ceiling_in_thousands(message: Message, index: int) -> bool:
    """ "Under 2k" is a price, though some screen is 2K."""
    return bool(_UNDER_THOUSANDS.search(message.before(index + 1, 4)))


def _measured(message: Message) -> Iterator[Figure]:
    text = "".join(letter if len(letter.lower()) > 1 else letter.lower() for letter in message.written)
    for word in message.words:  # In digits and of the same length, so that offsets hold.
        if word.number is not None and text[word.start].isalpha() and len(word.text) <= word.end - word.start:
            text = text[: word.start] + word.text.rjust(word.end - word.start) + text[word.end :]
    starts = np.array([word.start for word in message.words[1:-1]])
    ends = np.array([word.end for word in message.words[1:-1]])
    for first, *rest in measures_in(_ONE.sub(lambda one: "1".rjust(len(one[0])), text)):
        end = (rest[-1] if rest else first).end
        own = (1 + np.flatnonzero((ends > first.start) & (starts < end))).tolist()
        is_a_code = (
            bool(own)
            and message.words[own[0]].start < first.start
            and message.words[own[0]].number is None
            and message.at(own[0]) not in ("one", "a", "an")
        )
        is_a_maker = (
            bool(own[1:])
            and message.at(own[-1]) in _ALSO_MAKERS
            and message.vocabulary.brand(message.at(own[-1]))
        )
        if own and not is_a_maker and (first.unit or (rest and rest[-1].side)) and not is_a_code:
            words = range(own[0], own[-1] + 1)
            second = first.high if first.high > first.low else None
            bound: Bound | None = "low" if "+" in text[first.start : end] else None
            yield Figure(
                words, words, first.low, second, first.unit, tuple(each.low for each in rest), bound=bound
            )


def _joined(message: Message, figure: Figure, found: dict[int, Figure]) -> Figure:
    """Makes one range of "between 175 and 180 cm" or "$4 to $9"."""
    link, opener = message.at(figure.own.stop), message.at(figure.own.start - 1)
    other = found.get(figure.own.stop + 1)
    is_a_range = link in ("to", "-") or (link == "and" and opener == "between")
    if other is None or not (is_a_range or (link == "or" and (other.is_money or _are_alike(figure, other)))):
        return figure
    own = range(figure.own.start - (opener in ("between", "from")), other.own.stop)
    scale = (
        figure.unit.size / other.unit.size if figure.unit and other.unit and _are_alike(figure, other) else 1
    )
    low, high = sorted((figure.first * scale, other.first))
    unit, is_money = other.unit or figure.unit, figure.is_money or other.is_money
    if link == "or" and is_money:
        return Figure(own, own, high, None, unit, (), is_money, "high")
    return Figure(own, own, low, high, unit, (), is_money, is_either=link == "or")


def _are_alike(figure: Figure, other: Figure) -> bool:
    """Whether both are single figures of one measure. The first may leave out the unit."""
    if not other.unit or figure.is_money or any(each.sides or each.second for each in (figure, other)):
        return False
    return figure.unit is None or figure.unit.dimension == other.unit.dimension


def bounded(message: Message, figure: Figure) -> Figure:
    start, stop = figure.own.start, figure.own.stop
    bound = "around" if "ish" in message.text(figure.own).split() else figure.bound
    for name, cue in _BEFORE:
        if match := cue.search(message.before(start, 12)):
            start -= match[0].count(" ") + 1
            bound = _OPPOSITE[name] if _is_ruled_out(message, range(start, stop)) else name
            break
    for name, cue in _AFTER:
        if match := cue.match(message.after(stop, 8)):
            bound = name if bound in (None, "around") or " too " in f" {match[0]}" else bound
            stop += match[0].count(" ") + 1
            break
    return figure._replace(words=range(start, stop), bound=bound)


def _is_ruled_out(message: Message, limit: range) -> bool:
    """As in "nothing black or over $100" and "anything under 8 TB is too small"."""
    if _NOTHING_OR.search(message.before(limit.start, 6)):
        return True
    is_denied = _NOT_ALLOWED.search(message.before(limit.start, 4))
    return message.at(limit.start - 1) == "anything" and bool(
        is_denied or _IS_NO_GOOD.match(message.after(limit.stop, 4))
    )
