"""The routes to candidates that a quoted shelf or value opens."""

from tools.arrays import NO_PRODUCTS, Numbers, contains, union
from tools.challenge.challenge_search import ChallengeSearch
from tools.challenge.quotes import owners
from tools.parts import Part
from tools.search.retrieval import Candidates, most_popular, retrieve

_RARE_VALUE = 200


def retrieve_quoted(search: ChallengeSearch) -> Candidates:
    if search.replay:  # The whole shelf goes on, and no route could add a product that fits the transcript.
        numbers = search.catalog.on_shelf(search.replay.shelf)
        return Candidates(numbers, {"shelf": len(numbers)})
    quoting = search.quoting
    is_named = (quoting.is_sure or quoting.reads_a_shelf) and search.is_on(Part.CATEGORY)
    shelves = list(quoting.shelves) if is_named else []
    found = {"shelf": union(*map(search.catalog.on_shelf, shelves)), "quoted values": _owners(search)}
    return retrieve(search, found, shelves if quoting.is_sure else [])


def _owners(search: ChallengeSearch) -> Numbers:
    if not search.is_on(Part.TIER_VALUES):
        return NO_PRODUCTS
    quotes = [quote for group in search.quoting.values.values() for quote in group]
    groups = [owners(search.catalog, quote) for quote in quotes if search.quoting.is_sure or quote.is_long]
    groups.sort(key=len)
    in_all = groups[0] if groups else NO_PRODUCTS
    for group in groups[1:]:
        if (shared := contains(group, in_all)).any():
            in_all = in_all[shared]
    rare = [group for group in groups if len(group) <= _RARE_VALUE]
    return union(most_popular(search.catalog, in_all, _RARE_VALUE), *rare)
