"""Comparing, asking for advice, and buying."""

from graph.commands import Advise, AskAbout, Buy, Command, Compare
from graph.reading.parser.asked import IT, Asked
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.message import Piece
from graph.reading.parser.named_products import is_called_so, named_products
from graph.reading.parser.steering import SORTS
from graph.reading.parser.topic import topic_of

_WHICH_OR_THAN = pattern("which|than")
_PICKING = "best|pick|choose|recommend|go (?:for|with)|should i"
_A_PICK = pattern(_PICKING)
_COMPARATIVE = pattern(
    r"(?!(?:under|over|either|other|after) ){W}(?:er|est)|better|more|less|most|least|saves?|" + _PICKING
)
_PER_UNIT = pattern("(?:cheape(?:r|st)|dear(?:er|est)|(?:lowest|best|better) (?:price|value)|least|less) per")
_TOTAL = pattern(
    "(?:the |in )?total(?= (?:for|of|price|cost|be|,) ?)"
    "|(?:how much|price|cost)(?: {W})* (?:together|altogether|for both)"
)
_SO_MANY = pattern("(?:ill|i will|well) (?:take|have|buy|order|get) {N}(?: please)?")
_HOW_TO_BUY = pattern("(?:how|where) (?:do|can) i (?:buy|order|purchase)")
_WISHES_TO_BUY = pattern("(?:id like to|i would like to|i want to|can i|could i) (?:buy|order|purchase)")
_BASKETS = ("cart", "basket", "bag")
_MOST_COMPARED = 5


def to_choose(asked: Asked) -> list[Command]:
    if asked.ids:
        among = asked.ids if len(asked.ids) > 1 else tuple(dict.fromkeys((*asked.focus, *asked.ids)))
    else:
        among = asked.focus if len(asked.focus) > 1 else asked.page
    if len(among) > 1 and (asked.ids or len(asked.focus) > 1) and _TOTAL.search(asked.text):
        return [AskAbout(product_ids=among, topic=asked.topic, span=asked.whole)]
    if len(among) > 1 and _wants_a_pick(asked):
        return [Advise(product_ids=among, topic=asked.topic, span=asked.whole)]
    has_several = len(asked.ids) > 1 or (asked.page and len(asked.focus) != 1)
    is_comparing = "compare" in asked.labels or (len(asked.ids) > 1 and asked.act == "compare")
    if is_comparing and (has_several or (asked.pointers and not asked.questions)):
        compared = (among if asked.ids else ()) if asked.pointers else among[:_MOST_COMPARED]
        return [Compare(product_ids=compared, span=asked.whole)]
    return []


def _wants_a_pick(asked: Asked) -> bool:
    if _PER_UNIT.search(asked.text) and not asked.names_a_kind():
        return True  # A list can only be sorted by the whole price.
    has_a_limit = any(piece.want and piece.want.range for piece in asked.pieces)  # "Which are less than $20?"
    is_only_a_limit = has_a_limit and not any(piece.label == "word" for piece in asked.pieces)
    is_only_a_limit = is_only_a_limit and not _A_PICK.search(asked.text)
    if not asked.ids and (asked.names_a_kind() or asked.labels.intersection(SORTS) or is_only_a_limit):
        return False
    offers_a_choice = "advice" in asked.labels or asked.offers_a_choice
    offers_a_choice = offers_a_choice or (
        len(asked.ids) > 1 and bool(asked.questions) and bool(_WHICH_OR_THAN.search(asked.text))
    )
    if offers_a_choice and _COMPARATIVE.search(asked.text):
        return True
    is_open = "compare" not in asked.labels and not asked.names_a_kind()
    is_asked = bool(asked.questions) or not any(piece.want for piece in asked.pieces)
    return asked.is_surely("advice") and is_open and is_asked


def to_buy(asked: Asked) -> list[Command]:
    if _WISHES_TO_BUY.search(asked.text) and (pointing := _beyond_doubt(asked)):
        ids = tuple(dict.fromkeys(each for piece in pointing for each in piece.product_ids))
        return [
            Buy(product_ids=ids, topic=topic_of(asked.message, asked.clauses, pointing), span=asked.whole)
        ]
    statements = [clause for clause in asked.clauses if asked.pointers and not clause.is_question]
    is_buying = "buy" in asked.labels or asked.act == "buy" or any(c.is_surely("buy") for c in statements)
    is_buying = is_buying or _adds_to_a_purchase(asked)
    if is_buying and asked.page and len(asked.focus) != 1 and _SO_MANY.fullmatch(asked.text):
        return [Buy(product_ids=(), span=asked.whole)]
    is_only_guessed = "buy" not in asked.labels and asked.is_surely("ask_product")
    is_unsure = asked.questions and (not asked.pointers or is_only_guessed or "should" in asked.text.split())
    is_unsure = is_unsure and not _HOW_TO_BUY.search(asked.text)
    opens_with_an_aspect = asked.message.at(1) in WORDS["aspect"]  # "Sizes for the second".
    is_unsure = is_unsure or ("buy" not in asked.labels and opens_with_an_aspect)
    is_understood = len(asked.focus) == 1 and asked.labels <= {"buy", "function", "thanks"}
    is_understood = is_understood or _chooses_for_the_one(asked)
    is_by_pronoun = (IT.search(asked.text) or is_understood) and not asked.names_a_kind()
    named = asked.ids or (asked.focus or asked.page[:1] if is_by_pronoun else ())
    is_bought = is_buying and not is_unsure and named
    return [Buy(product_ids=named, topic=asked.topic, span=asked.whole)] if is_bought else []


def _chooses_for_the_one(asked: Asked) -> bool:
    """After an answer about one product, "I'll take the green" and "I'll take two" are of that product."""
    message = asked.message
    if len(asked.focus) != 1 or "buy" not in asked.labels or message.dialogue.replies()[-1].kind != "answer":
        return False
    plain = (piece.words.start for piece in asked.pieces if piece.label == "word")
    return all(message.words[index].number or message.at(index) in _BASKETS for index in plain)


def _adds_to_a_purchase(asked: Asked) -> bool:
    last = asked.message.dialogue.replies()[-1:]
    was_buying = bool(last) and last[0].kind == "answer" and bool(last[0].purchase or last[0].question)
    return was_buying and asked.labels >= {"also", "pointer"} and not asked.questions


def _beyond_doubt(asked: Asked) -> list[Piece]:
    """ "I want to buy the warm coat" is a search, so only a place on the list or a title will do."""
    if "pointer" in asked.labels:
        return [] if asked.names_a_kind() or not asked.ids else asked.pointers
    named = named_products(asked.message, is_buying=True)
    return [piece for piece in named if is_called_so(asked.message, piece)]
