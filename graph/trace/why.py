"""Why any one product is, or is not, on a page."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from graph.state import TurnState
from graph.trace.funnel import Stage, funnel_of, wish_masks, wish_name
from graph.trace.wish_sources import sources_of
from tools import thresholds
from tools.arrays import Mask, Numbers, Scores
from tools.search.search import Search
from tools.wishes import Wish

_TERMS_NAMED = 4


class Why(NamedTuple):
    conclusion: str
    checks: tuple[tuple[str, str], ...]
    """Each test that the product was put to, and how it fared."""


class _Judged(NamedTuple):
    name: str
    met: Mask
    broken: Mask
    sources: dict[int, str]


@dataclass(frozen=True, repr=False)
class Explainer:
    """For one search of a turn. Nothing is worked out until a product is asked about."""

    state: TurnState
    """As `plan` left it."""
    final: TurnState

    @property
    def search(self) -> Search:
        return self.state["search"]

    @property
    def thing(self) -> str:
        return " or ".join(self.state["dialogue"].kinds)

    def why(self, number: int) -> Why:
        return Why(self._conclusion(number), tuple(self._checks(number)))

    def _conclusion(self, number: int) -> str:
        fault = next((self._fault(stage, number) for stage in self._funnel if stage.removed[number]), None)
        role = f"an alternative. It is no match because {fault}" if fault else "a match"
        place, length = self._in_line.get(number), self.state["plan"].length
        if number in self._shown and place is not None:
            return f"On the page as #{self._shown[number]}: {self._overruled(number, fault) or role}."
        if place is not None and place <= length:
            return f"Taken off the page by read_listings. Until then it was {role}."
        if place is not None:
            return f"Below the page, which holds {length}: it is #{place} in line, as {role}."
        fault = fault or self._why_a_match_is_withheld(number)
        if number not in self._ranks:
            return f"Never a candidate, and {fault}."
        return f"Left out by select: {fault}."

    def _overruled(self, number: int, fault: str | None) -> str | None:
        """What the product is now, if the model's reading of its listing changed that."""
        if "listings" not in self.final:
            return None
        card = self.final["reply"].products[self._shown[number] - 1]
        if fault and card.meets_all:
            return f"a match, by the judgment of read_listings. To select it was none, because {fault}"
        if not fault and not card.meets_all and self.search.limits.fits[number]:
            unmet = ", ".join(card.lacks + card.not_stated)
            return f"an alternative. It was a match until read_listings judged it on “{unmet}”"
        return None

    def _fault(self, stage: Stage, number: int) -> str:
        if stage.filter.verdict is None:
            return stage.filter.fault
        name, met, broken, _ = self._judged[stage.filter.verdict.wishes]
        if not met[number]:
            return f"it breaks {name}" if broken[number] else f"its listing does not state {name}"
        can_be_bought = "" if stage.filter.verdict.is_firm else " in stock"
        return f"no one variant{can_be_bought} meets {name} and the wishes before it"

    def _why_a_match_is_withheld(self, number: int) -> str:
        if self.search.request.again:
            return "the shopper went back to a list that did not have it"
        if number in self._seen:
            return f"it was shown on turn {self._seen[number]}, and the page has been turned"
        if number not in self._ranks:
            return "only candidates were put in line"
        return "it is a match, but was rejected or is identical to one that was shown"

    def _checks(self, number: int) -> Iterator[tuple[str, str]]:
        search = self.search
        yield "retrieve", "a candidate" if number in self._ranks else "no route found it, so it has no score"
        if self._kind_chances is not None and search.kind:
            noun = search.catalog.kind_at(number)
            called = f"; its own noun is “{noun}”" if noun else ""
            yield f"the kind “{search.kind.name}”", _as_the_kind(self._kind_chances[number]) + called
        for name, met, broken, sources in self._judged.values():
            listed = f": {sources[number]}" if number in sources else ""
            yield name, _how_judged(met[number], broken[number]) + listed
        if search.limits.fits[number] and not search.limits.in_stock[number]:
            yield "stock", "every variant that fits is sold out, so it comes after those in stock"
        if number in self._ranks:
            yield "belief", self._against_a_rival(number)
        if number in self._in_line:
            yield from self._about_the_order(number)
        yield from self._rules.get(number, ())
        for ruling in self.final["listings"].rulings if "listings" in self.final else ():
            # The model knows a product by its place in the list that it was shown.
            if ruling.said.startswith(f"#{self._in_line.get(number)} "):
                yield "read_listings", f"{ruling.said}. {ruling.verdict.capitalize()}: {ruling.reason}"

    def _against_a_rival(self, number: int) -> str:
        """A product on the page is compared with the top one, and any other with the last on the page."""
        belief = self.state["belief"]
        said = f"rank {self._ranks[number]:,} of {len(belief.numbers):,}"
        rivals = [rival for rival in self._shown if rival != number and rival in self._ranks]
        if not rivals:
            return said
        rival = rivals[0] if number in self._shown else rivals[-1]
        own, other = belief.numbers.searchsorted([number, rival])
        gaps = {name: round(values[own] - values[other], 1) for name, values in belief.terms.items()}
        widest = sorted(filter(gaps.__getitem__, gaps), key=lambda name: -abs(gaps[name]))[:_TERMS_NAMED]
        terms = ", ".join(f"{name} {gaps[name]:+.1f}" for name in widest)
        lead = belief.scores[own] - belief.scores[other]
        return f"{said}; {lead:+.1f} against #{self._shown[rival]}" + (f", from {terms}" if terms else "")

    def _about_the_order(self, number: int) -> Iterator[tuple[str, str]]:
        request = self.search.request
        if request.sort:
            yield "order", f"by {request.sort} {request.sort_by or ''}".strip() + ", and only then by belief"
        elif self.search.route == "browsing":
            yield "order", "by belief, but a kind counts for less each time that it repeats"
        if number in self._seen:
            yield "shown before", f"on turn {self._seen[number]}"

    @cached_property
    def _funnel(self) -> list[Stage]:
        return funnel_of(self.search, self.state["selection"])

    @cached_property
    def _ranks(self) -> dict[int, int]:
        belief = self.state["belief"]
        return _places(belief.numbers[belief.order])

    @cached_property
    def _in_line(self) -> dict[int, int]:
        return _places(self.state["selection"].numbers)

    @cached_property
    def _shown(self) -> dict[int, int]:
        """Places in the reply as it was sent, less those that another search of the turn filled."""
        numbers = (self.search.catalog.number_of(product.id) for product in self.final["reply"].products)
        return {n: place for place, n in enumerate(numbers, 1) if n is not None and n in self._in_line}

    @cached_property
    def _seen(self) -> dict[int, int]:
        transcript = enumerate(self.search.request.transcript, 1)
        return {int(n): turn for turn, said in transcript for n in self.search.numbers_of(said.shown)}

    @cached_property
    def _kind_chances(self) -> Scores | None:
        kind = vars(self.search).get("kind")  # Only if the turn itself asked for it.
        return kind.chance_of(np.arange(self.search.catalog.size)) if kind else None

    @cached_property
    def _judged(self) -> dict[tuple[Wish, ...], _Judged]:
        return {
            verdict.wishes: _Judged(
                wish_name(verdict),
                *wish_masks(self.search, verdict),
                sources_of(self.search.catalog, verdict),
            )
            for verdict in self.search.verdicts
        }

    @cached_property
    def _rules(self) -> dict[int | None, list[tuple[str, str]]]:
        number_of, found = self.search.catalog.number_of, defaultdict(list)
        for rule in self.state["selection"].rules:
            name = f"the owner's rule {rule.number}"
            for product_id in rule.moved:
                found[number_of(product_id)].append((name, f"{rule.effect}: applied"))
            for each in rule.unmoved:
                found[number_of(each.product_id)].append(
                    (name, f"{rule.effect}: not applied, as it {each.reason}")
                )
        return dict(found)


def _places(numbers: Numbers) -> dict[int, int]:
    return {number: place for place, number in enumerate(numbers.tolist(), 1)}


def _how_judged(is_met: bool, is_broken: bool) -> str:
    if is_met:
        return "met"
    return "broken" if is_broken else "not stated"


def _as_the_kind(chance: float) -> str:
    if chance >= thresholds.IS_THE_KIND:
        return f"yes: chance {chance:.0%}"
    if chance:
        return f"no: chance {chance:.0%}, where {thresholds.IS_THE_KIND:.0%} is needed"
    return "no: nothing in its listing suggests it"
