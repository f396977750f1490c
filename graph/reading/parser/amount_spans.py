"""Spans that name an amount: a price, a rating, a measure or a count. Other numbers stay words."""

from collections.abc import Iterator
from itertools import takewhile

from graph.commands import Want
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.figures import Figure, figures_in
from graph.reading.parser.message import Message, Piece
from graph.reading.parser.price_spans import bare_price, is_in_sterling, stated_price
from tools.attributes.roles import Role
from tools.attributes.shop_schema import AGE, RATING, REVIEWS
from tools.language.designations import TIERS
from tools.language.lexicon import DEPARTMENT_WORDS, MATERIALS
from tools.language.measures import counted_after
from tools.language.units import ASPECTS, COUNTS, LOAD, SIDES, SUITS, UNITS, label_of
from tools.language.words import singular
from tools.wishes import Amount

_RATED = pattern("(?:(?:an? )?(?:rated|rating|ratings|reviews?|score)(?: of| at)?)$")
_AT_LEAST = pattern("(?:at least|minimum|min|over|above)$")
_STRICT = pattern("under|below|over|above|(?:more|less|[a-z]+er)(?: [a-z]+)? than")
_MUST_FIT = pattern("fits? (?:in|into|between|under|there)|gap|space|alcove|opening|nook")
_IN_A_PACK = pattern("(?:in|to|per)(?: an?| the| each)? (?:set|pack|packet|box|bag|tub)|in (?:it|them)")
_BEARS = pattern("(?:takes?|holds?|supports?|carry|carries|bears?|handles?|lifts?)(?: {W}){0,4}$")
_REACHES = pattern("(?<!i )(?<!we )(?<!can )(?<!could )(?:go|goes|reach|reaches|extends?) up to$")
_MUST_BE = pattern("(?:(?:has|have|needs?) to|must|should) be$")
_LASTS = pattern("(?:lasts?|runs?|going)(?: for| an?)?$")
_A_PARTICIPLE = pattern("[a-z]*[aeiouy][a-z]*ing")
_COMPUTER = pattern("(?:laptop|chromebook|ultrabook|macbook|tablet|ipad)s?")
_SHOW = pattern(
    "(?:(?:show|list|give|see|recommend|suggest)(?: me| us)?(?: (?:just|only|the|your|top|best|first)){0,3}"
    "|{START}(?:the |your )?top)$"
)
_NO_LABEL = frozenset(TIERS).union(
    WORDS["vague"], WORDS["pricing"], DEPARTMENT_WORDS, ("up", "down", "off", "out", "min", "rating", "add")
)
_BEFORE_A_BOUND = frozenset({"a", "an", "is", "goes", "go"})
_FEWEST_IN_BULK = 10
_LONGEST_ABBREVIATION = 4
_LONGEST_COUNTED = 3
_MOST_FIGURES = 8
_MOST_STARS = 5
_ROUGHLY = 0.15
_NEIGHBOURING = 1.1
"""Whoever would take "13 or 14 inches" would take 13.3."""
_A_HAIR = 1e-5
"""Limits are inclusive, and 8 ports are not "more than 8"."""


def amounts(message: Message) -> Iterator[Piece]:
    figures = list(figures_in(message))
    others = [figure for figure in figures if not figure.is_money]
    # Each costs a scan of the listings' figures. In a pasted table, the limits are the ones that matter.
    unread = sorted(others, key=lambda figure: figure.bound is None)[_MOST_FIGURES:]
    return filter(None, (_piece(message, figure) for figure in figures if figure not in unread))


def _piece(message: Message, figure: Figure) -> Piece | None:
    if figure.is_money or (is_in_sterling(message, figure) and not _aspect_near(message, figure)):
        return stated_price(message, figure)
    if figure.unit or figure.sides:
        return _measure(message, _with_time_as_a_floor(message, figure))
    if _is_a_model_number(message, figure) or _are_places(message, figure):
        return None
    rules = (_rating, _reviews, _shown, _count, _company, _packed, _compared, _labelled, _revised, bare_price)
    return next(filter(None, (rule(message, figure) for rule in rules)), None)


def _is_a_model_number(message: Message, figure: Figure) -> bool:
    """As in "Pixel 7 Pro". In "SPF 50" and "frame 54", the word before it says what it measures."""
    before, word = figure.own.start - 1, message.at(figure.own.start - 1)
    is_a_label = (
        word in ASPECTS
        or word == "size"
        or (len(word) <= _LONGEST_ABBREVIATION and message.is_coined(before))
    )
    is_a_name = message.is_content(before) and (message.is_coined(before) or message.is_capitalised(before))
    is_a_device = Role.FOR in message.catalog.attributes.roles(word) and not message.is_a_product(before)
    is_a_name = is_a_name or (is_a_device and message.is_content(before))
    is_a_name = is_a_name or (
        message.is_content(before) and bool(message.vocabulary.brand(message.at(before - 1)))
    )
    return is_a_name and not is_a_label and message.named_so([before, figure.own.start]) > 0


def _are_places(message: Message, figure: Figure) -> bool:
    """As in "the difference in weight between 1 and 3"."""
    is_compared = "difference" in message.clause_before(figure.words.start)
    return is_compared and 0 < (figure.second or 0) <= len(message.dialogue.latest_list())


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


def _reviews(message: Message, figure: Figure) -> Piece | None:
    noun = next(
        (i for i in (figure.own.stop, figure.words.stop) if message.at(i) in ("reviews", "ratings")), None
    )
    if noun is None:
        return None
    words = range(figure.words.start, max(noun + 1, figure.words.stop))
    amount = Amount(high=figure.first) if figure.bound == "high" else Amount(low=figure.first)
    return Piece("value", words, Want(slot=REVIEWS, value=message.as_written(words).lower(), amount=amount))


def _shown(message: Message, figure: Figure) -> Piece | None:
    asking, after = _SHOW.search(message.before(figure.words.start, 6)), figure.own.stop
    if not asking or figure.second or not (figure.first.is_integer() and 0 < figure.first < 100):
        return None
    if message.is_content(after) and not message.is_a_product(after) and _labels_figures(message, after):
        return None
    words = range(figure.words.start - asking[0].count(" ") - 1, figure.words.stop)
    return Piece("show_count", words, Want(slot="count", value=f"{figure.first:g}"))


def _count(message: Message, figure: Figure) -> Piece | None:
    """Such as "6 drawers", where the listings put numbers beside that word too."""
    after = figure.own.stop if _labels_figures(message, figure.own.stop) else figure.words.stop
    is_had = message.at(figure.words.start - 1) in ("with", "and", "of", "have", "has") or bool(figure.bound)
    if message.at(figure.words.start - 1) in ("with", "have", "has"):  # "With 88 weighted keys."
        run = takewhile(message.is_content, range(after, after + _LONGEST_COUNTED))
        after = next((i for i in run if message.at(i).endswith("s") and _labels_figures(message, i)), after)
    if message.before(figure.words.start, 2) in (", is", ", does") and message.dialogue.latest_list():
        return None  # "Is 2 waterproof?"
    if message.at(figure.words.start - 1) in WORDS["grade"] | {"/", "#"} or (
        message.is_coined(after) and message.at(after).endswith("s") and message.is_capitalised(after)
    ):
        return None  # "A 4/3 wetsuit", "a No. 2 pencil", "three Acmes".
    if _is_how_many(message, figure, after):
        return None
    if not _labels_figures(message, after) or not (
        message.words[after].joined or figure.first > 1 or figure.bound
    ):
        return None
    is_had = is_had or bool(message.standing(label_of(message.spelt(after))))
    follows_the_thing = any(map(message.is_sold, range(max(figure.words.start - 3, 0), figure.words.start)))
    is_had = is_had or (follows_the_thing and message.spelt(after) in WORDS["fitting"])  # "Desk 2 drawers".
    if message.is_a_product(after) and not message.is_content(after + 1) and not is_had:
        return None  # "Two lamps" are not one lamp with two.
    return _amount(message, figure, range(figure.words.start, max(after + 1, figure.words.stop)), [after])


def _is_how_many(message: Message, figure: Figure, after: int) -> bool:
    """As in "three long candles" and "two frying pans", where the word after the figure only describes."""
    describes = ASPECTS.get(message.at(after)) in SIDES or _A_PARTICIPLE.fullmatch(message.at(after))
    has_a_noun = message.is_content(after + 1) and message.at(after + 1).isalpha()
    return bool(describes) and has_a_noun and figure.first < _FEWEST_IN_BULK and not figure.bound


def _company(message: Message, figure: Figure) -> Piece | None:
    """Whatever is for "six of us" must have room for six."""
    words = figure.words
    has_a_kind = message.dialogue.kinds or any(map(message.is_sold_as, message.everything))
    if message.after(words.stop, 2) != "of us" or not has_a_kind:
        return None
    amount = Amount(low=figure.first, unit=UNITS["person"].name)
    is_an_answer = bool(message.dialogue.kinds)  # In a first message it may only set the scene.
    want = Want(slot="servings", value=f"for {figure.first:g} or more", amount=amount, firm=is_an_answer)
    return Piece("value", range(words.start, words.stop + 2), want)


def _packed(message: Message, figure: Figure) -> Piece | None:
    """Such as "a set of 4" and "at least 30 in the box"."""
    before = f"{message.before(figure.words.start, 2)} "
    if unit := counted_after(before, len(before)):
        words = range(figure.words.start - 2, figure.words.stop)
        return _amount(message, figure._replace(unit=unit), words, [])
    name = list(takewhile(message.is_content, range(figure.words.stop, figure.words.stop + _LONGEST_COUNTED)))
    is_of_things = name and message.at(name[-1]).endswith("s") and message.is_sold(name[-1])
    if figure.bound == "low" and figure.first >= _FEWEST_IN_BULK and is_of_things:  # "At least 50 pods".
        is_the_kind = any(kind.endswith(message.value(name)) for kind in message.dialogue.kinds)
        words = range(figure.words.start, name[-1] + 1) if is_the_kind else figure.words
        return _amount(message, figure._replace(unit=UNITS["pack"]), words, [])
    if not (packing := _IN_A_PACK.match(message.after(figure.words.stop, 3))):
        return None
    words = range(figure.words.start, figure.words.stop + packing[0].count(" ") + 1)
    return _amount(message, figure._replace(unit=UNITS["pack"]), words, [])


def _compared(message: Message, figure: Figure) -> Piece | None:
    """Such as "shorter than 160". The kind's listings will tell its unit."""
    aspects = [
        index for index in figure.words if ASPECTS.get(message.at(index)) in (*SIDES - {"size"}, "weight")
    ]
    is_of_a_price = "high" in message.text(figure.words) or message.is_content(figure.words.stop)
    is_labelled = _labels_figures(message, figure.words.start - 1) and not message.is_sold(
        figure.words.start - 1
    )
    return (
        _amount(message, figure, figure.words, aspects[:1])
        if aspects and not (is_of_a_price or is_labelled)
        else None
    )


def _labelled(message: Message, figure: Figure) -> Piece | None:
    """Such as "SPF 50" and "a DIN of at least 12"."""
    before = figure.words.start - 1 - (message.at(figure.words.start - 1) == "of")
    while message.at(before) in ("to", "up", "rating") or (
        figure.bound and message.at(before) in _BEFORE_A_BOUND
    ):
        before -= 1
    word = message.at(before)
    if label_of(word) in COUNTS and message.at(before - 1) in ("that", "which", "to", "must", "should"):
        return _amount(message, figure, range(before, figure.words.stop), [before])  # "That seats 3".
    is_a_name = message.is_a_product(before) and not (message.is_coined(before) and figure.bound)
    if not _labels_figures(message, before) or is_a_name or message.vocabulary.brand(word):
        return None
    has_ceiling = figure.bound in ("high", "around") and figure.words.start < figure.own.start
    is_named = message.at(before + 1) == "of" or message.before(before, 2) in ("with a", "with an")
    is_a_price = has_ceiling and not is_named  # "Something red under 50."
    is_an_abbreviation = len(word) <= _LONGEST_ABBREVIATION and not message.words[figure.own.start].joined
    if not figure.bound and (floor := _AT_LEAST.search(message.before(before, 2))):  # "At least SPF 30".
        words = range(before - floor[0].count(" ") - 1, figure.words.stop)
        return _amount(message, figure._replace(bound="low"), words, [before])
    if word in ASPECTS or (not is_a_price and (figure.bound or is_an_abbreviation)):
        return _amount(message, figure, range(before, figure.words.stop), [before])
    return None


def _labels_figures(message: Message, index: int) -> bool:
    word = message.spelt(index)
    if not word.isalpha() or not (message.is_content(index) or word in ASPECTS) or word in _NO_LABEL:
        return False
    return label_of(word) in COUNTS or message.catalog.attributes.is_a_label(label_of(word))


def _revised(message: Message, figure: Figure) -> Piece | None:
    """A bare number near a measure that stands is a new figure for it."""
    words, before = figure.words, message.at(figure.words.start - 1)
    is_bare = not (
        figure.bound or figure.second or any(map(message.is_content, (words.start - 1, words.stop)))
    )
    if not is_bare or before in ("number", "#", "size") or before in WORDS["pricing"] - {"is", "of"}:
        return None
    for wish in reversed(message.dialogue.wishes):
        if (old := wish.amount) and old.low and 0.5 <= figure.first / old.low <= 2:
            amount = old.model_copy(update={"low": figure.first, "high": old.high and figure.first})
            value = wish.value.replace(f"{old.low:.4g}", f"{figure.first:g}")
            return Piece("value", words, Want(slot=wish.slot, value=value, amount=amount, replaces=True))
    return None


def _with_time_as_a_floor(message: Message, figure: Figure) -> Figure:
    """What must "last 12 hours" may last longer."""
    is_a_time = figure.unit and figure.unit.name in ("hour", "minute") and not figure.bound
    return (
        figure._replace(bound="low")
        if is_a_time and _LASTS.search(message.before(figure.words.start, 2))
        else figure
    )


def _measure(message: Message, figure: Figure) -> Piece | None:
    start, stop = figure.words.start, figure.words.stop
    is_often_a_story = figure.unit and figure.unit.dimension in ("time", "share", "servings")
    is_of_a_product = (
        message.at(figure.own[-1]) in ("servings", "%", "player", "players")
        or message.at(start - 1) in ASPECTS
    )
    is_of_a_product = is_of_a_product or (
        message.is_sold(stop) and message.at(start - 1) not in ("for", "in")
    )
    is_its_capacity = message.at(start - 1) == "for" and message.is_a_product(
        start - 2
    )  # "A tent for 4 people".
    is_of_a_product = is_of_a_product or (is_its_capacity and figure.unit == UNITS["person"])
    is_had = message.before(start, 2) in ("with a", "has a", "have a", "and a")  # "With a 5 year warranty".
    is_of_a_product = is_of_a_product or (
        is_had and message.at(stop) != "old" and _labels_figures(message, stop)
    )
    if is_often_a_story and not figure.bound and not is_of_a_product:
        return None  # "For two weeks."
    if message.at(start - 1) == "size" and message.at(figure.own[-1]) == "feet":
        return None
    if message.at(start) in ("a", "an") and message.words[start - 1].number is not None:
        return None  # "$10 a metre".
    if message.at(figure.own.start) == "one" and message.at(figure.own[-1]).startswith("piece"):
        return None  # A swimsuit, or a way of making things.
    if message.is_content(stop) and message.at(stop + 1) in SIDES - {"size"} and not message.is_sold(stop):
        return _amount(message, figure, range(start, stop + 2), [stop, stop + 1])  # "63 cm seat height".
    labels = _aspect_near(message, figure)
    start = min([start, *(i for i in labels if i == start - 1 or message.at(i + 1) in ("of", "is"))])
    stop = max([stop, *(i + 1 for i in labels if i == stop)])
    named = figure.own.stop + (message.at(figure.own.stop) in ("of", "+"))
    if named not in labels and _is_what_is_measured(message, figure, named):
        labels, stop = [*labels, named], max(stop, named + 1)
    elif figure.unit and message.at(named) == figure.unit.dimension:  # "64 GB of storage".
        stop = max(stop, named + 1)
    elif message.at(start - 1) == "of" and _is_a_part(message, start - 2):  # "A blade of 20 cm."
        labels = [*labels, start - 2]
    elif figure.bound:  # "The heel must be under 5 cm."
        labels += _parts_before(message, start)
    return _amount(message, figure, range(start, stop), labels)


def _is_what_is_measured(message: Message, figure: Figure, index: int) -> bool:
    """As is the protein of "20 g of protein"."""
    is_last = index < figure.words.stop or not message.is_content(index + 1)
    if message.at(index + 1) == "per" and message.is_content(index):
        return True
    if figure.unit == UNITS["percent"] and message.at(index) in MATERIALS:
        return True
    is_the_bound = index == figure.words[-1]  # "2 kg minimum".
    if is_the_bound or not (is_last and message.is_content(index) and message.at(index).isalpha()):
        return False
    if figure.unit and figure.unit.dimension == "pack":
        return False  # What follows "12 pack" describes the product.
    is_a_fitting = message.at(index) in WORDS["fitting"] and message.at(figure.words.start - 2) == "with"
    if figure.unit and figure.unit.dimension in ("time", "storage") and message.at(index - 1) == "of":
        return True  # "10 hours of battery" asks for no battery.
    is_a_label = bool(figure.bound) or _labels_figures(message, index)
    return is_a_fitting or (is_a_label and not message.is_a_product(index))


def _is_a_part(message: Message, index: int) -> bool:
    return _labels_figures(message, index) and singular(message.at(index)) not in WORDS["portion"]


def _parts_before(message: Message, index: int) -> list[int]:
    if message.at(index) in ("more", "less", "fewer") and _labels_figures(message, index + 1):
        return [index + 1]  # "More memory than 8 GB."
    opening = max(place for place in range(index) if message.at(place) == ",")
    is_had = message.before(index - 1, 2) in ("with a", "with an", "and a")  # "With a case under 34 mm".
    link = _MUST_BE.search(message.before(index, 4))
    subject = index - link[0].count(" ") - 2 if link else None
    parts = (
        place
        for place in range(opening, index)
        if label_of(message.at(place)) in WORDS["part"]
        or (is_had and place == index - 1)
        or (place == subject and not message.is_sold(place))
    )
    # The face of a "full face helmet" only describes the helmet.
    return [p for p in parts if _labels_figures(message, p) and not message.is_a_product(p + 1)][-1:]


def _aspect_near(message: Message, figure: Figure) -> list[int]:
    start, stop = figure.words.start, figure.words.stop
    beside = [stop, start - 1, *([start - 2] if message.at(start - 1) in ("of", "is") else [])]
    is_a_length = (
        figure.unit is None or figure.unit.dimension == "length"
    )  # 4000 IU "or higher" is no height.
    within = [
        i
        for i in figure.words
        if message.at(i) in ASPECTS and (is_a_length or ASPECTS[message.at(i)] not in SIDES)
    ]
    # The "long" of "2 piece long sleeve" and of "pack of three long lasting" measures nothing.
    if figure.unit and figure.unit.dimension == "pack":
        beside = [index for index in beside if ASPECTS.get(message.at(index)) not in SIDES]
    return [*within, *(index for index in beside if ASPECTS.get(message.at(index), "size") != "size")][:1]


def _amount(message: Message, figure: Figure, words: range, labelling: list[int]) -> Piece:
    named = [label_of(message.spelt(index)) for index in labelling]
    unit = figure.unit or next((UNITS[label] for label in named if label in COUNTS), None)
    labels = tuple(label for label in named if label not in COUNTS)
    bound, said = figure.bound, figure.implied + message.as_written(words).lower()
    if (
        bound is None
        and unit
        and unit.dimension == "length"
        and (side := _side_of_a_space(message, figure, labels))
    ):
        bound, said, labels = "high", f"up to {said}", (side,)
    if bound == "high" and unit and _REACHES.search(message.before(figure.own.start, 4)):
        bound = "low"
    is_a_weight = unit is not None and unit.dimension == "weight"
    if bound is None and is_a_weight and _BEARS.search(message.before(figure.words.start, 5)):
        bound, said, labels = "low", f"at least {message.as_written(figure.own).lower()}", LOAD
    labels = LOAD if is_a_weight and labels == ("capacity",) else labels
    if figure.second is not None or bound is None:
        limits = {"low": figure.first, "high": _upper_end(message, figure)}
    elif bound == "around":
        limits = {"low": figure.first * (1 - _ROUGHLY), "high": figure.first * (1 + _ROUGHLY)}
    else:
        is_strict = _STRICT.match(message.text(figure.words))
        limits = {bound: figure.first * (1 + (_A_HAIR if bound == "low" else -_A_HAIR) * bool(is_strict))}
    if labels == (AGE,) and unit is None and bound != "high":  # "For ages 8 and up" must suit a child of 8.
        labels, limits = (SUITS,), {"low": figure.first, "high": figure.second or figure.first}
    amount = Amount(**limits, unit=unit and unit.name, labels=labels, sides=figure.sides)
    if figure.is_either and figure.second and figure.second > _NEIGHBOURING * figure.first:
        amount = amount.model_copy(update={"high": figure.second, "ends_only": True})
    slots = [*(label for label in labels if label in ASPECTS), *([unit.dimension] if unit else labels)]
    slot = AGE if labels == (SUITS,) else next(iter(slots), "dimensions")
    return Piece("value", words, Want(slot="length" if slot == "size" else slot, value=said, amount=amount))


def _upper_end(message: Message, figure: Figure) -> float:
    """Computers go by whole inches: a 15 inch laptop has a screen of 15.6."""
    end, is_a_range = figure.second or figure.first, figure.second and not figure.is_either
    if is_a_range or figure.unit != UNITS["inch"] or not float(end).is_integer():
        return end
    heads = (i for i in message.everything if message.is_a_product(i) and not message.is_a_product(i + 1))
    named = [noun for noun in map(message.at, heads) if noun != "screen"] or message.dialogue.kinds
    return end + 0.9 * any(map(_COMPUTER.search, named[:1]))


def _side_of_a_space(message: Message, figure: Figure, labels: tuple[str, ...]) -> str | None:
    """As in "the gap is 65 cm wide" and "the wall is only 2 m long", which the product must not exceed."""
    is_only = message.at(figure.words.start - 1) == "only" and message.at(figure.words.start - 2).endswith(
        "s"
    )
    if not is_only and not any(message.find(_MUST_FIT)):
        return None
    compared = (
        ASPECTS.get(message.at(index), "") for index in message.everything if message.at(index + 1) == "than"
    )
    unsaid = "width" if message.at(figure.words.stop) in ("gap", "alcove", "opening", "nook") else None
    return next((side for side in (*labels, *compared) if side in SIDES), unsaid)
