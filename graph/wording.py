"""The sentences above a list of products: what was found, what was kept or dropped, and what was not checked."""

from collections.abc import Iterator

import numpy as np

from graph.dialogue import Dialogue
from graph.labels import wish_label
from graph.phrasing import counted, listed, quoted
from graph.presenting import Page
from graph.shortfalls import none_fit, not_sold

_SORTED = {
    "price_low": "cheapest first",
    "price_high": "most expensive first",
    "rating": "best rated first",
    "popularity": "most popular first",
    "least": "lowest {} first",
    "most": "greatest {} first",
}


def guesses_message(page: Page) -> str:
    if not any(product.available for product in page.products):
        return "What fits is sold out at the moment."
    return "This is my best guess." if len(page.products) == 1 else "These are my best guesses."


def page_message(page: Page, before: Dialogue) -> str:
    return " ".join([_outcome(page), *_kept_and_dropped(page, before), *_cautions(page)])


def groups_message(pages: list[Page]) -> str:
    lines = [f"{' or '.join(page.state.kinds).capitalize()}: {_outcome(page)}" for page in pages]
    return "\n".join([*lines, *dict.fromkeys(caution for page in pages for caution in _cautions(page))])


def _outcome(page: Page) -> str:
    match page.selection.outcome:
        case "not_sold":
            return not_sold(page.search, has_alternatives=bool(page.products))
        case "none_fit":
            return none_fit(page.search, page.selection.pool) + (
                " These come closest." if page.products else ""
            )
        case "all_shown":
            return f"That's everything that fits. {'These come close.' if page.products else 'Change or drop a wish to see others.'}"
    matches = [product for product in page.products if product.meets_all]
    others = len(page.products) - len(matches)
    sold_out = sum(not product.available for product in matches)
    if matches and sold_out == len(matches):
        found = "What fits is sold out at the moment."
    else:
        found = _matches(page) + (
            f" {sold_out} of these {'is' if sold_out == 1 else 'are'} sold out." if sold_out else ""
        )
    return found + (
        f" After {'it' if len(matches) == 1 else 'them'} {'comes' if others == 1 else 'come'} {counted(others, 'close alternative')}."
        if others
        else ""
    )


def _matches(page: Page) -> str:
    search, selection = page.search, page.selection
    request = search.request
    if request.again:
        return "Here is that list again."
    if request.like is not None:
        return f"These are most like {search.catalog.at(request.like).title}."
    if request.sort in ("rating", "popularity") and np.isnan(search.catalog.columns.rating).all():
        return "This shop lists no ratings, so these are the closest matches."
    if request.sort_by and not search.sort_amount:
        return f"These listings don't state a {request.sort_by}, so I can't sort by it. These are the closest matches."
    order = f", {_SORTED[request.sort].format(request.sort_by)}" if request.sort else ""
    if selection.is_later_page:
        return f"Here are some more{order}."
    if search.voice in ("meaning", "words") and not search.firm_kind and not len(search.coded):
        if not search.is_heard:
            return "No listing has those words, so here is some of the range."
        if search.unjudged_terms or not (search.limits.verdicts or order):
            return f"Here are a few ideas{order}."
    return f"I found {counted(selection.total, 'match', 'matches')}{order}."


def _kept_and_dropped(page: Page, before: Dialogue) -> Iterator[str]:
    is_a_switch = page.state.search_start == before.turn and before.wishes
    if is_a_switch:
        standing = {(wish.slot, wish.value) for wish in page.state.wishes}
        earlier = [wish for wish in before.wishes if wish.slot != "category" and wish.firm]
        restated = {
            wish.slot for wish in page.state.wishes if wish.turn > before.turn and wish.slot != "feature"
        }
        kept = [wish_label(wish) for wish in earlier if (wish.slot, wish.value) in standing]
        dropped = [
            wish_label(w) for w in earlier if (w.slot, w.value) not in standing and w.slot not in restated
        ]
        yield from (
            f"I {verb} {quoted(labels)}." for verb, labels in (("kept", kept), ("dropped", dropped)) if labels
        )


def _cautions(page: Page) -> Iterator[str]:
    search, turn = page.search, len(page.search.request.transcript)
    unchecked = [
        w.value
        for w in search.wishes
        if w.turn == turn and not w.firm and w.slot in ("feature", "style") and w.wanted
    ]
    if unchecked and page.selection.outcome == "matches":
        yield f"I can't check {quoted(unchecked)} from the listings, so that only affects the order."
    absent = [
        wish for wish in search.wishes if not wish.wanted and wish.firm and (wish.free_from or wish.personal)
    ]
    if declared := [wish.value for wish in absent if wish.free_from and page.selection.outcome == "matches"]:
        yield f"I left out all that is not declared free of {listed(declared)}, or listed with ingredients that lack it."
    if page.products and any(wish.personal for wish in absent):
        yield "For an allergy, please check the label too."
