"""The sentences above a list: what was found, what was kept or dropped, and what was not checked."""

from collections.abc import Collection, Iterator

import numpy as np

from graph.answers.passage_ranker import nearest_passage
from graph.dialogue import Dialogue
from graph.phrasing import counted, listed, quoted, wish_label
from graph.presenting import Page
from graph.shortfalls import none_fit, not_sold
from tools.attributes.shop_schema import AGE
from tools.language.money import format_money
from tools.search.limits import by_product
from tools.wishes import is_an_age

_SORTED = {
    "price_low": "cheapest first",
    "price_high": "most expensive first",
    "rating": "best rated first",
    "popularity": "most popular first",
    "least": "lowest {} first",
    "most": "greatest {} first",
}
_BRIEF = 9
"""Words."""
_SOLD_OUT = "What fits is sold out at the moment."


def guesses_message(page: Page) -> str:
    if not any(product.available for product in page.products):
        return _SOLD_OUT
    return "This is my best guess." if len(page.products) == 1 else "These are my best guesses."


def page_message(page: Page, before: Dialogue, outcome: str = "", judged: Collection[str] = ()) -> str:
    """A model that read the listings may have changed the `outcome`, and `judged` wishes that code cannot."""
    found = [outcome] if outcome else _outcome(page)
    return " ".join(
        [*_inferences([page]), *found, *_kept_and_dropped(page, before), *_cautions(page, judged)]
    )


def groups_message(pages: list[Page]) -> str:
    lines = [f"{' or '.join(page.state.kinds).capitalize()}: {' '.join(_outcome(page))}" for page in pages]
    cautions = dict.fromkeys(caution for page in pages for caution in _cautions(page))
    return "\n".join([*_inferences(pages), *lines, *cautions])


def _inferences(pages: list[Page]) -> Iterator[str]:
    turn = len(pages[0].search.request.transcript)
    wishes = (wish for page in pages for wish in page.state.wishes if wish.turn == turn)
    if inferred := dict.fromkeys(wish_label(wish) for wish in wishes if wish.origin == "inferred"):
        yield f"I took that to mean {quoted(list(inferred))}."


def _outcome(page: Page) -> list[str]:
    match page.selection.outcome:
        case "not_sold":
            return [not_sold(page.search, has_alternatives=bool(page.products))]
        case "none_fit":
            return [
                none_fit(page.search, page.selection.pool, page.selection.numbers[: len(page.products)]),
                *["These come closest."] * bool(page.products),
            ]
        case "all_shown":
            rest = "These come close." if page.products else "Change or drop a wish to see others."
            return ["That's everything that fits.", rest]
    return list(_found(page))


def _found(page: Page) -> Iterator[str]:
    matches = [product for product in page.products if product.meets_all]
    sold_out = sum(not product.available for product in matches)
    if matches and sold_out == len(matches):
        yield _SOLD_OUT
    else:
        yield _matches(page)
        yield from _the_leader(page)
        if sold_out:
            yield f"{sold_out} of these {'is' if sold_out == 1 else 'are'} sold out."
    if others := len(page.products) - len(matches):
        them, come = "it" if len(matches) == 1 else "them", "comes" if others == 1 else "come"
        lead = "It ends with" if page.search.request.again else f"After {them} {come}"
        yield f"{lead} {counted(others, 'close alternative')}."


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
        return f"These listings don't state a {request.sort_by}, so I can't sort by it."
    order = f", {_SORTED[request.sort].format(request.sort_by)}" if request.sort else ""
    if selection.is_later_page:
        return f"Here are some more{order}."
    if search.voice in ("meaning", "words") and not search.firm_kind and not len(search.coded):
        if not search.is_heard:
            return "No listing has those words, so here is some of the range."
        if search.unjudged_terms or not (search.limits.verdicts or order):
            return f"Here are a few ideas{order}."
    return f"I found {counted(selection.total, 'match', 'matches')}{order}."


def _the_leader(page: Page) -> Iterator[str]:
    """Whoever asks for the cheapest or the best rated wants to be told the figure."""
    if not page.products or page.selection.is_later_page:
        return
    first, sort = page.products[0], page.search.request.sort
    if sort in ("price_low", "price_high") and first.price is not None:
        yield f"The first costs {format_money(first.price, first.currency)}."
    elif sort == "rating" and first.rating is not None:
        yield f"The first has {first.rating:g} stars."


def _kept_and_dropped(page: Page, before: Dialogue) -> Iterator[str]:
    if page.state.search_start != before.turn:
        return
    standing = {(wish.slot, wish.value) for wish in page.state.wishes}
    restated = {wish.slot for wish in page.state.wishes if wish.turn > before.turn} - {"feature"}
    earlier = [wish for wish in before.wishes if wish.slot != "category" and wish.firm]
    kept = [wish for wish in earlier if (wish.slot, wish.value) in standing]
    dropped = [wish for wish in earlier if wish not in kept and wish.slot not in restated]
    for verb, wishes in (("kept", kept), ("dropped", dropped)):
        if wishes:
            yield f"I {verb} {quoted([wish_label(wish) for wish in wishes])}."


def _cautions(page: Page, judged: Collection[str] = ()) -> Iterator[str]:
    wishes, turn = page.search.wishes, len(page.search.request.transcript)
    absent = [wish for wish in wishes if not wish.wanted and wish.firm]
    if page.selection.outcome == "matches":
        soft = (
            wish for wish in wishes if wish.turn == turn and wish.wanted and not (wish.firm or wish.hedged)
        )
        asked = (wish for wish in soft if wish.origin != "inferred" and wish.value not in judged)
        if unchecked := [wish.value for wish in asked if wish.slot in ("feature", "style")]:
            yield f"I can't check {quoted(unchecked)} from the listings, so that only affects the order."
        yield from _not_ruled_out(page, turn)
        met = {label for product in page.products for label in product.why}
        hoped = (wish for wish in wishes if wish.hedged and wish.wanted and not wish.firm)
        hoped = (w for w in hoped if (w.turn == turn if w.origin == "inferred" else w.slot == "feature"))
        if unmet := [
            wish.value for wish in hoped if wish_label(wish) not in met and wish.value not in judged
        ]:
            yield f"None of these is listed as {quoted(unmet)}."
        yield from _how_it_was_judged(page, turn)
        if any(is_an_age(wish) and wish.turn == turn for wish in wishes):
            yield from _about_the_ages(page)
        if refused := _ruled_out(page, turn):
            yield f"I ruled out {quoted(refused)}."
        if declared := listed([wish.value for wish in absent if wish.free_from]):
            yield f"These are declared free of {declared}, or list their ingredients without it."
    if page.products and any(wish.personal and (wish.free_from or wish.origin == "said") for wish in absent):
        yield "For an allergy, please check the label too."


def _not_ruled_out(page: Page, turn: int) -> Iterator[str]:
    """In a longer message, a refusal that only ranks is too often a part of the story."""
    is_brief = len(page.search.request.transcript[-1].message.split()) <= _BRIEF
    soft = (wish for wish in page.search.wishes if wish.turn == turn and not (wish.wanted or wish.firm))
    if is_brief and (values := [wish.value for wish in soft if wish.origin != "inferred"]):
        yield f"I couldn't rule out {quoted(values)}, so that only affects the order."


def _how_it_was_judged(page: Page, turn: int) -> Iterator[str]:
    """A requirement is judged by likeness, which can err, so the shopper is shown what it rested on."""
    search = page.search
    for wish in search.wishes:
        if wish.described and wish.turn == turn and wish_label(wish) in page.products[0].why:
            first = search.catalog.at(int(page.selection.numbers[0]))
            passage = quoted([nearest_passage(wish.value, first, search.meaning)])
            yield f"For {quoted([wish.value])} I went by the listings' own words. The first says {passage}."


def _about_the_ages(page: Page) -> Iterator[str]:
    are_silent = [AGE.capitalize() not in each.attributes for each in page.products if each.meets_all]
    if all(are_silent):
        yield "None of these gives an age, so I couldn't check that."
    elif silent := sum(are_silent):
        yield f"{silent} of these {'gives' if silent == 1 else 'give'} no age, so I couldn't check that."


def _ruled_out(page: Page, turn: int) -> list[str]:
    """The refusals of this turn that kept something off the page."""
    search, refused = page.search, []
    for verdict in search.limits.verdicts:
        wish = verdict.wishes[0]
        is_new = not wish.wanted and wish.turn == turn and not wish.free_from
        if is_new and by_product(search.catalog.columns, verdict.broken)[page.selection.pool].any():
            refused.append(wish.value)
    return refused
