"""The numbers of a turn as sections: candidates, tiers, evidence, belief, selection and plan."""

from collections.abc import Iterator

import numpy as np

from graph.trace.model import Section, table
from graph.trace.moment import Moment
from tools.ranking.belief import Belief, Evidence

TOP_PRODUCTS = 5
TIERS = ("tier_exact", "tier_values")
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
    """The likeliest products, with those that led the list and the target wherever they stand."""
    held = moment.state["belief"]
    ranked = held.numbers[held.order]
    listed = moment.final["selection"].numbers if "selection" in moment.final else ranked
    wanted = [*ranked[:TOP_PRODUCTS], *listed[:TOP_PRODUCTS], moment.target]
    rows = []
    for rank in np.flatnonzero(np.isin(ranked, [number for number in wanted if number is not None])):
        place = held.order[rank]
        name = ("Target: " if ranked[rank] == moment.target else "") + moment.name(ranked[rank])
        rows.append((rank + 1, name, f"{held.probabilities[place]:.1%}", _terms(held, place)))
    yield from table("Top products", ("rank", "product", "chance", "terms of its log-probability"), rows)


def _terms(held: Belief, place: int) -> str:
    terms = {name: float(values[place]) for name, values in held.terms.items()}
    telling = [name for name in terms if abs(terms[name]) >= _LEAST_WORTH_SHOWING]
    return ", ".join(
        f"{name} {terms[name]:+.1f}" for name in sorted(telling, key=lambda name: -abs(terms[name]))
    )


def selection(moment: Moment) -> Iterator[Section]:
    first = moment.state["selection"].numbers[:TOP_PRODUCTS]
    yield from table("First in line", ("#", "product"), enumerate(map(moment.name, first), 1))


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
