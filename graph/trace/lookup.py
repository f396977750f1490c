"""Explanations of products, as sections for the terminal and as data for the page's search box."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from graph.trace.model import Section, TurnTrace
from graph.trace.names import MOST_EXPLAINED, directory_of, entry_of, products_named
from graph.trace.why import Why
from tools.catalog.catalog import Catalog

MOST_IN_A_PAGE = 5000
"""A page explains every product of a catalog up to this size."""

_NO_SEARCH = Why("This turn was answered without a search.", ())


def whys_of(trace: TurnTrace, number: int) -> list[Why]:
    """One for each thing that the turn searched for."""
    whys = [explainer.why(number) for explainer in trace.explainers]
    if len(whys) < 2:
        return whys or [_NO_SEARCH]
    things = (explainer.thing for explainer in trace.explainers)
    return [
        Why(f"For “{thing}”: {why.conclusion}", why.checks) for thing, why in zip(things, whys, strict=True)
    ]


def explained(trace: TurnTrace, name: str) -> Iterator[Section]:
    found = products_named(trace.catalog, name)
    for number in found[:MOST_EXPLAINED]:
        entry = entry_of(trace.catalog.at(number))
        for conclusion, checks in whys_of(trace, number):
            yield Section(title=f"{entry.name} ({entry.id})", text=conclusion, rows=checks)
    if not found:
        yield Section(title=name, text="No product in the catalog has this id, or these words in its name.")
    elif len(found) > MOST_EXPLAINED:
        yield Section(title=name, text=f"{len(found) - MOST_EXPLAINED:,} more have these words. Add a word.")


def lookup_data(traces: Sequence[TurnTrace], asked_about: Sequence[str]) -> dict[str, Any]:
    """Most products fail alike, so each sentence and each explanation is stored once, and cited by place."""
    catalogs = list(dict.fromkeys(trace.catalog for trace in traces))
    listed = {catalog: _listed(catalog, traces, asked_about) for catalog in catalogs}
    sentences: dict[Hashable, int] = {}
    explanations: dict[Hashable, int] = {}

    def cited(whys: list[Why]) -> int:
        texts = ([why.conclusion, *(text for check in why.checks for text in check)] for why in whys)
        key = tuple(tuple(sentences.setdefault(text, len(sentences)) for text in each) for each in texts)
        return explanations.setdefault(key, len(explanations))

    turns = [
        {
            "catalog": catalogs.index(trace.catalog),
            "cited": [cited(whys_of(trace, number)) for number in listed[trace.catalog]],
        }
        for trace in traces
    ]
    return {
        "most": MOST_EXPLAINED,
        "catalogs": [_entries(catalog, numbers) for catalog, numbers in listed.items()],
        "sentences": list(sentences),
        "explanations": list(explanations),
        "turns": turns,
    }


def _listed(catalog: Catalog, traces: Sequence[TurnTrace], asked_about: Sequence[str]) -> Sequence[int]:
    """Of a large catalog: those asked about, and then each turn's first in line and likeliest."""
    if catalog.size <= MOST_IN_A_PAGE:
        return range(catalog.size)
    own = [trace for trace in traces if trace.catalog is catalog]
    names = [*asked_about, *dict.fromkeys(trace.target_id for trace in own if trace.target_id)]
    numbers = {number for name in names for number in products_named(catalog, name)[:MOST_EXPLAINED]}
    states = [explainer.state for trace in own for explainer in trace.explainers]
    for state in states:
        belief, share = state["belief"], MOST_IN_A_PAGE // (2 * len(states))
        numbers.update(state["selection"].numbers[: max(share, state["plan"].length)].tolist())
        numbers.update(belief.numbers[belief.order[:share]].tolist())
    return sorted(numbers)


def _entries(catalog: Catalog, numbers: Sequence[int]) -> dict[str, Any]:
    is_whole = len(numbers) == catalog.size
    entries = directory_of(catalog) if is_whole else [entry_of(catalog.at(number)) for number in numbers]
    return {"size": catalog.size, "products": entries}
