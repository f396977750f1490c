"""Steering the list: sorting, paging, turning products down, and limits set against what is shown."""

from collections.abc import Iterator

from graph.budgets import just_above, just_below
from graph.commands import Aside, Command, MoreLike, Reject, Retract, ShowCount, Sort, Want
from graph.reading.parser.clauses import Clause
from graph.reading.parser.comparatives import against_the_one, by_measure
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.message import Message, Piece
from graph.references import resolve
from tools import thresholds
from tools.attributes.shop_schema import IN_STOCK, ON_SALE, PRICE
from tools.language.units import ASPECTS
from tools.meaning.tagger import POINTING_ACTS
from tools.wishes import SortOrder

SORTS: dict[str, SortOrder] = {
    "price_high": "price_high",
    "price_low": "price_low",
    "rating": "rating",
    "popularity": "popularity",
}
_LEAST_POINTING = 0.3
_FEW_WORDS = 3
_FLAGS = {"on_sale": ON_SALE, "in_stock": IN_STOCK}
_APPROVING = pattern(
    "like|love|prefer|fancy|want|good|great|nice|perfect|interesting|lovely|cute|cool|right|promising|best"
)
_AGAINST = ("refuse", "refused", "drop", "dropped", "owned", "give_up", "not_too")
_THEN_NO = pattern(", (?:no|nope|nah)(?: thanks| thank you)? ,$")
_ANY_OF_THOSE = pattern("any of {SHOWN}")
_DENIED = pattern(
    r"(?:not|no|nothing|dont|doesnt|neednt|isnt|never)(?: (?:have|need|to|be|the|your|necessarily|any)){0,4}$"
)


def read_steering(message: Message, clauses: list[Clause]) -> Iterator[Command]:
    pieces = [piece for clause in clauses for piece in clause.pieces]
    pointed = tuple(each for piece in pieces if piece.label == "pointer" for each in piece.product_ids)
    measured = {piece.want.slot for piece in pieces if piece.want and piece.want.amount}
    has_sort = False
    for piece in pieces:
        span, is_denied = message.span(piece.words), _DENIED.search(message.before(piece.words.start, 6))
        if piece.label in (*SORTS, "price_range") and not is_denied and not has_sort:
            # "By price, high to low" says one thing twice, and the later words are the more exact.
            last = [each for each in pieces if each.label in SORTS][-1:] or [piece]
            yield Sort(order=SORTS.get(last[0].label, "price_low"), span=span)
            has_sort = True
        elif piece.label in _FLAGS and not is_denied:
            yield from _flagged(message, piece)
        elif piece.label in _FLAGS and message.standing(_FLAGS[piece.label]):
            yield Retract(slot=_FLAGS[piece.label], span=span)
        elif piece.label == "show_count" and piece.want:
            yield ShowCount(count=int(piece.want.value), span=span)
        elif (
            piece.label in ("cheaper", "dearer")
            and not is_denied
            and not any(p.want and p.want.budget for p in pieces)
        ):
            yield _relative_price(message, piece, pointed)
        elif piece.label == "word" and ASPECTS.get(message.at(piece.words.start), "") not in {"", *measured}:
            in_view = _in_view(message, pointed)
            yield from filter(None, [by_measure(message, piece.words.start, in_view, pointed)])
    if message.dialogue.exchanges:
        yield from _about_the_list(
            message, clauses, pointed, sets_a_limit=any(p.label in ("cheaper", "dearer") for p in pieces)
        )


def _flagged(message: Message, piece: Piece) -> Iterator[Want]:
    """Only that a price is reduced is checked, and not by how much."""
    yield Want(slot=_FLAGS[piece.label], value=_FLAGS[piece.label], span=message.span(piece.words))
    if not {"half", "%"}.isdisjoint(message.text(piece.words).split()):
        yield Want(slot="feature", value=message.as_written(piece.words).lower(), firm=False)


def _about_the_list(
    message: Message, clauses: list[Clause], pointed: tuple[str, ...], sets_a_limit: bool
) -> Iterator[Command]:
    shown = tuple(product.id for product in message.dialogue.latest_list())
    is_one_rejected = False
    for clause in clauses:
        span = message.span(clause.words)
        own = tuple(each for piece in clause.pieces for each in piece.product_ids)
        is_a_yardstick = (
            sets_a_limit or clause.has("request", "similar") or "than" in message.text(clause.words)
        )
        if more_like := _more_like(message, clause, own):
            yield more_like
        elif own and not is_a_yardstick and not only_points(clause):
            is_one_rejected = True
            yield Reject(product_ids=own, span=span)
        elif len(message.dialogue.focus()) > 1 and message.text(clause.words) in ("neither", "neither one"):
            yield Reject(product_ids=tuple(product.id for product in message.dialogue.focus()), span=span)
        elif clause.has("dislike"):
            yield Reject(product_ids=shown, span=None if clause.phrases else span)
        elif is_one_rejected and not clause.has("value", "request"):
            yield Aside(span=span)  # The reason for it.
        elif _asks_for_more(message, clause) and not pointed and not sets_a_limit:
            # Asking for more does not rule out what was shown: it may be the best of the next search.
            yield Reject(span=span)


def pointing_act(message: Message) -> str | None:
    """A message that points at a product can do only a few things, so the tagger chooses among those."""
    chances = {act: message.acts.get(act, 0) for act in POINTING_ACTS}
    act = max(chances, key=chances.__getitem__)
    total = sum(chances.values())
    return act if total > _LEAST_POINTING and chances[act] >= thresholds.SURE_OF_ACT * total else None


def is_against(clause: Clause) -> bool:
    is_turned_down = _THEN_NO.match(clause.message.text(clause.message.everything[clause.words.stop :]))
    return clause.is_negative or bool(is_turned_down) or clause.has(*_AGAINST)


def only_points(clause: Clause) -> bool:
    """Whether it names a product and says nothing against it: "the first one", "I like the third"."""
    message = clause.message
    if is_against(clause):
        return False
    rest = [index for piece in clause.pieces if piece.label != "pointer" for index in piece.words]
    is_bare = all(message.at(index) in WORDS["transparent"] | {"with", "about"} for index in rest)
    is_bare = is_bare or (
        clause.has("also") and len(rest) <= _FEW_WORDS and not _has_turned_one_down(message)
    )
    is_approving, act = bool(_APPROVING.search(message.text(clause.words))), pointing_act(message)
    if act is None or len(rest) <= _FEW_WORDS:
        return is_bare or is_approving or act not in (None, "reject")
    return act != "reject"


def _has_turned_one_down(message: Message) -> bool:
    return bool(message.dialogue.rejected) and message.dialogue.replies()[-1].kind != "answer"


def _more_like(message: Message, clause: Clause, pointed: tuple[str, ...]) -> MoreLike | None:
    similar = next((piece for piece in clause.pieces if piece.label == "similar"), None)
    if similar is None:
        return None
    # After a description, "something like that" only rounds it off.
    is_by_pronoun = message.at(similar.words.stop) in ("it", "this", "that") and not any(
        map(message.is_content, range(similar.words.start))
    )
    liked = pointed or tuple(product.id for product in message.dialogue.focus() if is_by_pronoun)
    return MoreLike(product_id=liked[0], span=message.span(similar.words)) if liked else None


def _asks_for_more(message: Message, clause: Clause) -> bool:
    """The search may be named once more, as in "show me more boots"."""
    named = [index for phrase in clause.phrases for index in phrase.words]
    if clause.has("more"):
        is_plain = (
            message.is_surely("more")
            and not any(map(message.is_a_product, named))
            and not clause.has("value")
        )
        return is_plain or all(
            message.was_said(index) or message.at(index) in ("show", "page", "list") for index in named
        )
    return (
        not clause.has("value", "indifferent", "liked")
        and not message.is_surely("lift")
        and not any(map(message.is_a_product, named))
        and not _ANY_OF_THOSE.search(message.text(clause.words))
        and (clause.is_surely("more") or (clause.is_last and message.is_surely("more")))
    )


def _in_view(message: Message, pointed: tuple[str, ...]) -> tuple[str, ...]:
    return pointed or resolve("these", message.dialogue, message.catalog)


def _relative_price(message: Message, piece: Piece, pointed: tuple[str, ...]) -> Command:
    is_cheaper, span = piece.label == "cheaper", message.span(piece.words)
    budget = (just_below if is_cheaper else just_above)(_in_view(message, pointed), message.dialogue)
    if budget is None:
        return (
            Sort(order="price_low", span=span)
            if is_cheaper and message.dialogue.exchanges
            else Aside(span=span)
        )
    return Want(
        slot=PRICE,
        value=against_the_one(message, "cheaper" if is_cheaper else "more expensive", pointed),
        budget=budget,
        span=span,
    )
