"""Questions about products, and which products they are about."""

from graph.commands import AskAbout, Command
from graph.reading.parser.asked import IT, Asked, Ids
from graph.reading.parser.cues import pattern
from graph.reading.parser.message import Piece
from graph.reading.parser.steering import SORTS
from tools.language.words import singular

_THIS_ONE = pattern("(?:with|for|on|does|is|will|fit|fits) (?:this|it)|in (?:it|that)$")
_IT_IN = pattern("you (?:have|got|do) (?:it|this|that|this one|that one) in")
_THIS = pattern(
    "(?<!like )(?<!than )this(?! (?:time|week|weekend|month|year|morning|evening|summer|winter) )"
)
_THEY = pattern("they|theyre|these|those|them")
_EACH_ONE = pattern(
    "(?:any|either|all|which|both|each)(?: ones?)? of (?:{SHOWN}|the two)"
    "|(?:are|do) (?:they|these|those) (?:all|both)|which ones|(?:are|do) any"
)
_ASKS_FOR_OTHERS = pattern("is it possible|(?:is|are) there (?:an?|any|one)|anything|something")
_ASKS_OF_A_PART = pattern("(?:is|are|does|do|will) the|is there an?")
_YOU_HAVE = pattern("(?:you (?:have|got|sell|stock|carry)|(?:what|how) about)(?: any| some| an?)?$")
_RULING_OUT = frozenset({"refuse", "free", "free_of"})
_OF_A_LISTING = frozenset({"picture", "pic", "photo", "image", "link", "review"})


def to_see_a_listing(asked: Asked) -> list[Command]:
    """A picture, a link and reviews are parts of a listing, unless the shop sells such things."""
    message = asked.message
    said = [index for piece in asked.pieces if piece.label in ("word", "value") for index in piece.words]
    noun = singular(message.at(said[0])) if len(said) == 1 else ""
    ids = asked.ids or asked.focus or asked.page[:1]
    if noun not in _OF_A_LISTING or message.is_sold(said[0]) or not ids or asked.labels.intersection(SORTS):
        return []
    return [AskAbout(product_ids=ids, topic=asked.topic if noun == "review" else "", span=asked.whole)]


def about_products(asked: Asked) -> list[Command]:
    if "pointer" in asked.labels:
        is_an_aside = any(clause.has("value") and not clause.has("pointer") for clause in asked.clauses)
        ids = asked.ids if asked.is_asked or not (asked.is_wished or is_an_aside) else None
    elif _speaks_of_the_one(asked) or (asked.asks_tersely and set(asked.ids) <= set(asked.focus)):
        ids = asked.focus
    else:
        ids = _named_subjects(asked) if asked.pointers else _subjects_in_view(asked)
    return [] if ids is None else [AskAbout(product_ids=ids, topic=asked.topic, span=asked.whole)]


def _speaks_of_the_one(asked: Asked) -> bool:
    """As a question with "this" does, though it names other things too."""
    is_the_only_one = len(asked.focus) == 1 and set(asked.ids) <= set(asked.focus)
    is_open = asked.labels.isdisjoint({"service", "moving_on", "indifferent", *SORTS})
    return is_the_only_one and is_open and bool(asked.questions) and any(asked.message.find(_THIS))


def _named_subjects(asked: Asked) -> Ids | None:
    """None, here and below, if the message is not about any product."""
    pointing = {index for piece in asked.pointers for index in piece.words}
    rest = [index for index in asked.message.everything if index not in pointing]
    shown = {product.id for listed in asked.message.dialogue.lists() for product in listed}
    only_names_it = shown >= set(asked.ids) and not any(map(asked.message.is_content, rest))
    asks = asked.is_asked and not asked.is_wished and not asked.labels.intersection(SORTS)
    asks = asks and not any(
        piece.want and piece.want.budget and piece.want.budget.high for piece in asked.pieces
    )
    asks_tersely = asked.ends_in_a_fact and asked.message.everything[-2] not in pointing
    return asked.ids if asks or asks_tersely or only_names_it else None


def _subjects_in_view(asked: Asked) -> Ids | None:
    if not asked.is_asked or not (asked.focus or asked.page) or asked.labels & {"indifferent", *SORTS}:
        return None
    has_one = len(asked.focus) == 1
    if not has_one and _only_limits(asked) and any(p.want and p.want.budget for p in asked.pieces):
        return None  # "Can we keep it under $30?"
    if "moving_on" in asked.labels and (not has_one or asked.names_a_kind() or "value" in asked.labels):
        return None
    if _EACH_ONE.search(asked.text) or ("advice" in asked.labels and not has_one):
        return None if _only_limits(asked) or asked.labels & _RULING_OUT else asked.page
    if "service" in asked.labels and not asked.is_about_the_one:
        return None
    return _the_one_in_focus(asked) if has_one else _those_listed(asked)


def _the_one_in_focus(asked: Asked) -> Ids | None:
    has_pronoun = bool(IT.search(asked.text))
    may_search = _is_for_others(asked) or all(clause.is_bare for clause in asked.clauses)
    is_a_search = may_search and (asked.names_a_kind() or _only_limits(asked))
    is_of_it = _is_classified(asked) and (has_pronoun or not _is_for_others(asked))
    if _asks_for_other_listings(asked):
        return None
    if _IT_IN.search(asked.text) and asked.message.dialogue.replies()[-1].kind == "answer":
        return asked.focus
    if is_a_search and not (_THIS_ONE.search(asked.text) or is_of_it):
        return None
    is_of_the_shop = asked.is_surely("ask_shop", "chat") and not (has_pronoun or _is_in_its_words(asked))
    return None if is_of_the_shop else asked.focus


def _asks_for_other_listings(asked: Asked) -> bool:
    """Another product that the shop has, or another colour where each colour is a listing of its own."""
    message, telling = asked.message, [piece for piece in asked.pieces if piece.label in ("word", "value")]
    if len(telling) != 1 or not message.dialogue.kinds:
        return False
    if want := telling[0].want:
        product = message.catalog.product(asked.focus[0])
        has_siblings = len(message.members(message.dialogue.kinds[0])) > 1
        is_asked_for = _IT_IN.search(asked.text) and want.slot == "color"
        return bool(is_asked_for and has_siblings and product and not product.variants)
    asks_the_shop = _YOU_HAVE.search(message.before(telling[0].words.start, 4))
    return bool(asks_the_shop and len(message.members(message.value(telling[0].words))))


def _is_in_its_words(asked: Asked) -> bool:
    """The tagger cannot see that the listing in focus speaks of a "charge", or of an "answering machine"."""
    message, catalog = asked.message, asked.message.catalog
    said = [message.spelt(index) for index in message.everything if message.is_content(index)]
    number, is_terse = catalog.number_of(asked.focus[0]), all(clause.is_bare for clause in asked.clauses)
    is_listed = [number in catalog.fulltext.holding(word) for word in said]
    return any(is_listed) and ((is_terse and all(is_listed)) or "service" not in asked.labels)


def _those_listed(asked: Asked) -> Ids | None:
    openers = {asked.message.at(clause.words.start) for clause in asked.questions}
    opens_as_one = openers & {"is", "are", "does", "do", "will", "how", "what", "whats", "can"}
    has_pronoun = IT.search(asked.text)
    is_about_them = opens_as_one and (has_pronoun or _ASKS_OF_A_PART.search(asked.text))
    is_a_search = _is_for_others(asked) or (_only_limits(asked) and not has_pronoun)
    asks_for_a_fact = _is_classified(asked) or asked.ends_in_a_fact or "tell" in asked.labels
    if is_a_search or not (is_about_them or asks_for_a_fact):
        return None
    return asked.focus or (asked.page if _THEY.search(asked.text) else asked.page[:1])


def _is_classified(asked: Asked) -> bool:
    return asked.is_surely("ask_product", "ask_page", "advice")


def _is_for_others(asked: Asked) -> bool:
    has_a_wish = asked.names_a_kind() or asked.labels & {"value", "on_sale"}
    return asked.is_wished or bool(_ASKS_FOR_OTHERS.search(asked.text) and has_a_wish)


def _only_limits(asked: Asked) -> bool:
    """Such as "are any of them reduced?", which the list itself answers best."""
    pieces = (piece for clause in asked.questions for piece in clause.pieces)
    telling = [piece for piece in pieces if piece.label in ("word", "value", "on_sale", "in_stock")]
    # In "I like Nike, got any of those?", the question's subject comes before it.
    telling = telling or [piece for piece in asked.pieces if piece.want and _EACH_ONE.search(asked.text)]
    return bool(telling) and all(map(_is_a_limit, telling))


def _is_a_limit(piece: Piece) -> bool:
    if piece.want is None:
        return piece.label != "word"
    return piece.want.range is not None or piece.want.slot in ("color", "size", "brand", "gender")
