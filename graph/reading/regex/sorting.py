"""Orders for the list: "cheapest helmet", "your priciest item", "best rated"."""

from graph.commands import Sort
from graph.reading.regex.reading import Cue, Reading
from tools.wishes import SortOrder

_BY = "(?:(?:sort(?:ed)?|order(?:ed)?|rank(?:ed)?)(?: them| it| these| those)? )?by"
_ORDERS: dict[SortOrder, str] = {
    "price_high": r"priciest|dearest|costliest|most (?:expensive|costly|pricey)|highest (?:priced?|cost)"
    rf"|(?:{_BY} )?(?:price (?:, )?)?(?:from )?high(?:est)? to low(?:est)?|(?:{_BY} )?price (?:, )?descending|expensive first",
    "price_low": r"cheapest|least (?:expensive|costly|pricey)|lowest (?:priced?|cost)|most (?:affordable|inexpensive)|best price"
    rf"|(?:{_BY} )?(?:price (?:, )?)?(?:from )?low(?:est)? to high(?:est)?|{_BY} price(?: ascending)?|as cheap as (?:possible|you can)",
    "rating": rf"(?:best|top|highest|highly|better|well) (?:rated|reviewed)|(?:best|highest|top) (?:ratings?|reviews)|most stars"
    rf"|{_BY} (?:ratings?|reviews|stars)",
    "popularity": rf"most (?:popular|reviewed|reviews|bought|sold)|(?:best|top) sell(?:ing|ers?)|bestsell(?:ing|ers?)|{_BY} popularity",
}  # fmt: skip
_CUES = {order: Cue(rf"(?:{pattern})(?: ones?)?(?: first)?") for order, pattern in _ORDERS.items()}
_DENIED = Cue(r"(?:not|dont|doesnt|neednt|isnt|never)(?: \w+){0,4} (?:the|your)")


def read_sorting(reading: Reading) -> None:
    for order, cue in _CUES.items():
        for found in reading.find(cue):
            if _DENIED.within(reading.before(found.words.start, 6)):
                reading.mute(found.words)
            else:
                reading.add(Sort(order=order), found.words)
