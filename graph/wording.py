"""The sentence above a list of products. It states only what the catalog says."""

import numpy as np

from graph.answers.wording import listed
from graph.labels import wish_label
from graph.reply import ShownProduct
from tools.language.money import format_money
from tools.search.search import Search
from tools.search.verdicts import Verdict
from tools.selection.pool import confirmed
from tools.selection.select import Selection
from tools.wishes import SortOrder

_SORTED: dict[SortOrder | None, str] = {
    None: "",
    "price_low": ", cheapest first",
    "price_high": ", most expensive first",
    "rating": ", best rated first",
    "popularity": ", most popular first",
}


def results_message(search: Search, selection: Selection, products: list[ShownProduct]) -> str:
    match selection.outcome:
        case "not_sold":
            return _not_sold(search)
        case "none_fit":
            return _none_fit(search, selection) + (" These come closest." if products else "")
        case "all_shown":
            ending = "These come close." if products else "Change or drop a wish to see others."
            return f"That's everything that fits. {ending}"
    return _matches(search, selection, products)


def _matches(search: Search, selection: Selection, products: list[ShownProduct]) -> str:
    if not any(product.available for product in products):
        return "What fits is sold out at the moment."
    if search.presentation == "planned":
        return "This is my best guess." if len(products) == 1 else "These are my best guesses."
    if _lacks_ratings(search):
        return "This shop lists no ratings, so these are the closest matches."
    order = _SORTED[search.request.sort]
    if search.request.like is not None:
        return f"These are most like {search.catalog.at(search.request.like).title}."
    if selection.is_later_page:
        return f"Here are some more{order}."
    if not search.replay and not search.is_heard:
        return "No listing has those words, so here is some of the range."
    if search.route == "browsing" and not order:
        return "Here are a few ideas."
    return f"I found {selection.total:,} {'match' if selection.total == 1 else 'matches'}{order}."


def _lacks_ratings(search: Search) -> bool:
    return search.request.sort in ("rating", "popularity") and bool(
        np.isnan(search.catalog.columns.rating).all()
    )


def _not_sold(search: Search) -> str:
    assert search.kind
    on_sale = listed(search.catalog.departments_on_sale())
    return f"I couldn't find “{search.kind.name}” here." + (f" This shop sells {on_sale}." if on_sale else "")


def _none_fit(search: Search, selection: Selection) -> str:
    limits = search.limits
    asked = listed([_limit_label(search, verdict) for verdict in limits.verdicts])
    message = f"Nothing{f' for “{search.kind.name}”' if search.kind else ''} fits: {asked}."
    if not limits.has_budget:
        return message
    others = limits.without([verdict for verdict in limits.verdicts if verdict.slot == "budget"])
    stated = confirmed(search, selection.pool)
    pool = stated[~np.isnan(others.price[stated])]
    prices = others.price[pool[others.in_stock[pool]] if others.in_stock[pool].any() else pool]
    if not len(prices):
        return message + (" No prices are listed for these." if others.fits[stated].any() else "")
    lowest, highest = (format_money(price, search.catalog.currency) for price in (prices.min(), prices.max()))
    wants_dearer = any(wish.budget and (wish.budget.low or 0) > prices.max() for wish in search.wishes)
    return message + (
        f" The highest price is {highest}." if wants_dearer else f" The lowest price is {lowest}."
    )


def _limit_label(search: Search, verdict: Verdict) -> str:
    values = " or ".join(wish_label(wish, search.catalog.currency, with_slot=True) for wish in verdict.wishes)
    return values if verdict.wanted else f"not {values}"
