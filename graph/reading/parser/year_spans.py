"""Spans for when a thing dates from: "before 2018", "from the 70s"."""

import re
from collections.abc import Iterator

from graph.commands import Want
from graph.reading.parser.cues import pattern
from graph.reading.parser.message import Message, Piece
from tools.language.units import label_of
from tools.wishes import Amount

_YEAR = r"(?:19|20)\d\d"
_PERIOD = pattern(
    rf"(?:from )?(?:(?:before|pre|(?:older|earlier) than) (?P<before>{_YEAR})"
    rf"|(?:after|post|(?:newer|younger|later) than) (?P<after>{_YEAR})"
    rf"|(?P<until>{_YEAR}) or (?:older|earlier|before)"
    rf"|(?P<since>{_YEAR}) (?:or (?:newer|younger|later)|onwards))"
    r"|from the (?P<decade>(?:19|20)?\d0)s"
)
_DATING = frozenset({"year", "vintage", "released", "published"})
_LATEST_DECADE = 20
"""The "20s" are this century's, and the "30s" the last one's."""


def periods(message: Message) -> Iterator[Piece]:
    """Without a column of years, it cannot be checked."""
    for words, match in message.find(_PERIOD):
        columns = (each.name.split() for each in message.catalog.attributes.schema.of_type("quantity"))
        dating = next((word for name in columns for word in name if word in _DATING), None)
        want = Want(slot="feature", value=message.as_written(words).lower(), firm=False)
        if dating:
            amount = _years(match).model_copy(update={"labels": (label_of(dating),)})
            want = Want(slot=dating, value=want.value, amount=amount)
        yield Piece("value", words, want)


def _years(match: re.Match[str]) -> Amount:
    year = int(match[match.lastgroup or 0])
    if match.lastgroup == "decade":
        year += 0 if year > 100 else 2000 if year <= _LATEST_DECADE else 1900
        return Amount(low=year, high=year + 9)
    if match.lastgroup in ("before", "until"):
        return Amount(high=year - (match.lastgroup == "before"))
    return Amount(low=year + (match.lastgroup == "after"))
