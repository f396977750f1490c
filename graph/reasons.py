"""Why a product is shown. A reason is always something that its listing says."""

import numpy as np

from graph.labels import wish_label
from tools.arrays import contains
from tools.catalog.fulltext import OWN_TEXT
from tools.catalog.product import Product
from tools.search.search import Search
from tools.selection.offers import Offer

_MOST_SHARED = 3
_LONGEST_QUOTE = 60
_DENIALS = (" no ", " not ", " non-", " without ", "n't ")


def reasons_for(search: Search, number: int, offer: Offer) -> list[str]:
    product = search.catalog.at(number)
    if number in search.coded:
        reasons = ["has that code"]
    elif search.request.like is not None:
        reasons = ["like the one you picked"]
    elif search.replay or search.quoting.is_sure:
        reasons = _quoted(search, product)[:_MOST_SHARED]
    else:
        reasons = _shared_words(search, number, product)[:_MOST_SHARED]
    reasons += [wish_label(wish, search.catalog.currency, with_slot=True) for wish in offer.met]
    reasons = list(dict.fromkeys(reasons)) or [_when_nothing_is_shared(search, number)]
    if offer.price is None and any(wish.budget for wish in search.wishes):
        reasons.append("price not listed")
    return reasons if offer.variant.available else [*reasons, "sold out"]


def _quoted(search: Search, product: Product) -> list[str]:
    said = " ".join(said.message for said in search.request.transcript).lower()
    details = (f"{name}: {value}" for name, value in product.details.items())
    values = (
        value[:_LONGEST_QUOTE].rstrip(" .")
        for value in (*product.categories[-1:], *product.bullets, *details)
    )
    return [value for value in values if value and value.lower() in said]


def _shared_words(search: Search, number: int, product: Product) -> list[str]:
    """Rarest first."""
    holding, this = search.catalog.fulltext.holding_any, np.array([number])
    terms = [term for term in search.terms if not search.is_judged(term.text) and not term.text.isdigit()]
    terms = [term for term in terms if contains(holding(term.names, OWN_TEXT), this)[0]]
    terms.sort(key=lambda term: len(holding(term.names)))
    listing = " ".join(["", product.title, *product.bullets, product.description]).lower()
    shared = [term.text for term in terms if not _is_denied(term.text, listing)]
    return [text for text in shared if not any(text in longer.split() for longer in shared if longer != text)]


def _is_denied(text: str, listing: str) -> bool:
    """The word "waterproof" is also in "not waterproof"."""
    return any(f"{denial}{text}" in listing for denial in _DENIALS) or f"{text}-free" in listing


def _when_nothing_is_shared(search: Search, number: int) -> str:
    if search.kind and number in search.kind.members:
        return search.kind.name
    if search.request.sort in ("price_low", "price_high"):
        return "by price"
    if search.request.sort and search.catalog.at(number).rating is not None:
        return "by its ratings"
    if search.replay or (search.statements and search.is_heard):
        return "close to what you described"
    return "popular" if search.catalog.prior[number] > 0 else "from the range"
