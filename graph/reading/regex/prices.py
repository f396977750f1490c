"""Budgets, and the numbers that only look like them."""

from typing import NamedTuple

from graph.budgets import budget_label
from graph.commands import Want
from graph.reading.regex.cues import NUMBER, Cue, word_set
from graph.reading.regex.hedges import gives_way
from graph.reading.regex.reading import Found, Reading
from graph.reading.regex.sizes import is_sold_in
from graph.reading.regex.word_lists import PARTS, ends_phrase
from tools.language.lexicon import COLORS, DEPARTMENT_WORDS
from tools.wishes import Budget

_SIGN = "(?:us |au |ca )?[$£€₹¥]|usd|gbp|eur|rs"
_UNIT = "[$£€]|dollars?|bucks?|quid|euros?|usd|gbp|eur|rupees|rs|yen"
_CURRENCY_OF = {"$": "USD", "dollars": "USD", "£": "GBP", "quid": "GBP", "€": "EUR", "euros": "EUR"}
_CURRENCY = Cue(_SIGN, _UNIT)
_AMOUNT = rf"(?:(?:{_SIGN}) )?(?P<{{}}>{NUMBER}(?: k)?)(?:(?: ish| odd)? (?:{_UNIT}|pounds?)(?! \d))?"
_AMOUNTS = Cue(
    rf"(?:(?P<between>between|from) )?{_AMOUNT.format('first')}"
    rf"(?: (?P<link>to|-|(?(between)and|or)) {_AMOUNT.format('second')})?"
)

_NOT = (
    "(?:no|not|nothing|none|never|dont|cant|wont|wouldnt|couldnt|shouldnt|mustnt|doesnt|without|refuse|hate"
    "|avoid|reluctant|unwilling)"
    "(?: (?:to|want|wanting|like|wish|really|be|go|going|gonna|spend|spending|pay|paying|cost|costing|costs"
    "|it|them|that|thats|is|any|anything|much|looking|afford|willing|prepared|planning|trying|able|keen|on"
    "|stretch|justify|priced|too|far|show|me)){0,7}"
)
_ABOVE = (
    "(?:over|above|past|beyond|more th[ae]n|(?:higher|greater|pricier|more expensive) than|exceed(?:ing)?|>)"
)
_BELOW = "(?:under|below|less th[ae]n|(?:lower|cheaper|less expensive) than|beneath|<)"
_ROUGHLY = "(?:around about|around|(?<!how )(?<!what )about|roughly|approximately|near|close to|circa|~)"
_AT_MOST = (
    "up to|upto|at most|max(?:imum)?(?: price| budget| spend)?(?: of| is|(?<=price) ,)?|within|sub"
    "|south of|tops"
    "|(?:capped|cap it|cap of)(?: at)?|(?:i|we) (?:can|could) (?:do|manage)|only (?:got|have)|stretch to"
    "|(?:id|ill|can|could) go (?:to|as high as)"
)
_AT_LEAST = "at least|min|minimum(?: of)?|starting (?:at|from)|upwards of"
_FOR_ALL = "(?:each |total |for (?:all of them|the lot) )"
_IS_THE_LIMIT = "(?:is (?:my|the) )?(?:limit|budget)|is (?:my|the) (?:max|maximum|ceiling)|to spend"
_AND_NO_MORE = "(?:, )?(?:and )?(?:not a (?:penny|cent|dime)|no) more(?= ,)|(?:be )?enough(?= ,)"
_TOO_MUCH = Cue("(?:is|would be) (?:a bit |way |far )?(?:too (?:much|expensive|pricey|steep|high)|out)")
# Tried in this order, on the words just before the amount.
_BEFORE = (
    ("high", Cue(f"{_NOT} {_ABOVE}(?: {_ROUGHLY})?$")),
    ("low", Cue(f"(?:{_NOT} {_BELOW}|{_ABOVE}|{_AT_LEAST})(?: {_ROUGHLY})?$")),
    ("high", Cue(f"(?:{_BELOW}|{_AT_MOST})(?: {_ROUGHLY}| like| say)?$")),
    ("around", Cue(f"(?:{_ROUGHLY}|in the region of|something like)(?: the)?$")),
)
_AFTER = (
    ("high", Cue(f"{_FOR_ALL}?(?:, )?(?:tops|max|maximum|at (?:the )?(?:very )?(?:most|outside))")),
    ("high", Cue("(?:or|and) (?:less|under|below|cheaper|lower)", _IS_THE_LIMIT, _AND_NO_MORE)),
    ("low", Cue(r"(?:or|and) (?:more|over|above|up|upwards|higher)|\+|plus|minimum|at least")),
    ("around", Cue("ish|or so|or thereabouts|give or take|mark|range")),
)
_MONEY_TALK = Cue(
    "budgets?|price[sd]?|costs?|costing|spend|spending|pay|paying|afford|cheap|cheaper|expensive"
)
_SETS_A_LIMIT = Cue("budgets?|limit|afford|have|got|only|spend")
_WAS_PAID = Cue("paid|spent|was|were|cost me")
_LEAD_IN = word_set(
    "budget budgets price priced prices range cost costs costing spend spending pay afford limit keep "
    "is of my a the to it can point raise lower increase stretch bump up go"
)
_MEASURE = Cue(
    "size[sd]?|age[sd]?|old|years?|months?|hours?|minutes|degrees|watts?|gb|tb|spf|stars?|rat(?:ed|ing)",
    "inch(?:es)?|cm|mm|ft|feet|foot|meters?|metres?|long|tall|wide|waist|length",
    r"lbs?|kg|grams?|oz|ounces?|weigh\w*|heavy|holds?|capacity|bags? of|dogs?",
    r"packs?|pairs|count|pieces|\d+(?:\.\d+)?[a-z]+",
)
_LEAST_BARE_PRICE, _LEAST_ASKED_PRICE = 10, 15
_CHILD_AGES, _ADULT_AGES = range(19), range(30, 91)


class _Amount(NamedTuple):
    found: Found
    words: range
    """With the cue before or after it."""
    bound: str | None
    first: float
    second: float | None


def read_budget(reading: Reading) -> None:
    for found in reading.find(_AMOUNTS):
        amount = _with_cues(reading, found)
        if _is_money(reading, amount):
            budget, words = _budget(reading, amount), amount.words
            while reading.at(words.start - 1) in _LEAD_IN and amount.words.start - words.start < 8:
                words = range(words.start - 1, words.stop)
            want_budget(reading, budget, words)


def want_budget(reading: Reading, budget: Budget, words: range) -> None:
    # A shop's export often names no currency, and then the shopper's own sign is the best label.
    spoken = (_CURRENCY_OF[word] for word in map(reading.at, words) if word in _CURRENCY_OF)
    label = budget_label(budget, reading.catalog.currency or next(spoken, None))
    reading.add(Want(slot="budget", value=label, budget=budget, firm=not gives_way(reading, words)), words)


def _with_cues(reading: Reading, found: Found) -> _Amount:
    start, stop = found.words.start, found.words.stop
    bound = "around" if "ish" in found[0].split() else None
    for name, cue in _BEFORE:
        if match := cue.compiled.search(reading.before(start, 12)):
            bound, start = name, start - match[0].count(" ") - 1
            break
    for name, cue in _AFTER:
        length = cue.opens(reading.after(stop, 7))
        # In "at least 20, max 50" the "max" belongs to the next amount.
        if length and not _AMOUNTS.opens(reading.after(stop + length, 2)):
            bound, stop = name if bound in (None, "around") else bound, stop + length
            break
    if length := _TOO_MUCH.opens(reading.after(stop, 6)):
        bound, stop = "high", stop + length
    second = _number(found["second"]) if found["second"] else None
    return _Amount(found, range(start, stop), bound, _number(found["first"]), second)


def _is_money(reading: Reading, amount: _Amount) -> bool:
    words = amount.words
    previous, following = reading.at(words.start - 1), reading.at(words.stop)
    if _CURRENCY.within(amount.found[0]):
        return following not in ("off", "bill", "coin") and not _WAS_PAID.within(
            reading.before(words.start, 2)
        )
    if _counts_something(reading, amount) or _MEASURE.is_all_of(previous) or previous in ("number", "#"):
        return False
    if amount.bound is None and previous in ("with", "take", "pick") and amount.first <= _LEAST_BARE_PRICE:
        # "I'll go with 2" chooses from the list.
        return False
    if words.start == amount.found.words.start and reading.was_said(words.start):
        # Prices are not searched, so a number that is still searched measured something else.
        return False
    if _MONEY_TALK.within(reading.before(words.start, 5)) and previous != "a":
        return bool(amount.bound or amount.second) or previous in _LEAD_IN or previous == ","
    if reading.says_only(words) and (expected := _is_price_expected(reading, amount)) is not None:
        return expected
    return not _is_an_age(reading, amount) and _sounds_like_a_price(reading, amount)


def _counts_something(reading: Reading, amount: _Amount) -> bool:
    following = reading.at(amount.words.stop)
    is_dimension = following in ("by", "in", "/", "+") and reading.at(amount.words.stop + 1)[0].isdigit()
    if is_dimension or following in ("%", "of") or "dozen" in reading.written(amount.words):
        return True
    return not ends_phrase(following) and following not in COLORS and following not in ("each", "total")


def _is_price_expected(reading: Reading, amount: _Amount) -> bool | None:
    """For a number that is the whole message. None if the conversation does not tell."""
    is_small_or_half = amount.first < _LEAST_ASKED_PRICE or amount.first % 1 == 0.5
    if amount.bound is None and is_small_or_half and is_sold_in(reading, amount.found[0]):
        # Asked for a budget, a shopper for boots may well answer with their size.
        return False
    if reading.asked("budget"):
        return True
    if amount.bound is None and (reading.asked("size") or reading.standing("size")):
        return False
    is_large = amount.first >= _LEAST_BARE_PRICE and reading.at(amount.words.start - 1) != "a"
    return True if reading.standing("budget") and is_large else None


def _is_an_age(reading: Reading, amount: _Amount) -> bool:
    """Women over 50 and kids under 10 are ages. For women under 50 is a price."""
    department = DEPARTMENT_WORDS.get(reading.at(amount.words.start - 1))
    if department in ("women", "men", "adults"):
        return amount.bound == "low" and amount.first in _ADULT_AGES
    return department is not None and amount.first in _CHILD_AGES


def _sounds_like_a_price(reading: Reading, amount: _Amount) -> bool:
    """For a number with no currency, and no unit after it."""
    found, words = amount.found, amount.words
    near_a_measure = _MEASURE.within(reading.text(range(words.start - 6, words.stop + 3)))
    if "pound" in found[0]:
        in_sterling = amount.bound and "pounds" in found[0] and amount.first >= _LEAST_BARE_PRICE
        return bool(reading.catalog.currency == "GBP" or in_sterling) and not near_a_measure
    if amount.bound == "low" and _is_in_a_description(reading, words):
        return False
    if amount.second is not None and found["link"] == "or":
        is_a_size = is_sold_in(reading, found["second"]) or amount.second < amount.first + 5
        return reading.says_only(words) and amount.second >= _LEAST_ASKED_PRICE and not is_a_size
    if amount.second is not None:
        is_wide = amount.second >= max(_LEAST_BARE_PRICE, amount.first + 5)
        is_set_apart = found["between"] or amount.bound or reading.at(words.stop) in (",", "is", "would")
        return is_wide and bool(is_set_apart) and not near_a_measure
    if amount.bound == "around" and reading.at(words.start - 1) != "for":
        measured = _MEASURE.within(reading.said(range(words.start - 15, words.stop + 5)))
        return amount.first >= _LEAST_BARE_PRICE and not measured
    if amount.first < _LEAST_BARE_PRICE:
        # "Under 5" is a price, but not in "a heel under 2".
        is_closed = reading.at(words.stop) in (",", "please", "for", "and", "in")
        is_of_the_product = is_closed and reading.spelt(words.start - 1) not in PARTS
        return amount.bound == "high" and is_of_the_product and not near_a_measure
    return amount.bound is not None


def _is_in_a_description(reading: Reading, words: range) -> bool:
    """Few shoppers set a lowest price, so "a big pack, ten or more" is a count."""
    others = [index for index in reading.content() if index not in words]
    return len(others) > 1 and bool(reading.earlier_roots) and not reading.is_kind(words.start - 1)


def _budget(reading: Reading, amount: _Amount) -> Budget:
    if amount.second is not None:
        low, high = sorted((amount.first, amount.second))
        is_a_ceiling = amount.bound == "high" or amount.found["link"] == "or"
        return Budget(high=high) if is_a_ceiling else Budget(low=low, high=high)
    if amount.bound or amount.found["between"] == "from":
        return Budget(**{amount.bound or "low": amount.first})
    has_limit = any(wish.budget and wish.budget.high for wish in reading.standing("budget"))
    if has_limit or reading.asked("budget") or _SETS_A_LIMIT.within(reading.before(amount.words.start, 5)):
        return Budget(high=amount.first)
    return Budget(around=amount.first)


def _number(text: str) -> float:
    return float(text.removesuffix(" k")) * (1000 if text.endswith("k") else 1)
