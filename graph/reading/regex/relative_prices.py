"""Prices set against the shown products: "something cheaper", "cheaper than the second one"."""

from graph.budgets import just_above, just_below
from graph.commands import MoreLike
from graph.reading.regex.cues import END, START, Cue
from graph.reading.regex.pointing import PLACE, in_view, pointer_at, products_at
from graph.reading.regex.prices import want_budget
from graph.reading.regex.reading import Reading

_CHEAPER = Cue(
    "(?:a (?:bit|little|lot) |much |even )?"
    "(?:cheaper|less (?:expensive|pricey|costly)|more affordable|lower priced?|costs? less)(?: ones?)?",
    "(?:too|bit|little|quite|so) (?:expensive|pricey|dear|costly|steep)|costs? too much|cant afford",
    f"(?:over|out of|above) my (?:budget|price range)|{START}(?:thats )?too much{END}",
    "less(?= than (?:the|that|number|#) )|(?:under|below) the price of|(?:spend|pay) (?:a bit )?less",
    f"(?:go|anything|bit) lower{END}|more budget(?: friendly)?|lower (?:the )?price|bring the price down",
)
_DEARER = Cue("(?:more (?:expensive|premium|upmarket)|pricier|dearer|higher end)(?: ones?)?")
_DENIED = Cue("no|not|nothing|isnt|arent|dont")


def read_relative_price(reading: Reading) -> None:
    for cue, limit in ((_CHEAPER, just_below), (_DEARER, just_above)):
        for found in reading.find(cue):
            if _DENIED.within(reading.before(found.words.start, 2)) or reading.wants("budget"):
                reading.mute(found.words)
                continue
            words, product_ids = _set_against(reading, found.words)
            if budget := limit(product_ids, reading.dialogue):
                want_budget(reading, budget, words)
            else:
                reading.mute(words)


def _set_against(reading: Reading, words: range) -> tuple[range, tuple[str, ...]]:
    """The words that compare, and the products that they compare with."""
    if reading.at(words.stop) == "than" and (pointer := pointer_at(reading, words.stop + 1)):
        return range(words.start, pointer.words.stop), pointer.product_ids
    if place := reading.first(PLACE):
        product_ids = products_at(reading, place.words)
        reading.mute(place.words)
        return words, product_ids
    liked = (command.product_id for command in reading.commands if isinstance(command, MoreLike))
    return words, tuple(filter(None, liked)) or in_view(reading)
