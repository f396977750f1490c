"""Applying limits, stock, sorting, paging and variety to the belief."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from tools.arrays import NO_PRODUCTS, Numbers, contains, union
from tools.ranking.belief import Belief
from tools.search.limits import Limits
from tools.search.search import Search
from tools.selection.ordering import in_order, scores_of, varied
from tools.selection.pool import confirmed, pool_of, with_described_features

Outcome = Literal["matches", "all_shown", "none_fit", "not_sold"]


@dataclass(frozen=True, repr=False)
class Selection:
    outcome: Outcome
    numbers: Numbers
    """Best first. Unless the outcome is `matches`, these are alternatives."""
    total: int
    """How many fit, whether or not they were shown before."""
    pool: Numbers
    """What the shopper is after, limits aside."""
    is_later_page: bool = False


def select(search: Search, belief: Belief, ruled_out: Numbers, seen: Numbers = NO_PRODUCTS) -> Selection:
    """`ruled_out` and `seen` are in ascending order."""
    if search.replay:
        return _exact_matches(search.replay.cards.numbers, belief, ruled_out)
    page = _page(search, belief, ruled_out, seen)
    if search.presentation == "full" or (search.request.sort and page.outcome == "matches"):
        return page
    if page.outcome == "none_fit" and len(page.numbers) and _is_out_of_reach(search, page.pool):
        return page
    outcome: Outcome = "not_sold" if page.outcome == "not_sold" else "matches"
    return Selection(outcome, _best_guesses(search, belief, ruled_out), page.total, page.pool)


def _is_out_of_reach(search: Search, pool: Numbers) -> bool:
    """The thing is sold but never within the limits, so a guess that keeps them would be something else."""
    is_named = bool(search.kind and search.kind.is_firm)
    return is_named and search.route != "recovery" and not _strict_limits(search).fits[pool].any()


def _exact_matches(members: Numbers, belief: Belief, ruled_out: Numbers) -> Selection:
    left = _less(belief.numbers[belief.order], ruled_out)
    matches = left[contains(members, left)]
    if len(matches):
        return Selection("matches", matches, len(members), members)
    return Selection("all_shown", left, len(members), members)


def _page(search: Search, belief: Belief, ruled_out: Numbers, seen: Numbers) -> Selection:
    (pool, near), limits = pool_of(search, belief), search.limits
    if not len(pool):
        return Selection("not_sold", NO_PRODUCTS, 0, pool)
    stated = confirmed(search, pool)
    fitting = pool if len(search.coded) else stated[limits.fits[stated]]
    if search.request.sort:
        fitting = with_described_features(search, fitting)
    is_unpriced = limits.has_budget and np.isnan(limits.price[fitting]).all()
    if not len(fitting) or (is_unpriced and not len(search.coded)):
        return Selection("none_fit", _nearest(search, belief, _less(pool, ruled_out)), 0, pool)

    near = _less(near, _less(pool, stated))
    fitting = union(fitting, near[limits.fits[near]])
    ordered = in_order(search, belief, limits, _less(fitting, ruled_out))
    if not len(ordered):
        others = _less(pool[~contains(fitting, pool) & _strict_limits(search).fits[pool]], ruled_out)
        return Selection("all_shown", _nearest(search, belief, others), len(fitting), pool)
    if search.presentation == "full" and not search.request.sort:
        ordered = varied(search, belief, ordered, seen)
    is_later_page = search.request.is_stalled and len(ordered) < len(fitting)
    return Selection("matches", ordered, len(fitting), pool, is_later_page)


def _nearest(search: Search, belief: Belief, numbers: Numbers) -> Numbers:
    """Alternatives: nothing that was refused, the fewest limits broken, and then the nearest in price."""
    columns, verdicts = search.catalog.columns, search.limits.verdicts
    refusals = Limits(columns, [verdict for verdict in verdicts if not verdict.wanted])
    numbers = numbers[refusals.fits[numbers]]
    broken = sum((~Limits(columns, [verdict]).fits[numbers] for verdict in verdicts), np.zeros(len(numbers)))
    broken += 0.5 * ~contains(confirmed(search, numbers), numbers) if len(numbers) else 0
    price_gap = np.zeros(len(numbers))
    for budget in filter(None, (wish.budget for verdict in verdicts for wish in verdict.wishes)):
        prices = columns.price[numbers]
        price_gap += np.abs(prices - np.clip(prices, budget.low or 0, budget.high or np.inf))
    keys = (-scores_of(belief, numbers), price_gap, broken, np.isnan(price_gap), ~refusals.in_stock[numbers])
    return numbers[np.lexsort(keys)]


def _best_guesses(search: Search, belief: Belief, ruled_out: Numbers) -> Numbers:
    """For a short list the belief decides. Few limits filter, and none once the search has stalled."""
    limits = Limits(search.catalog.columns, []) if search.route == "recovery" else _strict_limits(search)
    ordered = in_order(search, belief, limits, _less(belief.numbers, ruled_out))
    is_sold_out = search.limits.fits[ordered] & ~search.limits.in_stock[ordered]
    return ordered[np.lexsort((is_sold_out, ~limits.fits[ordered]))]


def _strict_limits(search: Search) -> Limits:
    """Prices and refusals. Listings state colours and materials too loosely for those to be as sure."""
    return search.limits.without([v for v in search.limits.verdicts if v.wanted and v.slot != "budget"])


def _less(numbers: Numbers, ruled_out: Numbers) -> Numbers:
    return numbers[~contains(ruled_out, numbers)]
