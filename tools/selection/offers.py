"""The variant to show for a product, and the reasons for showing it."""

from typing import NamedTuple

import numpy as np

from tools.arrays import contains
from tools.catalog.attributes import option_of
from tools.catalog.fulltext import OWN_TEXT
from tools.catalog.product import Variant
from tools.language.words import phrase
from tools.search.search import Search
from tools.search.verdicts import Verdict
from tools.wishes import Wish

_MOST_REASONS = 5
_LONGEST_REASON = 60


class Offer(NamedTuple):
    place: int
    variant: Variant
    price: float | None
    met: list[Verdict]
    broken: list[Verdict]
    """The firm wishes that it breaks."""


def best_offer(search: Search, number: int) -> Offer:
    """The cheapest variant that meets the most wishes and can be bought."""
    columns, variants = search.catalog.columns, search.catalog.at(number).offers()
    first = int(columns.first_offer[number])
    shades = [wish.value for wish in search.wishes if wish.slot == "color" and wish.wanted]

    def offer_at(place: int) -> Offer:
        price = float(columns.offer_price[place])
        met = [verdict for verdict in search.verdicts if any(has[place] for has in verdict.met_each)]
        broken = [verdict for verdict in search.verdicts if verdict.is_firm and verdict.broken[place]]
        return Offer(place, variants[place - first], None if np.isnan(price) else price, met, broken)

    def shortcomings(offer: Offer) -> tuple[float, ...]:
        color = phrase(option_of(offer.variant, "color") or "") if shades else ""
        price = np.inf if offer.price is None else offer.price
        is_another_shade = not any(shade in color for shade in shades)
        return len(offer.broken), not offer.variant.available, -len(offer.met), price, is_another_shade

    return min(map(offer_at, range(first, first + len(variants))), key=shortcomings)


def met_wishes(search: Search, offer: Offer) -> list[Wish]:
    """Of "black or navy", the one that this offer has."""
    return [
        wish
        for verdict in offer.met
        for wish, has in zip(verdict.wishes, verdict.met_each, strict=True)
        if has[offer.place]
    ]


def listed_words(search: Search, number: int) -> list[str]:
    """What the shopper said that this listing says too, rarest first."""
    if search.replay or search.quoting.is_sure:
        said = phrase(" ".join(said.message for said in search.request.transcript))
        product = search.catalog.at(number)
        values = [
            *product.categories[-1:],
            *product.bullets,
            *(f"{k}: {v}" for k, v in product.details.items()),
        ]
        return [value[:_LONGEST_REASON] for value in values if phrase(value[:_LONGEST_REASON]) in said][:3]
    return _shared_terms(search, number)


def _shared_terms(search: Search, number: int) -> list[str]:
    holding, this = search.catalog.fulltext.holding_any, np.array([number])
    judged = {word for verdict in search.verdicts for wish in verdict.wishes for word in wish.value.split()}
    shared = [
        term
        for term in search.terms
        if term.text not in judged
        and not term.text.isdigit()
        and contains(holding(term.names, OWN_TEXT), this)[0]
    ]
    shared.sort(key=lambda term: len(holding(term.names)))
    texts = [term.text for term in shared]
    return [text for text in texts if not any(text in longer.split() for longer in texts if longer != text)][
        :_MOST_REASONS
    ]
