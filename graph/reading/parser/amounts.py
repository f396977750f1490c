"""Spans that name an amount: a price, a rating, a measure or a count. Other numbers stay words."""

from collections.abc import Iterator

from graph.budgets import budget_label
from graph.commands import Want
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.figures import Figure, figures_in
from graph.reading.parser.message import Message, Piece
from tools.attributes.schema import PRICE, RATING
from tools.language.lexicon import DEPARTMENT_WORDS
from tools.language.units import ASPECTS, COUNTS, SIDES, UNITS, label_of
from tools.wishes import Amount, Range

_SIGNS = {"$": "USD", "dollars": "USD", "£": "GBP", "quid": "GBP", "€": "EUR", "euros": "EUR"}
_MONEY_TALK = pattern("budgets?|price[sd]?|costs?|costing|spend|spending|pay|paying|afford")
_SETS_A_LIMIT = pattern("budgets?|limit|afford|have|got|only|spend")
_WAS_PAID = pattern("(?:paid|spent|was|were|cost me)$")
_RATED = pattern("(?:(?:an? )?(?:rated|rating|ratings|reviews?|score)(?: of| at)?)$")
_MUST_FIT = pattern("fits? (?:in|into|between|under|there)|gap|space|alcove|opening|nook")
_SHOW = pattern(
    "(?:(?:show|list|give|see|recommend|suggest)(?: me| us)?(?: (?:just|only|the|your|top|best|first)){0,3}|{START}(?:the |your )?top)$"
)
_LEAD_IN = frozenset(
    {"budget", "budgets", "price", "priced", "range", "cost", "costs", "costing", "spend", "spending", "pay", "afford", "limit", "keep", "is", "of", "my", "can", "stay"}
)  # fmt: skip
_NO_PRICE = pattern("(?:age[sd]?|sizes?|years?|models?)(?: of)?$")
_YEARS = range(2001, 2040)
_LEAST_BARE_PRICE = 10
_MOST_STARS = 5
_CHILD_AGES, _ADULT_AGES = range(19), range(30, 91)


def amounts(message: Message) -> Iterator[Piece]:
    for figure in figures_in(message):
        if figure.is_money or _is_in_sterling(message, figure):
            is_a_story = (
                _WAS_PAID.search(message.before(figure.words.start, 2))
                or message.at(figure.words.stop) == "off"
            )
            piece = Piece("function", figure.words) if is_a_story else _price(message, figure)
        elif figure.unit or figure.sides:
            piece = _measure(message, figure)
        else:
            piece = (
                _rating(message, figure)
                or _shown(message, figure)
                or _count(message, figure)
                or _bare(message, figure)
            )
        if piece:
            yield piece


def _is_in_sterling(message: Message, figure: Figure) -> bool:
    if not message.at(figure.own[-1]).startswith("pound") or _aspect_near(message, figure):
        return False
    return message.catalog.currency == "GBP" or (
        figure.bound in ("high", "around")
        and not message.is_content(figure.words.stop)
        and figure.first >= _LEAST_BARE_PRICE
    )


def _price(message: Message, figure: Figure) -> Piece:
    start = figure.words.start
    if figure.second is not None:
        budget = (
            Range(high=figure.second)
            if figure.bound == "high"
            else Range(low=figure.first, high=figure.second)
        )
    else:
        has_limit = message.asked(PRICE) or any(
            wish.budget and wish.budget.high for wish in message.standing(PRICE)
        )
        is_a_limit = has_limit or _SETS_A_LIMIT.search(message.before(start, 5))
        budget = Range(**{figure.bound or ("high" if is_a_limit else "around"): figure.first})
    if budget.around and "budget" in message.before(start, 4):
        budget = Range(around=budget.around, high=round(1.1 * budget.around, 2))
    while message.at(start - 1) in _LEAD_IN and figure.words.start - start < 6:
        start -= 1
    # A shop's export often names no currency, and then the shopper's own sign is the best label.
    currency = message.catalog.currency or next(
        filter(None, map(_SIGNS.get, map(message.at, figure.own))), None
    )
    return Piece(
        "value",
        range(start, figure.words.stop),
        Want(slot=PRICE, value=budget_label(budget, currency), budget=budget),
    )


def _rating(message: Message, figure: Figure) -> Piece | None:
    start, stop = figure.words.start, figure.words.stop
    rated = _RATED.search(message.before(start, 3))
    if figure.first > _MOST_STARS or not (rated or message.at(figure.own.stop) in ("star", "stars")):
        return None
    start -= rated[0].count(" ") + 1 if rated else 0
    while message.at(stop) in ("star", "stars", "rating", "reviews", "rated"):
        stop += 1
    amount = Amount(high=figure.first) if figure.bound == "high" else Amount(low=figure.first)
    label = f"rated {figure.first:g} or {'less' if figure.bound == 'high' else 'more'}"
    return Piece("value", range(start, stop), Want(slot=RATING, value=label, amount=amount))


def _shown(message: Message, figure: Figure) -> Piece | None:
    asking = _SHOW.search(message.before(figure.words.start, 6))
    is_counted = (
        message.is_content(figure.own.stop)
        and not message.is_a_product(figure.own.stop)
        and _labels_figures(message, figure.own.stop)
    )
    if (
        asking
        and figure.first.is_integer()
        and 0 < figure.first < 100
        and not figure.second
        and not is_counted
    ):
        return Piece(
            "show_count",
            range(figure.words.start - asking[0].count(" ") - 1, figure.words.stop),
            Want(slot="count", value=f"{figure.first:g}"),
        )
    return None


def _count(message: Message, figure: Figure) -> Piece | None:
    """Such as "6 drawers" and "SPF 50", where the listings put numbers beside that word too."""
    after, before = figure.own.stop, figure.words.start - 1 - (message.at(figure.words.start - 1) == "of")
    if message.at(before) in ("to", "up") or (message.at(before) in ("a", "an") and figure.bound):
        before -= 1
    if (
        _labels_figures(message, after)
        and (message.words[after].joined or figure.first > 1)
        and message.at(after) not in DEPARTMENT_WORDS
    ):
        is_the_product = (
            message.is_a_product(after)
            and message.at(figure.words.start - 1) not in ("with", "and", "of")
            and not message.is_content(after + 1)
            and not figure.bound
        )
        return (
            None
            if is_the_product
            else _amount(
                message, figure, range(figure.words.start, max(after + 1, figure.words.stop)), [after]
            )
        )
    is_a_ceiling = (
        figure.bound in ("high", "around")
        and figure.words.start < figure.own.start
        and message.at(before) not in ASPECTS
        and message.at(before + 1) != "of"
    )
    is_a_label = (
        figure.bound
        or message.at(before) in ASPECTS
        or (len(message.at(before)) <= 4 and not message.words[figure.own.start].joined)
    )
    if (
        _labels_figures(message, before)
        and is_a_label
        and not is_a_ceiling
        and not message.is_a_product(before)
        and not message.vocabulary.brand(message.at(before))
        and message.at(before) not in DEPARTMENT_WORDS
    ):
        return _amount(message, figure, range(before, figure.words.stop), [before])
    return None


def _labels_figures(message: Message, index: int) -> bool:
    word = message.spelt(index)
    if (
        not word.isalpha()
        or not (message.is_content(index) or word in ASPECTS)
        or word in WORDS["vague"]
        or word in _LEAD_IN
        or word in ("up", "down", "off", "out", "max", "min")
    ):
        return False
    label, attributes = label_of(word), message.catalog.attributes
    return label in COUNTS or len(attributes.figures(None, (label,)).low) > 0


def _bare(message: Message, figure: Figure) -> Piece | None:
    """A number with nothing to say what it is: a price, or a new figure for a measure that stands."""
    words, previous = figure.words, message.at(figure.words.start - 1)
    if (
        previous in ("number", "#", "size")
        or message.at(words.stop) in ("%", "of")
        or (
            message.is_content(words.stop)
            and words.stop == figure.own.stop
            and not message.is_a_product(words.stop)
        )
    ):
        return None
    if _MONEY_TALK.search(message.before(words.start, 4)) and previous != "a":
        return _price(message, figure)
    department = DEPARTMENT_WORDS.get(previous)
    if (
        department
        and figure.first in (_ADULT_AGES if department in ("women", "men") else _CHILD_AGES)
        and (figure.bound == "low" or department not in ("women", "men"))
    ):
        return Piece("function", words)  # Women over 50 and kids under 10 are ages.
    is_alone = not any(message.is_content(index) for index in message.everything if index not in words)
    if (
        _NO_PRICE.search(message.before(words.start, 2))
        or message.after(words.stop, 2) == "in size"
        or (figure.second and (figure.first in _YEARS or department))
        or (
            figure.bound
            and words.start == figure.own.start
            and message.is_content(words.stop)
            and message.is_content(words.start - 1)
        )
    ):
        return None
    if figure.bound or figure.second:
        is_a_count = (
            figure.bound != "high"
            and not is_alone
            and not message.is_a_product(words.start - 1)
            and not figure.second
            and previous != "for"
        )
        is_small = max(figure.first, figure.second or 0) < _LEAST_BARE_PRICE and (
            figure.bound != "high" or previous in WORDS["part"]
        )
        return (
            None
            if is_a_count
            or is_small
            or (message.is_content(words.stop) and words.stop == figure.own.stop and figure.second)
            else _price(message, figure)
        )
    standing = next(
        (
            w
            for w in reversed(message.dialogue.wishes)
            if w.amount and w.amount.low and 0.5 <= figure.first / w.amount.low <= 2
        ),
        None,
    )
    if (
        standing
        and standing.amount
        and not message.is_content(words.stop)
        and not message.is_content(words.start - 1)
    ):
        old = standing.amount
        amount = old.model_copy(update={"low": figure.first, "high": old.high and figure.first})
        return Piece(
            "value",
            words,
            Want(
                slot=standing.slot,
                value=standing.value.replace(f"{old.low:g}", f"{figure.first:g}"),
                amount=amount,
                replaces=True,
            ),
        )
    is_expected = message.asked(PRICE) or (message.standing(PRICE) and figure.first >= _LEAST_BARE_PRICE)
    return _price(message, figure) if is_alone and is_expected and previous != "a" else None


def _measure(message: Message, figure: Figure) -> Piece | None:
    start, stop = figure.words.start, figure.words.stop
    if (
        figure.unit
        and figure.unit.dimension in ("time", "share", "servings")
        and not figure.bound
        and message.at(figure.own[-1]) not in ("servings", "%")
        and message.at(start - 1) not in ASPECTS
    ):
        return None  # "For two weeks" is the shopper's story.
    labels = _aspect_near(message, figure)
    start, stop = (
        min([start, *(i for i in labels if i == start - 1 or message.at(i + 1) in ("of", "is"))]),
        max([stop, *(i + 1 for i in labels if i == stop)]),
    )
    named = figure.own.stop + (message.at(figure.own.stop) == "of")
    is_last = named < figure.words.stop or not message.is_content(named + 1)
    if (
        message.is_content(named)
        and message.at(named).isalpha()
        and named not in labels
        and is_last
        and (
            (message.at(named) in WORDS["fitting"] and message.at(start - 2) == "with")
            or (not message.is_a_product(named) and (figure.bound or _labels_figures(message, named)))
        )
    ):
        labels, stop = [*labels, named], max(stop, named + 1)
    return _amount(message, figure, range(start, stop), labels)


def _aspect_near(message: Message, figure: Figure) -> list[int]:
    start, stop = figure.words.start, figure.words.stop
    nearby = [*figure.words, stop, start - 1, *([start - 2] if message.at(start - 1) in ("of", "is") else [])]
    return [
        index
        for index in nearby
        if message.at(index) in ASPECTS and (ASPECTS[message.at(index)] != "size" or index in figure.words)
    ][:1]


def _amount(message: Message, figure: Figure, words: range, labelling: list[int]) -> Piece:
    labels = tuple(label_of(message.spelt(index)) for index in labelling)
    unit = figure.unit or next((UNITS[label] for label in labels if label in COUNTS), None)
    labels = tuple(label for label in labels if label not in COUNTS)
    bound = figure.bound
    if bound is None and SIDES.intersection(labels) and _MUST_FIT.search(message.text(message.everything)):
        bound = "high"  # "The gap is 65 cm wide."
    if figure.second is not None or bound is None:
        limits = {"low": figure.first, "high": figure.second or figure.first}
    elif bound == "around":
        limits = {"low": figure.first * 0.85, "high": figure.first * 1.15}
    else:
        limits = {bound: figure.first}
    amount = Amount(**limits, unit=unit and unit.name, labels=labels, sides=figure.sides)
    slot = next((label for label in labels if label in ASPECTS), None) or (
        unit.dimension if unit else labels[0] if labels else "dimensions"
    )
    said = message.as_written(words).lower()
    value = f"up to {said}" if bound != figure.bound else said
    return Piece("value", words, Want(slot="length" if slot == "size" else slot, value=value, amount=amount))
