"""Questions about the shop's range: "what brands of lock do you carry?", "lock brands"."""

from graph.reading.parser.clauses import Clause
from graph.reading.parser.cues import pattern
from graph.reading.parser.message import Message, Piece
from tools import thresholds
from tools.attributes.shop_schema import PRICE
from tools.language.units import ASPECTS
from tools.language.words import singular

_SLOTS = {
    **dict.fromkeys(("make", "maker", "designer", "manufacturer", "label", "company"), "brand"),
    **dict.fromkeys(("kind", "type", "sort", "category", "department"), "category"),
    **dict.fromkeys(("flavour", "flavor"), "flavor"),
    "length": "size",
    **dict.fromkeys(("fabric", "metal"), "material"),
}
_PRICES = pattern("how much|costs?|prices?|go for|run")
_HOW_DEAR = pattern("how (?:cheap|expensive|pricey|dear)")
_ASKS_WHICH = pattern("what|which|overview")
_ASKS_PRICES = pattern(
    "how much(?: (?:are|do|for|from|would|could|should)|$)|what (?:do|would)(?: {W}){1,4} (?:cost|run|go for)"
    "|^(?:{W} ){1,3}prices"
)
_SETTING_A_PRICE = ("price_low", "price_high", "cheaper", "dearer", "on_sale", "any_price")
_LIFTING = ("any", "drop", "dropped", "indifferent")
_WHICH_VALUES = pattern("(?:what|which)(?: {W}){0,2} (?P<noun>[a-z]+s) (?:do you|have you|are there)")
_TERSELY = pattern("(?P<noun>brands|sizes|colors|flavou?rs|prices)(?: available| in stock| left)? ,$")


def range_asked(message: Message, clauses: list[Clause]) -> str | None:
    """The slot whose values are asked for."""
    cues = (piece for clause in clauses for piece in clause.pieces if piece.label in ("range", "price_range"))
    if cue := next(cues, None):
        return _cued(message, clauses, cue) if cue.label == "range" else _price(message, clauses, cue)
    for _, match in message.find(_WHICH_VALUES):
        column = message.catalog.attributes.schema.attributes.get(singular(match["noun"]))
        if column and column.type == "choice" and column.source != "standard":
            return column.name
    for words, match in message.find(_TERSELY):
        if len(clauses) == 1 and not clauses[0].has("request") and message.is_a_product(words.start - 1):
            noun = singular(match["noun"])
            return PRICE if noun == "price" else _SLOTS.get(noun, noun)
    if not message.is_surely("ask_range"):
        return None
    is_a_name = len(message.words) > 3 and message.named_so(list(message.everything[1:-1]))  # "Colour chart".
    return None if is_a_name else _classified(message, clauses)


def asks_what_a_kind_costs(message: Message, clauses: list[Clause]) -> bool:
    """As in "how much are your helmets?" and "helmet prices?"."""
    pieces = [piece for clause in clauses for piece in clause.pieces]
    is_a_search = any(each.label in _SETTING_A_PRICE or (each.want and each.want.range) for each in pieces)
    is_of_a_measure = any(message.at(index) in ASPECTS for index in message.everything)
    asking = (clause for clause in clauses if _ASKS_PRICES.search(message.text(clause.words)))
    is_asked = any(not clause.is_negative and not clause.has(*_LIFTING) for clause in asking)
    return (
        is_asked and not is_a_search and not is_of_a_measure and any(map(message.is_sold, message.everything))
    )


def _classified(message: Message, clauses: list[Clause]) -> str | None:
    """With a value, as in "do your sizes go up to XXL?", a search answers better."""
    wants = (piece.want for clause in clauses for piece in clause.pieces if piece.want)
    if any(want.range or want.slot in ("size", "color") for want in wants):
        return None
    known = {"brand", "size", "color", "material"} | _SLOTS.keys()
    asking = [clause for clause in clauses if clause.is_question] or clauses
    nouns = (singular(message.at(index)) for clause in asking for index in clause.words)
    if noun := next((noun for noun in nouns if noun in known), None):
        return _SLOTS.get(noun, noun)
    if any(message.find(_PRICES)) or any(message.find(_HOW_DEAR)):
        return PRICE
    # "What kettles are there?" asks to see them, and "what shapes of kettle?" to be told.
    plurals = (i for i in message.everything if message.is_content(i) and message.at(i).endswith("s"))
    is_of_a_facet = not all(map(message.is_a_product, plurals))
    asks_which = is_of_a_facet and any(message.find(_ASKS_WHICH)) and not any(c.has("value") for c in clauses)
    return "category" if asks_which and message.acts["ask_range"] >= thresholds.BEYOND_DOUBT else None


def _price(message: Message, clauses: list[Clause], cue: Piece) -> str | None:
    """By itself, "low to high" is a sort."""
    is_asked = any(clause.is_question and _PRICES.search(message.text(clause.words)) for clause in clauses)
    return PRICE if is_asked or " to " not in message.text(cue.words) else None


def _cued(message: Message, clauses: list[Clause], cue: Piece) -> str | None:
    known = message.catalog.attributes.schema.attributes.keys() | _SLOTS.keys()
    nouns = [singular(message.at(index)) for index in range(cue.words.stop - 1, cue.words.stop + 3)]
    if message.at(cue.words.start) == "whose":
        return "brand"
    if "price" in nouns:
        return PRICE
    if noun := next((noun for noun in nouns if noun in known), None):
        return _SLOTS.get(noun, noun)
    # After a product is named, "what have you got?" asks to see it.
    asks_to_see = message.at(cue.words.start) == "what" and any(map(message.is_a_product, message.everything))
    return None if asks_to_see else "category"
