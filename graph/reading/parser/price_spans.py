"""Which numbers are budgets. One with no currency may as well be an age, a year, a size or a count."""

from graph.budgets import budget_label
from graph.commands import Want
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.figures import Figure
from graph.reading.parser.message import Message, Piece
from tools.attributes.shop_schema import PRICE
from tools.language.lexicon import DEPARTMENT_WORDS
from tools.wishes import Range

_SIGNS = {"$": "USD", "dollars": "USD", "£": "GBP", "quid": "GBP", "€": "EUR", "euros": "EUR"}
_MONEY_TALK = pattern("budgets?|price[sd]?|costs?|costing|spend|spending|pay|paying|afford")
_SETS_A_LIMIT = pattern("budgets?|limit|afford|have|got|only|spend")
_WANTS_A_LOWER_PRICE = pattern("cheaper|costs? less|for less|less expensive")
_NOTICED = 3
_WAS_PAID = pattern("(?:paid|spent|was|were|cost me)$")
_NO_PRICE = pattern("(?:age[sd]?|sizes?|years?|models?)(?: of)?$")
_BANDS = ("range", "bracket", "region", "ballpark", "area", "altogether", "together", "total", "combined")
_MOVES_A_LIMIT = pattern("higher|lower|more|less|raise|bump|increase|stretch|up|down")
_YEARS = range(2001, 2040)
_CHILD_AGES, _ADULT_AGES = range(19), range(30, 91)
_LEAST_BARE_PRICE = 10
_LONGEST_LEAD_IN = 6
_ROUGH_BUDGET_STRETCHES = 1.1


def is_in_sterling(message: Message, figure: Figure) -> bool:
    if not message.at(figure.own[-1]).startswith("pound"):
        return False
    is_a_ceiling = figure.bound in ("high", "around") and not message.is_content(figure.words.stop)
    return message.catalog.currency == "GBP" or (is_a_ceiling and figure.first >= _LEAST_BARE_PRICE)


def stated_price(message: Message, figure: Figure) -> Piece:
    is_a_story = (
        _WAS_PAID.search(message.before(figure.words.start, 2)) or message.at(figure.words.stop) == "off"
    )
    if is_a_story:
        return Piece("function", figure.words)
    return _echoed_price(message, figure) or _price(message, figure)


def _echoed_price(message: Message, figure: Figure) -> Piece | None:
    """In "$59? Anything cheaper?", the price only points at the product that costs so much."""
    rest = message.text(message.everything[figure.words.stop :])
    if figure.bound or figure.second or not _WANTS_A_LOWER_PRICE.search(rest):
        return None
    listed = message.dialogue.latest_list()[:_NOTICED]
    costing_so = [each.id for each in listed if each.price and abs(each.price - figure.first) < 1]
    return Piece("pointer", figure.words, product_ids=(costing_so[0],)) if costing_so else None


def bare_price(message: Message, figure: Figure) -> Piece | None:
    words, previous = figure.words, message.at(figure.words.start - 1)
    counts_the_next_word = message.is_content(words.stop) and words.stop == figure.own.stop
    counts_the_next_word = counts_the_next_word and message.at(words.stop) not in _BANDS
    has_its_own_unit = message.is_content(figure.own.stop) and message.at(figure.own.stop + 1) in (
        "or",
        "and",
    )
    if (
        has_its_own_unit
        and figure.own.stop < words.stop
        and message.at(figure.own.stop) not in WORDS["pricing"]
    ):
        return None  # "3 ply or more".
    if (
        previous in ("number", "#", "size")
        or (previous == "the" and not (figure.bound or figure.second))
        or message.at(words.stop) in ("%", "of", "more")
    ):
        return None
    if counts_the_next_word and (figure.second or not message.is_a_product(words.stop)):
        return None
    if _MONEY_TALK.search(message.before(words.start, 4)) and previous != "a":
        return _price(message, figure)
    measures = (wish.amount for wish in message.dialogue.wishes if wish.amount)
    if _is_an_age(message, figure) or (
        "too" in message.text(words).split()
        and any(figure.first == each.low == each.high for each in measures)
    ):
        return Piece("function", words)
    is_a_price = not _is_something_else(message, figure) and _is_likely_a_price(message, figure)
    return _price(message, figure) if is_a_price else None


def _is_an_age(message: Message, figure: Figure) -> bool:
    """As in "women over 50" and "kids under 10"."""
    department = DEPARTMENT_WORDS.get(message.at(figure.words.start - 1))
    if department in ("women", "men"):
        return figure.first in _ADULT_AGES and figure.bound == "low"
    return department is not None and figure.first in _CHILD_AGES


def _is_something_else(message: Message, figure: Figure) -> bool:
    words = figure.words
    is_labelled = (
        _NO_PRICE.search(message.before(words.start, 2)) or message.after(words.stop, 2) == "in size"
    )
    are_years = figure.second and (figure.first in _YEARS or message.at(words.start - 1) in DEPARTMENT_WORDS)
    is_inside_a_name = message.is_content(words.start - 1) and message.is_content(words.stop)
    return bool(
        is_labelled or are_years or (is_inside_a_name and figure.bound and words.start == figure.own.start)
    )


def _is_likely_a_price(message: Message, figure: Figure) -> bool:
    words, previous = figure.words, message.at(figure.words.start - 1)
    others = [index for index in message.everything if index not in words and message.is_content(index)]
    is_alone = all(message.words[index].number and figure.bound for index in others)
    is_small = max(figure.first, figure.second or 0) < _LEAST_BARE_PRICE
    if figure.bound == "high":
        return not (is_small and previous in WORDS["part"])
    if figure.bound or figure.second:
        follows_a_price = message.standing(PRICE) or _SIGNS.keys() & message.before(words.start, 3).split()
        is_another_limit = previous in (",", "and", "but") and bool(follows_a_price)
        is_of_the_product = previous == "for" or message.is_a_product(words.start - 1)
        is_of_the_product = is_of_the_product or is_alone or is_another_limit
        return not is_small and (is_of_the_product or bool(figure.second))
    is_expected = message.asked(PRICE) or (bool(message.standing(PRICE)) and not is_small)
    is_moved = _MOVES_A_LIMIT.search(message.before(words.start, 5)) and message.at(words.stop) == ","
    return (is_alone or bool(is_moved)) and is_expected and previous != "a"


def _price(message: Message, figure: Figure) -> Piece:
    budget, start = _budget(message, figure), figure.words.start
    while message.at(start - 1) in WORDS["pricing"] and figure.words.start - start < _LONGEST_LEAD_IN:
        start -= 1
    # A shop's export often names no currency, and then the shopper's own sign is the best label.
    signs = (_SIGNS.get(message.at(index)) for index in figure.own)
    label = budget_label(budget, message.catalog.currency or next(filter(None, signs), None))
    return Piece("value", range(start, figure.words.stop), Want(slot=PRICE, value=label, budget=budget))


def _budget(message: Message, figure: Figure) -> Range:
    if figure.second is not None:
        return Range(low=None if figure.bound == "high" else figure.first, high=figure.second)
    has_a_limit = any(wish.budget and wish.budget.high for wish in message.standing(PRICE))
    clause = message.clause_before(figure.words.start)
    is_set = "budget" in clause or _SETS_A_LIMIT.search(message.before(figure.words.start, 5))
    is_a_limit = has_a_limit or message.asked(PRICE) or is_set
    bound = figure.bound or ("high" if is_a_limit else "around")
    if bound == "around" and "budget" in clause:
        return Range(around=figure.first, high=round(_ROUGH_BUDGET_STRETCHES * figure.first, 2))
    return Range(**{bound: figure.first})
