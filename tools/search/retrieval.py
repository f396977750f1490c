"""The routes to candidates. Their union goes on, so no route's depth can lose what another found."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tools.arrays import NO_PRODUCTS, Numbers, best, union
from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import HEADLINE
from tools.parts import Part
from tools.search.search import Route, Search

_WORD_DEPTH: dict[Route, int] = {"buying": 150, "browsing": 100, "recovery": 300}
_MEANING_DEPTH: dict[Route, int] = {"buying": 150, "browsing": 250, "recovery": 400}
_KIND_DEPTH = 150
_FALLBACK_DEPTH = 100
# BM25 costs microseconds for each listing that holds a word, so past these the commonest words are left out.
_POSTINGS_BESIDE_MEANING = 1200
_POSTINGS_ALONE = 4000


@dataclass(frozen=True, repr=False)
class Candidates:
    numbers: Numbers
    """In ascending order."""
    routes: dict[str, int]
    """How many each route found."""


def retrieve(
    search: Search, given: dict[str, Numbers] | None = None, shelves: Sequence[int] = ()
) -> Candidates:
    """`given` is what other routes have found. The words are looked for on `shelves` first."""
    found = (given or {}) | {
        "code": search.coded,
        "fts5": _by_words(search, shelves),
        "meaning": _by_meaning(search),
        "kind": NO_PRODUCTS if shelves else _of_the_kind(search),
    }
    if sum(map(len, found.values())) < _FALLBACK_DEPTH:
        found["popular"] = most_popular(search.catalog, np.flatnonzero(search.limits.fits), _FALLBACK_DEPTH)
    numbers = union(*found.values())
    if not len(numbers):
        return popular_candidates(search.catalog)
    return Candidates(numbers, {route: len(group) for route, group in found.items()})


def popular_candidates(catalog: Catalog) -> Candidates:
    numbers = union(best(catalog.prior, _FALLBACK_DEPTH))
    return Candidates(numbers, {"popular": len(numbers)})


def _by_words(search: Search, shelves: Sequence[int]) -> Numbers:
    """From the category with the specific wishes to any word at all, and past the shelf if it has nothing."""
    if not search.is_on(Part.FTS5):
        return NO_PRODUCTS
    fulltext, depth = search.catalog.fulltext, _WORD_DEPTH[search.route]
    names = [name for term in search.terms for name in term.names]
    wishes = _affordable(
        search.catalog, names, _POSTINGS_BESIDE_MEANING if search.meaning else _POSTINGS_ALONE
    )
    if shelves and len(held := fulltext.ranked(wishes, depth, shelves)):
        return held
    category = fulltext.expression(search.kind.names[:1]) if search.kind else ""
    specific = (
        fulltext.ranked(f"{HEADLINE}: {category} AND {wishes}", depth) if category and wishes else NO_PRODUCTS
    )
    if search.meaning and len(specific) >= depth // 3:  # Meaning searches across categories anyway.
        return specific
    return union(specific, fulltext.ranked(wishes or fulltext.expression(names[:1]), depth))


def _affordable(catalog: Catalog, phrases: list[str], postings: int) -> str:
    """An expression for the rarest phrases, which say the most, as far as the budget goes."""
    costs = {text: min(map(catalog.vocabulary.count, text.split()), default=0) for text in phrases}
    kept = []
    for text in sorted(filter(costs.get, costs), key=costs.__getitem__):
        postings -= costs[text]
        if postings < 0:
            break
        kept.append(text)
    return catalog.fulltext.expression(kept)


def _by_meaning(search: Search) -> Numbers:
    if search.voice != "meaning" or not search.meaning:
        return NO_PRODUCTS
    depth = _MEANING_DEPTH[search.route]
    return search.meaning.vectors.nearest(
        search.said_vectors[0], depth // 3, search.limits.lenient.fits, depth
    )


def _of_the_kind(search: Search) -> Numbers:
    """Limits come before the depth cut, so that the one cheap mug among thousands is not lost."""
    if not search.kind:
        return NO_PRODUCTS
    members = search.kind.members
    fitting = members[search.limits.fits[members]]
    return most_popular(search.catalog, fitting if len(fitting) else members, _KIND_DEPTH)


def most_popular(catalog: Catalog, numbers: Numbers, depth: int) -> Numbers:
    return numbers[best(catalog.prior[numbers], depth)]
