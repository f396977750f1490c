"""Budgets, and the numbers that only look like them."""

from statistics import median

from graph.budgets import budget_label
from graph.commands import Want
from graph.reading.regex.hedges import is_hedged
from graph.reading.regex.pointing import PLACE, pointer_at, products_at
from graph.reading.regex.reading import END, NUMBER, START, Cue, Found, Reading, word_set
from graph.reading.regex.word_lists import ends_phrase
from graph.references import resolve
from tools.language.lexicon import COLORS, DEPARTMENT_WORDS, RECIPIENTS
from tools.wishes import Budget

_SIGN = r"[$£€₹¥]|usd|gbp|eur|rs"
_UNIT = r"[$£€]|dollars?|bucks?|quid|euros?|usd|gbp|eur|rupees|rs|yen|pounds?"


def _amount(name: str) -> str:
    return rf"(?:(?:{_SIGN}) )?(?P<{name}>{NUMBER}(?: k)?)(?: (?:{_UNIT})(?! \d))?"


_AMOUNTS = Cue(
    rf"(?:(?P<between>between|from) )?{_amount('first')}(?: (?(between)(?:and|to|-)|(?:to|-|or)) {_amount('second')})?"
)
_SPEND = r"(?: (?:to|want|like|wish|really|be|go|spend|spending|pay|paying|cost|costing|costs|it|anything|much|looking|afford)){0,5}"
_NOT = rf"(?:no|not|nothing|none|never|dont|do not|cant|can not|wont|shouldnt|mustnt|doesnt|without){_SPEND}"
_ABOVE = r"(?:over|above|more than|more then|higher than|greater than|exceed(?:ing)?|past|beyond|pricier than|more expensive than|>)"
_BELOW = r"(?:under|below|less than|less then|lower than|cheaper than|beneath|<)"
_ROUGHLY = r"(?:around about|around|about|roughly|approximately|near|close to|circa|~|in the region of|something like)"
# Tried in this order, on the words just before the amount.
_BEFORE = {
    "high": Cue(rf"{_NOT} {_ABOVE}(?: {_ROUGHLY})?$"),
    "low": Cue(
        rf"(?:{_NOT} {_BELOW}|{_ABOVE}|at least|min|minimum(?: of)?|starting (?:at|from)|upwards of)(?: {_ROUGHLY})?$"
    ),
    "limit": Cue(
        rf"(?:{_BELOW}|up to|upto|at most|max|maximum(?: of| is)?|within|sub|south of|tops|capped at)(?: {_ROUGHLY}| like| say)?$"
    ),
    "around": Cue(rf"{_ROUGHLY}(?: the)?$"),
}
_AFTER = {
    "high": Cue(
        r"(?:, )?(?:tops|max|maximum|at (?:the |the very )?most)|(?:or|and) (?:less|under|below|cheaper|lower)|is (?:my|the) (?:limit|max|budget)"
        r"|limit|budget|to spend"
    ),
    "low": Cue(r"(?:or|and) (?:more|over|above|up|upwards|higher)|\+|plus|minimum|at least"),
    "around": Cue(r"ish|or so|or thereabouts|give or take|mark|range"),
}
_MONEY_TALK = Cue(
    r"budgets?|prices?|priced|costs?|costing|spend|spending|pay|paying|afford|cheap|cheaper|expensive"
)
_LEAD_IN = word_set(
    "budget budgets price priced prices range cost costs costing spend spending pay afford limit keep is of my a "
    "the to it can point raise lower increase stretch bump up go"
)
_MEASURE = Cue(
    r"sizes?|sized|ages?|aged|old|years?|months?|inch(?:es)?|cm|mm|ft|feet|foot|meters?|metres?|lbs?|kg|grams?|oz|ounces?"
    r"|weigh\w*|heavy|holds?|capacity|gb|tb|watts?|degrees|hours?|minutes|long|tall|wide|waist|length|stars?|rat(?:ed|ing)"
    r"|packs?|pairs|count|pieces|spf|bags? of|dogs?|\d+(?:\.\d+)?[a-z]+"
)

_CHEAPER = Cue(
    r"(?:a (?:bit|little|lot) |much |even )?(?:cheaper|less (?:expensive|pricey|costly)|more affordable|lower priced?|costs? less"
    r"|(?:too|bit|little|quite|so) (?:expensive|pricey|dear|costly|steep)|(?:over|out of|above) my (?:budget|price range)"
    rf"|{START}too much{END}|costs? too much|cant afford)(?: ones?| options?)?"
)
_DEARER = Cue(
    r"(?<!not )(?<!no )(?<!nothing )(?:more (?:expensive|premium|upmarket)|pricier|dearer|higher end)(?: ones?| options?)?"
)
_PLACE = Cue(PLACE)
_CENT = 0.01


def read_budget(reading: Reading) -> None:
    for found in reading.find(_AMOUNTS):
        if not reading.is_free(found.words):
            continue
        lead, before = _cue_before(reading, found)
        trail, after = _cue_after(reading, found)
        words = range(found.words.start - before, found.words.stop + after)
        bound = trail if trail and lead in (None, "around") else lead
        if _is_money(reading, found, words, bound):
            while reading.at(words.start - 1) in _LEAD_IN and found.words.start - words.start < 12:
                words = range(words.start - 1, words.stop)
            _want(reading, _budget(reading, found, bound), words)


def read_relative_price(reading: Reading) -> None:
    """ "Something cheaper" and "cheaper than the second one" are a limit just below that price."""
    for cue in (_CHEAPER, _DEARER):
        for found in reading.find(cue):
            words, price = _price_to_beat(reading, found.words)
            denied = {"not", "nothing", "isnt"} & set(reading.before(found.words.start, 2).split())
            if price is None or denied or any(isinstance(c, Want) and c.budget for c in reading.commands):
                reading.mute(words)
            elif cue is _CHEAPER:
                _want(reading, Budget(high=round(max(price - _CENT, 0), 2)), words)
            else:
                _want(reading, Budget(low=round(price + _CENT, 2)), words)


def _want(reading: Reading, budget: Budget, words: range) -> None:
    label = budget_label(budget, reading.catalog.currency)
    reading.add(
        Want(slot="budget", value=label, budget=budget, firm=not is_hedged(reading, words, limit=True)), words
    )


def _cue_before(reading: Reading, found: Found) -> tuple[str | None, int]:
    text = reading.before(found.words.start, 10)
    for bound, cue in _BEFORE.items():
        if match := cue.compiled.search(text):
            return "high" if bound == "limit" else bound, match[0].count(" ") + 1
    return None, 0


def _cue_after(reading: Reading, found: Found) -> tuple[str | None, int]:
    text = reading.after(found.words.stop, 5)
    for bound, cue in _AFTER.items():
        if match := cue.compiled.match(text):
            length = match[0].count(" ") + 1
            # In "at least 20, max 50" the "max" belongs to the next amount.
            following = reading.at(found.words.stop + length)
            if not following[0].isdigit() and following not in "$£€":
                return bound, length
    return None, 0


def _is_money(reading: Reading, found: Found, words: range, bound: str | None) -> bool:
    said = set(found[0].split())
    around = reading.text(range(words.start - 6, words.stop + 3))
    if any(
        word == "k" or not word[0].isdigit()
        for word in said - {"between", "from", "and", "to", "-", "or", "k", "pound", "pounds"}
    ):
        return reading.at(words.stop) not in (
            "off",
            "gift",
            "bill",
            "bills",
            "coin",
            "coins",
        ) and not _was_paid(reading, words)
    following = reading.at(words.stop)
    closed = ends_phrase(following) or following in COLORS or following in ("each", "total")
    if (
        not closed
        or following in ("%", "of", "/", "in")
        and reading.at(words.stop + 1)[0].isdigit()
        or following in ("%", "of")
    ):
        return False
    previous = reading.at(words.start - 1)
    if _MONEY_TALK.within(reading.text(range(words.start - 5, words.stop))) and previous not in (
        "size",
        "a",
        "number",
        "#",
    ):
        return bound is not None or previous in _LEAD_IN or previous == "," or bool(found["second"])
    alone = all(index in words for index in reading.content(reading.everything))
    if reading.asked("budget") and alone:
        return True
    person = (
        previous in RECIPIENTS
        or previous in DEPARTMENT_WORDS
        or previous in ("someone", "people", "hes", "shes")
    )
    if person or _MEASURE.is_all_of(previous) or (reading.asked("size") and alone and not bound):
        return False
    if said & {"pound", "pounds"}:
        in_sterling = reading.catalog.currency == "GBP" or (
            bound and "pounds" in said and _number(found["first"]) >= 10
        )
        return bool(in_sterling) and not _MEASURE.within(around)
    if found["second"]:
        low, high = _number(found["first"]), _number(found["second"])
        plausible = high >= 10 and high - low >= 5 and high < 100 * low + 100 and "or" not in said
        return (
            plausible
            and not _MEASURE.within(around)
            and bool(alone or found["between"] or bound or following == ",")
        )
    if bound == "around":
        return _number(found["first"]) >= 10 and not _MEASURE.within(
            reading.said(range(words.start - 15, words.stop + 5))
        )
    return (
        bound is not None
        and (bound == "high" or _number(found["first"]) >= 10)
        and not _MEASURE.within(reading.before(words.start, 2))
    )


def _was_paid(reading: Reading, words: range) -> bool:
    """The price in "my last pair cost me $90" is no budget."""
    return (
        bool({"paid", "spent", "was", "were"} & set(reading.before(words.start, 2).split()))
        or reading.before(words.start, 2) == "cost me"
    )


def _budget(reading: Reading, found: Found, bound: str | None) -> Budget:
    first = _number(found["first"])
    if found["second"]:
        low, high = sorted((first, _number(found["second"])))
        return Budget(high=high) if bound == "high" else Budget(low=low, high=high)
    if bound is None:
        has_limit = any(wish.budget and wish.budget.high for wish in reading.standing("budget"))
        context = set(reading.before(found.words.start, 5).split())
        limits = {"budget", "budgets", "limit", "afford", "have", "got", "only", "spend", "max"}
        bound = (
            "low"
            if found["between"] == "from"
            else "high"
            if has_limit or reading.asked("budget") or context & limits
            else "around"
        )
    return Budget(**{bound: first})


def _number(text: str) -> float:
    return float(text.removesuffix(" k")) * (1000 if text.endswith("k") else 1)


def _price_to_beat(reading: Reading, words: range) -> tuple[range, float | None]:
    dialogue = reading.dialogue
    shown = {product.id: product.price for reply in dialogue.replies() for product in reply.products}
    product_ids: tuple[str, ...] = ()
    if reading.at(words.stop) == "than" and (pointer := pointer_at(reading, words.stop + 1)):
        words, product_ids = range(words.start, pointer.words.stop), pointer.product_ids
    elif place := reading.first(_PLACE):
        product_ids = products_at(reading, place.words)
        reading.mute(place.words)
    elif liked := [command.product_id for command in reading.commands if command.type == "more_like"]:
        product_ids = (liked[0] or "",)
    else:
        product_ids = resolve("these", dialogue, reading.catalog)
    prices = [price for product_id in product_ids if (price := shown.get(product_id)) is not None]
    return words, median(prices) if prices else None
