"""A page: the matches, and then close alternatives."""

from dataclasses import dataclass
from functools import reduce
from typing import Literal

import numpy as np

from tools import thresholds
from tools.arrays import NO_PRODUCTS, Numbers, Scores, contains, union, without
from tools.attributes.shop_schema import ON_SALE, PRICE
from tools.catalog.fulltext import HEADLINE
from tools.owner.applied import AppliedRule
from tools.parts import Part
from tools.ranking.belief import Belief
from tools.search.limits import Limits
from tools.search.search import Search
from tools.selection.ordering import in_order, once_each, relevance_of, scores_of, varied

Outcome = Literal["matches", "all_shown", "none_fit", "not_sold"]

# Programs rely on no product of a page with matches breaking one of these.
_NEVER_BROKEN = (PRICE, "size", "color", "material", "gender")
_FEWEST_IDEAS = 12
_NEAREST_FIRST = 3
_LIKELIEST = 10
_TELLING_WORDS = 2


@dataclass(frozen=True, repr=False)
class Selection:
    outcome: Outcome
    numbers: Numbers
    """Best first."""
    fitting: Numbers
    """Every match, whether or not it was shown before, in ascending order."""
    pool: Numbers
    """What the shopper is after, limits aside."""
    is_later_page: bool = False
    rules: tuple[AppliedRule, ...] = ()
    """What the owner's rules did to this page."""

    @property
    def total(self) -> int:
        return len(self.fitting)


def select_page(search: Search, belief: Belief) -> Selection:
    request = search.request
    refused = union(
        search.numbers_of(request.rejected), np.array([] if request.like is None else [request.like], int)
    )
    since = max(request.last_override, request.page_start)
    passed_over = search.numbers_of(request.shown_since(since) if search.is_on(Part.ELIMINATION) else ())
    page = page_of(search, belief, refused, passed_over)
    if request.again and len(page.numbers):
        return _shown_again(search, page)
    if page.outcome != "matches" and len(passed_over) and not request.wants_more:
        # There is no page left to turn to, and "don't care" is no reason to empty the list.
        return page_of(search, belief, refused, NO_PRODUCTS)
    return page


def page_of(search: Search, belief: Belief, refused: Numbers, passed_over: Numbers) -> Selection:
    """The last two are in ascending order."""
    pool, limits = without(_pool(search, belief), search.hidden), search.limits
    ruled_out = union(refused, passed_over, search.hidden)
    if not len(pool):
        return Selection("not_sold", _alternatives(search, belief, ruled_out), NO_PRODUCTS, pool)
    fitting = pool if len(search.coded) else pool[limits.fits[pool]]
    if not len(fitting):
        nearest = _nearest(search, belief, without(pool, ruled_out))
        others = _alternatives(search, belief, ruled_out)
        # Where a wish is broken, the thing itself leads. Where it is only not stated, or is one of many in
        # a description, the likeliest does.
        is_open = limits.lenient.fits[pool].any() or (search.fullness > 0 and not limits.has_budget)
        leading = 0 if is_open else _NEAREST_FIRST
        rest = union(nearest[leading:], others)
        numbers = np.concatenate(
            [nearest[:leading], rest[np.argsort(-scores_of(belief, rest), kind="stable")]]
        )
        return Selection("none_fit", once_each(search, numbers), NO_PRODUCTS, pool)
    ordered = once_each(
        search, in_order(search, belief, limits, _preferred(search, without(fitting, refused)))
    )
    fitting, unseen = union(ordered), without(ordered, passed_over)
    others = (
        _alternatives(search, belief, union(ruled_out, fitting), pool)
        if not len(search.coded)
        else NO_PRODUCTS
    )
    if not len(unseen):
        return Selection("all_shown", others, fitting, pool)
    if not search.request.sort:
        unseen = varied(search, belief, unseen)
    numbers = once_each(search, np.concatenate([unseen, others]), passed_over)
    return Selection("matches", numbers, fitting, pool, is_later_page=len(unseen) < len(ordered))


def _preferred(search: Search, fitting: Numbers) -> Numbers:
    """Those that meet the wishes made with "if possible" too, as far as that is possible."""
    verdicts = list(search.limits.verdicts)
    for verdict in search.verdicts:
        if not verdict.is_firm and verdict.wishes[0].hedged and not len(search.coded):
            meets = Limits(search.catalog.columns, [*verdicts, verdict]).in_stock[fitting]
            if meets.any():
                fitting, verdicts = fitting[meets], [*verdicts, verdict]
    return fitting


def _shown_again(search: Search, page: Selection) -> Selection:
    """The list as it was, less what has since been refused or has left the catalog."""
    numbers = np.array([n for n in map(search.catalog.number_of, search.request.again) if n is not None], int)
    kept = numbers[search.unrefused[numbers] | contains(page.fitting, numbers)]
    return Selection(page.outcome, kept, page.fitting, page.pool) if len(kept) else page


def _pool(search: Search, belief: Belief) -> Numbers:
    """Where a product is named, no limit and no sort plays a part, so that none can swap it for another."""
    if len(search.coded):
        return search.coded
    if search.firm_kind:
        return search.firm_kind.members
    if not search.unjudged_terms or not search.is_heard:
        return np.arange(search.catalog.size)
    relevance = relevance_of(belief)
    ideas = _with_their_equals(search, _plausible(search, belief.numbers, relevance))
    fits = search.limits.fits[belief.numbers]
    # Whoever asks what is on sale wants to see it, whatever else they say.
    wants_the_sale = any(verdict.slot == ON_SALE for verdict in search.limits.verdicts)
    if search.kind or (search.limits.fits[ideas].any() and not wants_the_sale) or not fits.any():
        return union(ideas, _suggested_by_the_owner(search))
    return union(_plausible(search, belief.numbers[fits], relevance[fits]), _suggested_by_the_owner(search))


def _suggested_by_the_owner(search: Search) -> Numbers:
    """With no kind named, what is pinned for these very words is an idea too, if it is within the limits."""
    pinned = union(*(each.products for each in search.corrections if each.effect == "pin" and each.when))
    return pinned[search.limits.in_stock[pinned]]


def _with_their_equals(search: Search, ideas: Numbers) -> Numbers:
    """Retrieval stops at a depth. Where the ideas are named by the shopper's words, so may many more be."""
    holding = (search.catalog.fulltext.holding_any(term.names, HEADLINE) for term in search.unjudged_terms)
    named: Numbers = reduce(np.intersect1d, [each for each in holding if len(each)] or [NO_PRODUCTS])
    return union(ideas, named) if contains(named, ideas).mean() > 0.5 else ideas


def _plausible(search: Search, numbers: Numbers, relevance: Scores) -> Numbers:
    ranked = np.sort(relevance)[::-1]
    fewest = min(_FEWEST_IDEAS, 3 + search.catalog.size // 20)
    within = min(thresholds.PLAUSIBLE_WITHIN, ranked[0] - np.median(ranked))
    is_telling = (relevance > ranked[-1]) | (ranked[0] == ranked[-1])
    plausible: Numbers = numbers[(relevance >= min(ranked[0] - within, ranked[:fewest][-1])) & is_telling]
    return plausible


def _alternatives(search: Search, belief: Belief, ruled_out: Numbers, pool: Numbers = NO_PRODUCTS) -> Numbers:
    """The kind itself where it falls short in a lesser way, and its near relations."""
    kind, limits = search.firm_kind, search.limits
    if kind is None:
        close = pool
    else:
        sharing = search.catalog.fulltext.holding_any(tuple(kind.name.split()), HEADLINE)
        # The name may have been misread, and then the rest of the message still finds the product.
        in_name = (
            search.catalog.fulltext.holding_any(term.names, HEADLINE) for term in search.unjudged_terms
        )
        is_described = sum(contains(holders, belief.numbers) for holders in in_name) >= _TELLING_WORDS
        alike = NO_PRODUCTS if len(pool) else _alike_in_meaning(search, kind.name, belief.numbers)
        close = union(
            pool,
            alike,
            _as_described(search, belief),
            kind.near,
            belief.numbers[contains(sharing, belief.numbers) | is_described],
        )
    kept = [
        v
        for v in limits.verdicts
        if not v.wanted or (v.slot in _NEVER_BROKEN and (len(pool) or v.slot == "gender"))
    ]
    allowed = Limits(search.catalog.columns, kept, lenient=True).fits & search.unrefused
    numbers = without(close[allowed[close]], ruled_out)
    numbers = numbers[contains(belief.numbers, numbers) | contains(pool, numbers)]
    return once_each(
        search, numbers[np.lexsort((-scores_of(belief, numbers), ~limits.refusals.in_stock[numbers]))]
    )


def _as_described(search: Search, belief: Belief) -> Numbers:
    """The likeliest of all, if their listings are near in meaning to all that was said."""
    if not search.meaning or search.voice != "meaning":
        return NO_PRODUCTS
    vectors, likeliest = search.meaning.vectors, belief.numbers[belief.order[:_LIKELIEST]]
    cosines = vectors.similarity(vectors.listing[likeliest], search.said_vectors[:1])[:, 0]
    near: Numbers = likeliest[cosines >= thresholds.LIKE_THE_KIND]
    return near


def _alike_in_meaning(search: Search, name: str, numbers: Numbers) -> Numbers:
    if not search.meaning:
        return NO_PRODUCTS
    vectors, said = search.meaning.vectors, search.meaning.encoder.vector(name)
    alike: Numbers = numbers[
        vectors.similarity(vectors.title[numbers], said[None])[:, 0] >= thresholds.LIKE_THE_KIND
    ]
    return alike


def _nearest(search: Search, belief: Belief, numbers: Numbers) -> Numbers:
    """Nothing that was refused; then the fewest limits broken, and the nearest in price."""
    columns, limits = search.catalog.columns, search.limits
    numbers = numbers[search.unrefused[numbers]]
    shortfall = np.minimum.reduceat(limits.shortfall, columns.first_offer)[numbers]
    price_gap = np.zeros(len(numbers))
    for budget in filter(None, (wish.budget for verdict in limits.verdicts for wish in verdict.wishes)):
        prices = columns.price[numbers]
        price_gap += np.abs(prices - np.clip(prices, budget.low or 0, budget.high or np.inf))
    keys = (
        -scores_of(belief, numbers),
        price_gap,
        shortfall,
        np.isnan(price_gap),
        ~limits.refusals.in_stock[numbers],
    )
    return once_each(search, numbers[np.lexsort(keys)])
