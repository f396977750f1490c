"""Which products are the kind of thing that was asked for."""

from typing import NamedTuple

import numpy as np

from tools.arrays import NO_PRODUCTS, Numbers, contains, union
from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import CATEGORIES, HEADLINE, KINDS
from tools.language.lexicon import FILLER
from tools.language.words import stem, words
from tools.search.statements import Term, term_of
from tools.wishes import Wish

_SHORTEST_ENDING = 4


class Kind(NamedTuple):
    name: str
    members: Numbers
    """Empty when the shop sells no such thing, under any name that we know."""
    is_firm: bool
    names: tuple[str, ...]
    """Its head noun's other names and hints. Products that go by these are its near relations."""


def kind_wanted(catalog: Catalog, wishes: list[Wish]) -> Kind | None:
    """The latest category asked for. Several in one message are alternatives: "shirts and ties"."""
    named = [wish for wish in wishes if wish.slot == "category" and wish.wanted]
    named = [wish for wish in named if wish.firm] or named
    latest = [wish for wish in named if wish.turn == named[-1].turn]
    if not latest:
        return None
    members = union(*(products_called(catalog, wish.value) for wish in latest))
    heads = [_split(catalog, wish.value)[1] for wish in latest]
    names = tuple(name for head in heads for name in (*head.names, *head.hints, head.text.rpartition(" ")[2]))
    return Kind(" or ".join(wish.value for wish in latest), members, latest[0].firm, names)


def kind_of_product(catalog: Catalog, number: int) -> Kind | None:
    name = catalog.names["kind"][catalog.columns.kind[number]]
    return Kind(name, products_called(catalog, name), is_firm=True, names=(name,)) if name else None


def products_called(catalog: Catalog, name: str) -> Numbers:
    """The products that the head noun names, narrowed by each word before it that titles use too."""
    holding = catalog.fulltext.holding_any
    modifiers, head = _split(catalog, name)
    members = union(*(_named(catalog, other) for other in head.names if other))
    if not len(members):
        members = union(holding(head.names, HEADLINE), _ending_in(catalog, head.text))
    for modifier in reversed(modifiers):
        if contains(holding(modifier.names, HEADLINE), members).any():
            # Where the shop files by the word ("ski boots"), a mention in passing is not enough.
            is_filed = contains(holding(modifier.names, CATEGORIES), members).any()
            having = (
                holding(modifier.names, HEADLINE) if is_filed else holding(modifier.names + modifier.hints)
            )
            members = members[contains(having, members)]
    return members


def _split(catalog: Catalog, name: str) -> tuple[list[Term], Term]:
    """The describing words and the head. "T shirt" is one name; in "linen shirt", only "shirt" is."""
    said, vocabulary = words(name), catalog.vocabulary
    if len(said) > 1 and vocabulary.entry(said[-2] + said[-1]).kinds and not vocabulary.entry(said[-1]).kinds:
        said[-2:] = [said[-2] + said[-1]]  # "Key board".
    start = next((n for n in range(len(said)) if vocabulary.synonyms(" ".join(said[n:]))), len(said) - 1)
    modifiers = [term_of(word, vocabulary) for word in said[:start] if word not in FILLER]
    return modifiers, term_of(" ".join(said[start:]), vocabulary)


def _ending_in(catalog: Catalog, head: str) -> Numbers:
    """A snowboard is a board, going by listings that call it one."""
    ending = stem(head)
    longer = tuple(kind for kind in catalog.names["kind"] if stem(kind).endswith(ending))
    members = catalog.fulltext.holding_any(longer, KINDS) if len(ending) >= _SHORTEST_ENDING else NO_PRODUCTS
    return (
        members if 5 * contains(catalog.fulltext.holding(head), members).sum() > len(members) else NO_PRODUCTS
    )


def _named(catalog: Catalog, name: str) -> Numbers:
    *modifiers, head = name.split()
    members = catalog.fulltext.holding(head, KINDS)
    return np.intersect1d(members, catalog.fulltext.holding(name, HEADLINE), True) if modifiers else members
