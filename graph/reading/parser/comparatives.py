"""Limits and orders by a measure, set against what is shown: "wider", "too heavy", "the lightest"."""

from statistics import median

import numpy as np

from graph.commands import Command, Sort, Want
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.message import Message
from tools.attributes.amounts import figures_by_product, usual_unit
from tools.language.units import ASPECTS, UNITS, is_lesser
from tools.wishes import Amount

_SORT_BY = pattern("(?:sort|sorted|order|ordered)(?: them| these)? by$")
_DOWNWARD = pattern("descending|high(?:est)? to low(?:est)?|(?:heavi|bigg|larg|long|wid|tall)est first")
_A_COMPLAINT = pattern(
    "(?:is|are|its|thats|theyre|looks?|seems?|,|all|both)(?: (?:far|way|much|a bit|a little))? too$"
)
_OPPOSITES = {
    "big": "smaller", "large": "smaller", "small": "bigger", "heavy": "lighter", "wide": "narrower",
    "narrow": "wider", "tall": "shorter", "long": "shorter", "short": "longer", "deep": "shallower",
    "thick": "thinner", "thin": "thicker",
}  # fmt: skip
_SHORT = 8
"""Words, with the break at each end."""
_NOTICEABLY = 0.03


def by_measure(
    message: Message, index: int, in_view: tuple[str, ...], pointed: tuple[str, ...]
) -> Command | None:
    """The word at `index` is one of `ASPECTS`."""
    word, span = message.at(index), message.span(range(index, index + 1))
    aspect = ASPECTS[word]
    if _SORT_BY.search(message.before(index, 3)):
        return Sort(order="most" if any(message.find(_DOWNWARD)) else "least", by=aspect, span=span)
    if word.endswith("est"):
        return Sort(order="least" if is_lesser(word) else "most", by=aspect, span=span)
    if word in _OPPOSITES and _is_a_complaint(message, index, pointed):
        word = _OPPOSITES[word]
    is_of_the_same = message.was_said(index + 1) or message.at(index + 1) in WORDS["vague"] | WORDS["portion"]
    if (
        not word.endswith("er")
        or word == "diameter"
        or (message.is_content(index + 1) and not is_of_the_same)
    ):
        return None
    numbers = np.array([n for n in map(message.catalog.number_of, in_view) if n is not None], int)
    amount = Amount(unit=usual_unit(message.catalog, aspect, numbers), labels=(aspect,))
    figures = figures_by_product(message.catalog, amount)[numbers] if amount.unit else np.empty(0)
    if len(figures) == 0 or np.isnan(figures).mean() > 0.5:
        # It can only rank, and the reply will say so.
        is_wished = len(numbers) > 0 and message.is_grounded and len(message.words) <= _SHORT
        return Want(slot="feature", value=word, firm=False, span=span) if is_wished else None
    typical = median(figures[~np.isnan(figures)].tolist())
    limit = {"high": typical * (1 - _NOTICEABLY)} if is_lesser(word) else {"low": typical * (1 + _NOTICEABLY)}
    return Want(
        slot=UNITS[amount.unit or "cm"].dimension if aspect == "size" else aspect,
        value=against_the_one(message, word, pointed),
        amount=amount.model_copy(update=limit),
        span=span,
    )


def _is_a_complaint(message: Message, index: int, pointed: tuple[str, ...]) -> bool:
    """About what is on show. In a longer message it may be the old one that is too small."""
    is_of_these = bool(pointed) or len(message.words) <= _SHORT
    has_a_limit = any(word.number for word in message.words) and not pointed
    return is_of_these and not has_a_limit and bool(_A_COMPLAINT.search(message.before(index, 4)))


def against_the_one(message: Message, word: str, pointed: tuple[str, ...]) -> str:
    """Such as "wider than #2"."""
    listed = [product.id for product in message.dialogue.latest_list()]
    return f"{word} than #{listed.index(pointed[0]) + 1}" if pointed and pointed[0] in listed else word
