"""Which products are the kind of thing that was asked for."""

from typing import NamedTuple

import numpy as np

from tools.arrays import NO_PRODUCTS, Numbers, contains, union
from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import HEADLINE, KINDS
from tools.language.lexicon import FILLER
from tools.language.words import words
from tools.search.statements import term_of
from tools.wishes import Wish


class Kind(NamedTuple):
    name: str
    members: Numbers
    """Empty when the shop sells no such thing, under any name that we know."""
    is_firm: bool


def kind_wanted(catalog: Catalog, wishes: list[Wish]) -> Kind | None:
    """The latest category asked for. Several in one message are alternatives: "shirts and ties"."""
    named = [wish for wish in wishes if wish.slot == "category" and wish.wanted]
    named = [wish for wish in named if wish.firm] or named
    latest = [wish for wish in named if wish.turn == named[-1].turn]
    if not latest:
        return None
    members = union(*(products_called(catalog, wish.value) for wish in latest))
    return Kind(" or ".join(wish.value for wish in latest), members, latest[0].firm)


def kind_of_product(catalog: Catalog, number: int) -> Kind | None:
    name = catalog.names["kind"][catalog.columns.kind[number]]
    return Kind(name, products_called(catalog, name), is_firm=True) if name else None


def products_called(catalog: Catalog, name: str) -> Numbers:
    """The products that the head noun names, narrowed by each word before it that titles use too."""
    said = words(name)
    if not said:
        return NO_PRODUCTS
    # "T shirt" is one name; in "linen shirt", only "shirt" is.
    start = next(
        (n for n in range(len(said)) if catalog.vocabulary.synonyms(" ".join(said[n:]))), len(said) - 1
    )
    names = term_of(" ".join(said[start:]), catalog.vocabulary).names
    members = union(*(_named(catalog, other) for other in names))
    if not len(members):
        members = catalog.fulltext.holding_any(names, HEADLINE)
    for modifier in reversed(said[:start]):
        term = term_of(modifier, catalog.vocabulary)
        if (
            modifier not in FILLER
            and contains(catalog.fulltext.holding_any(term.names, HEADLINE), members).any()
        ):
            members = members[contains(catalog.fulltext.holding_any(term.names + term.hints), members)]
    return members


def _named(catalog: Catalog, name: str) -> Numbers:
    *modifiers, head = name.split()
    members = catalog.fulltext.holding(head, KINDS)
    return np.intersect1d(members, catalog.fulltext.holding(name, HEADLINE), True) if modifiers else members
