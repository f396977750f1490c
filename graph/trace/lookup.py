"""Finding products by name and explaining them, for the terminal and for the page's search box."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from graph.trace.model import Section, TurnTrace
from graph.trace.why import Why
from tools.catalog.catalog import Catalog
from tools.catalog.naming import name_of
from tools.catalog.product import Product

MOST_IN_A_PAGE = 5000
"""A page explains every product of a catalog up to this size."""

_NO_SEARCH = Why("This turn was answered without a search.", ())
MOST_EXPLAINED = 5
"""Of the products that one name finds."""


class NamedProduct(NamedTuple):
    id: str
    name: str


def _named(product: Product) -> NamedProduct:
    name, brand = name_of(product), product.brand or ""
    return NamedProduct(product.id, name if brand.lower() in name.lower() else f"{brand} {name}")


@lru_cache(maxsize=1)
def _directory(catalog: Catalog) -> list[NamedProduct]:
    return [_named(product) for product in catalog.products()]


def products_named(catalog: Catalog, text: str) -> list[int]:
    """The product with this id. Or else those with every word in the id or name, the shortest name first.

    page.js does the same in the browser.
    """
    if (number := catalog.number_of(text.strip())) is not None:
        return [number]
    directory, words = _directory(catalog), text.lower().split()
    texts = (f"{entry.id} {entry.name}".lower() for entry in directory)
    found = [number for number, known in enumerate(texts) if words and all(word in known for word in words)]
    return sorted(found, key=lambda number: len(directory[number].name))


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
        entry = _named(trace.catalog.at(number))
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
    """The products that a page explains. In a large catalog: those asked about, and each turn's best."""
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
    entries = _directory(catalog) if is_whole else [_named(catalog.at(number)) for number in numbers]
    return {"size": catalog.size, "products": entries}
