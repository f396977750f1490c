"""The owner's rules, applied to a page. They order its matches and hide products, and make no match."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from tools.arrays import NO_PRODUCTS, Numbers, contains, union, without
from tools.catalog.fulltext import TITLE
from tools.language.words import singular
from tools.owner.applied import AppliedRule, Unmoved
from tools.owner.owner_file import Effect
from tools.owner.rules import Correction
from tools.ranking.belief import Belief
from tools.search.search import Search
from tools.selection.best_offer import best_offer
from tools.selection.ordering import doubts_about, scores_of
from tools.selection.select import Selection

_BOOST = 2.0
"""In nats: a boosted match counts as seven times as likely, so one that fits far better stays ahead."""
_MOST_NAMESAKES = 3
_MOST_RECORDED = 50


def without_the_hidden(search: Search, belief: Belief) -> Belief:
    """Lest hidden products take the places of the likeliest ideas. A belief is never empty."""
    kept = ~contains(search.hidden, belief.numbers)
    if kept.all() or not kept.any():
        return belief
    terms = {name: values[kept] for name, values in belief.terms.items()}
    return Belief(belief.catalog, belief.numbers[kept], terms)


def corrected(search: Search, belief: Belief, selection: Selection) -> Selection:
    if not search.corrections:
        return selection
    numbers, fitting = (without(each, search.hidden) for each in (selection.numbers, selection.fitting))
    page = _Reordering(search, belief, replace(selection, numbers=numbers, fitting=fitting))
    return replace(
        selection,
        numbers=np.concatenate([page.after, without(numbers, fitting)]) if page.is_free else numbers,
        fitting=fitting,
        rules=tuple(
            applied for each in search.corrections if (applied := page.record(each)).moved or applied.unmoved
        ),
    )


class _Reordering:
    def __init__(self, search: Search, belief: Belief, selection: Selection) -> None:
        self.search, self.belief, self.selection = search, belief, selection
        self.before = selection.numbers[contains(selection.fitting, selection.numbers)]
        self.doubts = doubts_about(search, search.limits, self.before)
        self.is_free = bool(len(self.before)) and not (search.request.sort or search.request.again)

    def _named(self, effect: Effect) -> Numbers:
        named = (each.products for each in self.search.corrections if each.effect == effect)
        return np.concatenate([NO_PRODUCTS, *named])

    @cached_property
    def after(self) -> Numbers:
        """The matches: those asked for by name, the pinned, the rest, the buried. Sold out stays last."""
        before, pinned = self.before, self._named("pin")
        if not self.is_free:
            return before
        tiers = np.select(
            [np.isin(before, each) for each in (self.asked_for, pinned, self._named("bury"))], [0, 1, 3], 2
        )
        listed = (
            n
            for each in self.search.corrections
            if each.effect == "pin" and each.is_by_id
            for n in each.products
        )
        places = {number: place for place, number in enumerate(dict.fromkeys(listed))}
        pin_order = [
            places.get(n, len(places)) if tier == 1 else 0 for n, tier in zip(before, tiers, strict=True)
        ]
        # The page's order has more in it than the scores, so they are made to follow it.
        scores = np.minimum.accumulate(scores_of(self.belief, before))
        scores += _BOOST * (np.isin(before, self._named("boost")) & (tiers == 2))
        return before[np.lexsort((-scores, np.array(pin_order), tiers, self.doubts))]

    @cached_property
    def asked_for(self) -> Numbers:
        """The leading matches whose titles have a word of the shopper's that hardly any other match has."""
        search, named = self.search, NO_PRODUCTS
        heads = set(map(singular, search.kind.names if search.kind else ()))
        for term in search.unjudged_terms:
            holding = search.catalog.fulltext.holding_any(term.names, TITLE)
            holders = self.before[contains(holding, self.before)]
            is_rare = len(holders) <= min(_MOST_NAMESAKES, len(self.before) - 1)
            if is_rare and singular(term.text) not in heads:
                named = union(named, holders)
        return self.before[np.logical_and.accumulate(contains(named, self.before))]

    def record(self, correction: Correction) -> AppliedRule:
        if correction.effect == "hide":
            search = self.search
            considered = union(
                search.firm_kind.near if search.firm_kind else self.belief.numbers, search.coded
            )
            hid = correction.products[contains(considered, correction.products)]
            return AppliedRule(correction.number, "hide", tuple(map(self._id, hid[:_MOST_RECORDED])))
        reasons = {
            number: self._hindrance(number, correction.effect) for number in self._at_stake(correction)
        }
        return AppliedRule(
            correction.number,
            correction.effect,
            moved=tuple(self._id(number) for number, reason in reasons.items() if not reason),
            unmoved=tuple(Unmoved(self._id(number), reason) for number, reason in reasons.items() if reason),
        )

    def _at_stake(self, correction: Correction) -> Iterator[int]:
        """A rule for a whole brand, or for every search, is not expected to move all that it names."""
        named = correction.products
        others = named[~np.isin(named, self.after)]
        if not (correction.is_by_id and correction.when):
            others = others[contains(self.selection.pool, others) & (correction.effect == "pin")]
        return map(int, np.concatenate([self.after[np.isin(self.after, named)], others])[:_MOST_RECORDED])

    def _hindrance(self, number: int, effect: Effect) -> str | None:
        """Why the effect left the product where it was, if it did."""
        if number not in self.before:
            return self._why_not_a_match(number)
        if not self.is_free:
            return "stays in the order that the shopper asked for"
        if effect != "pin" and number in self._named("pin"):
            return "is pinned"
        if effect == "bury" and number in self.asked_for:
            return "was asked for by name"
        if effect == "boost" and number in self._named("bury"):
            return "is buried"
        was, now = (int(np.flatnonzero(order == number)[0]) for order in (self.before, self.after))
        if effect != "bury" and self.doubts[was] > self.doubts.min():
            return "fits by inference only" if self.search.limits.in_stock[number] else "is sold out"
        has_moved = now > was if effect == "bury" else now < was
        return (
            None
            if has_moved
            else f"is already at place {was + 1}"
            if now == was
            else "gave way to another rule"
        )

    def _why_not_a_match(self, number: int) -> str:
        search, kind = self.search, self.search.firm_kind
        if number in search.hidden:
            return "is hidden"
        if kind and number not in kind.members:
            return f"is not the kind asked for, “{kind.name}”"
        offer = best_offer(search, number)
        for verb, verdicts in (("breaks", offer.broken), ("does not state", offer.unstated)):
            if verdicts:
                wishes = (f"“{'no ' * (not w.wanted)}{w.value}”" for v in verdicts for w in v.wishes)
                return f"{verb} {', '.join(wishes)}"
        if self._id(number) in search.request.rejected:
            return "was turned down"
        if number in self.selection.fitting:
            return "was on an earlier page"
        return "is not among the matches" if offer.variant.available else "is sold out"

    def _id(self, number: int) -> str:
        return self.search.catalog.at(int(number)).id
