"""The numbers of a turn as sections: candidates, tiers, evidence, belief, selection and plan."""

from collections.abc import Iterator
from string import ascii_uppercase

import numpy as np

from graph.trace.funnel import Stage, funnel_of, wish_masks
from graph.trace.glossary import meaning_of
from graph.trace.model import Section, table
from graph.trace.moment import Moment
from graph.trace.wish_sources import first_few
from tools.arrays import contains
from tools.ranking.belief import Evidence
from tools.search.search import Search

TOP_PRODUCTS = 5
TIERS = ("tier_exact", "tier_values")
_LIKELIEST = 3
_FIRST_IN_LINE = 10
_MOST_MOVED = 10
_LEAST_WORTH_SHOWING = 0.05


def search(moment: Moment) -> Iterator[Section]:
    # Only what the tools worked out: asking for more could load a model, or repeat a failure.
    known = vars(moment.state["search"])
    kind = known.get("kind")
    lines = {
        "kind of product": kind and f"{kind.name} ({len(kind.members):,} in the catalog)",
        "words": ", ".join(" / ".join(term.names) for term in known.get("terms", ())),
    }
    if any(lines.values()):
        yield Section(
            title="Searched for", text="\n".join(f"{name}: {text}" for name, text in lines.items() if text)
        )


def candidates(moment: Moment) -> Iterator[Section]:
    routes = moment.state["candidates"].routes
    yield Section(
        title="Found by route", text=", ".join(f"{route} {count:,}" for route, count in routes.items())
    )


def tier_sizes(moment: Moment) -> list[int]:
    """Each candidate counts in the best tier that holds it."""
    evidence = moment.state["evidence"]
    left = np.ones(len(moment.state["candidates"].numbers), bool)
    sizes = []
    for name in TIERS:
        members = left & (evidence.get(name, 0) > 0)
        sizes.append(int(members.sum()))
        left &= ~members
    return [*sizes, int(left.sum())]


def evidence(moment: Moment, earlier: Evidence | None = None) -> Iterator[Section]:
    rows = (
        (name, np.count_nonzero(values), f"{values.min():.2f}", f"{values.max():.2f}")
        for name, values in moment.state["evidence"].items()
        if name not in (earlier or {}) and values.any()
    )
    yield from table("Evidence, before weighing", ("name", "candidates with any", "lowest", "highest"), rows)


def belief(moment: Moment) -> Iterator[Section]:
    """The likeliest products, with those that led the list and those asked about, wherever they stand."""
    held = moment.state["belief"]
    ranked = held.numbers[held.order]
    listed = moment.final["selection"].numbers if "selection" in moment.final else ranked
    wanted = [*ranked[:_LIKELIEST], *listed[:TOP_PRODUCTS], moment.target, *moment.asked_about]
    ranks = np.flatnonzero(np.isin(ranked, [number for number in wanted if number is not None]))
    ranks = ranks[: len(ascii_uppercase)]
    keys, places = ascii_uppercase[: len(ranks)], held.order[ranks]
    products = (
        (
            key,
            rank + 1,
            ("Target: " if ranked[rank] == moment.target else "") + moment.name(ranked[rank]),
            f"{held.probabilities[place]:.1%}",
        )
        for key, rank, place in zip(keys, ranks, places, strict=True)
    )
    yield from table("Top products", ("key", "rank", "product", "chance"), products)

    terms = {name: values[places] for name, values in held.terms.items()}
    significant = [name for name, values in terms.items() if np.abs(values).max() >= _LEAST_WORTH_SHOWING]
    significant.sort(key=lambda name: -np.ptp(terms[name]))
    rows = {name: terms[name] for name in significant}
    if slight := [values for name, values in terms.items() if name not in rows and values.any()]:
        rows["(the rest)"] = np.sum(slight, axis=0)
    rows["total"] = held.scores[places]
    yield from table(
        "Weighted evidence, with the terms that differ most first",
        ("term", *keys),
        ((name, *map(_signed, values)) for name, values in rows.items()),
    )
    yield from table(
        "What the terms mean", ("term", "meaning"), ((name, meaning_of(name)) for name in significant)
    )


def _signed(value: float) -> str:
    return f"{value:+.1f}" if round(value, 1) else "0"


def counts(moment: Moment) -> Iterator[Section]:
    searched, chosen = moment.state["search"], moment.state["selection"]
    rows = [("in the catalog", f"{moment.catalog.size:,}", "")]
    for stage in funnel_of(searched, chosen):
        rows.append((stage.filter.label, f"{stage.left.sum():,}", _removed(searched, stage)))
    in_line = int(contains(chosen.fitting, chosen.numbers).sum())
    if in_line < chosen.total:
        withheld = (
            "on the list gone back to" if searched.request.again else "not passed over on an earlier page"
        )
        rows.append((withheld, f"{in_line:,}", f"{chosen.total - in_line:,}"))
    yield from table("Products left after each step", ("step", "left", "removed"), rows)


def _removed(searched: Search, stage: Stage) -> str:
    if not stage.removed.any():
        return ""
    if stage.filter.verdict is None:
        return f"{stage.removed.sum():,}"
    met, broken = wish_masks(searched, stage.filter.verdict)
    causes = {"broken": broken, "not stated": ~met & ~broken, "met only by a variant that fails": met}
    found = {cause: (stage.removed & mask).sum() for cause, mask in causes.items()}
    return ", ".join(f"{count:,} {cause}" for cause, count in found.items() if count)


def rules(moment: Moment) -> Iterator[Section]:
    rows = (
        (
            rule.number,
            rule.effect,
            first_few(rule.moved, _MOST_MOVED) or "nothing",
            "; ".join(f"{each.product_id} {each.reason}" for each in rule.unmoved),
        )
        for rule in moment.state["selection"].rules
    )
    yield from table("The owner's rules", ("rule", "effect", "applied to", "not applied"), rows)


def selection(moment: Moment) -> Iterator[Section]:
    chosen = moment.state["selection"]
    rows = (
        (place, moment.name(number), "match" if number in chosen.fitting else "alternative")
        for place, number in enumerate(chosen.numbers[:_FIRST_IN_LINE], 1)
    )
    yield from table("First in line", ("#", "product", "as"), rows)


def plan(moment: Moment) -> Iterator[Section]:
    planned = moment.state["plan"]
    weighed = sorted(planned.worth.items(), key=lambda item: (-item[1], item[0]))
    yield from table(
        "Questions weighed",
        ("attribute", planned.measure),
        ((name, f"{worth:.3f}") for name, worth in weighed),
    )
    if planned.options:
        yield Section(title="Options", text=", ".join(planned.options))
