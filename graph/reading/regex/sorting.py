"""Orders for the list: "cheapest helmet", "your priciest item", "best rated"."""

from graph.commands import Sort
from graph.reading.regex.cues import Cue
from graph.reading.regex.reading import Reading
from tools.wishes import SortOrder

_BY = "(?:(?:sort|order|rank)(?:ed)?(?: them| it| these| those)? )?by"
_PRICE = f"(?:{_BY} )?(?:price (?:, )?)?(?:from )?"
_ORDERS: dict[SortOrder, tuple[str, ...]] = {
    "price_high": (
        "priciest|dearest|costliest|most (?:expensive|costly|pricey)|highest (?:priced?|cost)",
        "costs? (?:the )?most",
        f"{_PRICE}high(?:est)? to low(?:est)?|{_PRICE}descending|expensive(?= first)",
    ),
    "price_low": (
        "cheapest|least (?:expensive|costly|pricey)|lowest (?:priced?|cost)|most (?:affordable|inexpensive)",
        f"{_PRICE}low(?:est)? to high(?:est)?|{_BY} price(?: ascending)?",
        "costs? (?:the )?least|cheap(?= (?:ones )?first)|start with the cheap(?:est)?",
        "best price|(?:as )?cheap as (?:possible|you can)",
    ),
    "rating": (
        "(?:best|top|highest|highly|better|well) (?:rated|reviewed)",
        f"(?:best|highest|top) (?:ratings?|reviews)|most stars|{_BY} (?:ratings?|reviews|stars)",
    ),
    "popularity": (
        "most (?:popular|reviewed|reviews|bought|sold)|(?:best ?|top )sell(?:ing|ers?)",
        f"{_BY} popularity",
    ),
}
_CUES = {order: Cue(f"(?:{'|'.join(patterns)})(?: ones?)?(?: first)?") for order, patterns in _ORDERS.items()}
_DENIED = Cue(r"(?:not|dont|doesnt|neednt|isnt|never)(?: \w+){0,4} (?:the|your)$")


def read_sorting(reading: Reading) -> None:
    for order, cue in _CUES.items():
        for found in reading.find(cue):
            # "By price, cheapest first" says one thing twice, and the more exact words come first here.
            if _DENIED.within(reading.before(found.words.start, 6)) or reading.has("sort"):
                reading.mute(found.words)
            else:
                reading.add(Sort(order=order), found.words)
