"""The likeliest products in order, for a customer who has one in mind."""

import numpy as np

from tools.arrays import NO_PRODUCTS, Numbers, contains, union, without
from tools.attributes.shop_schema import PRICE
from tools.challenge.challenge_search import ChallengeSearch
from tools.challenge.scoring import MAX_TURNS
from tools.parts import Part
from tools.ranking.belief import Belief
from tools.search.limits import Limits
from tools.selection.ordering import in_order
from tools.selection.select import Selection, page_of


def select_guesses(search: ChallengeSearch, belief: Belief) -> Selection:
    """Never empty."""
    selection = _selected(search, belief, _ruled_out(search))
    return selection if len(selection.numbers) else _selected(search, belief, NO_PRODUCTS)


def _ruled_out(search: ChallengeSearch) -> Numbers:
    request, turn = search.request, len(search.request.transcript)
    if search.replay:
        since = turn if search.replay.counts_from is None else search.replay.counts_from
    elif turn == MAX_TURNS:
        # The last chance for the very first guess, in case a change of mind went unnoticed after it.
        since = max(request.last_override, 1)
    else:
        since = request.last_override
    shown = request.shown_since(since) if search.is_on(Part.ELIMINATION) else []
    if search.replay:
        return search.numbers_of(shown)
    liked = np.array([] if request.like is None else [request.like], int)
    return union(search.numbers_of([*shown, *request.rejected]), liked)


def _selected(search: ChallengeSearch, belief: Belief, ruled_out: Numbers) -> Selection:
    if search.replay:
        members, left = search.replay.cards.numbers, without(belief.numbers[belief.order], ruled_out)
        matches = left[contains(members, left)]
        if len(matches):
            return Selection("matches", matches, members, members)
        return Selection("all_shown", left, members, members)
    # Listings state colours and materials too loosely for those to be as sure as prices and refusals.
    sure = [verdict for verdict in search.limits.verdicts if not verdict.wanted or verdict.slot == PRICE]
    limits = Limits(search.catalog.columns, [] if search.route == "recovery" else sure, lenient=True)
    kind = None if search.quotes else search.firm_kind
    pool = kind.members if kind else belief.numbers
    # Where the thing is sold but never within the limits, a guess that keeps them would be something else.
    is_out_of_reach = kind and len(pool) and not limits.fits[pool].any()
    if search.request.sort or is_out_of_reach:
        page = page_of(search, belief, ruled_out, NO_PRODUCTS)
        if len(page.numbers) and page.outcome in ("matches", "none_fit"):
            return page
    ordered = in_order(search, belief, limits, without(belief.numbers, ruled_out))
    unbroken = search.limits.lenient
    is_sold_out = unbroken.fits[ordered] & ~unbroken.in_stock[ordered]
    ordered = ordered[np.lexsort((is_sold_out, ~limits.fits[ordered]))]
    return Selection("matches" if len(pool) else "not_sold", ordered, pool[search.limits.fits[pool]], pool)
