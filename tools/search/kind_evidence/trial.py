"""One wording of a kind, held against the products that are worth testing."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tools.arrays import Mask, Numbers, contains, union
from tools.attributes.roles import NAMELESS, Role
from tools.catalog.catalog import Catalog
from tools.catalog.columns import NO_VALUE
from tools.catalog.fulltext import ANYWHERE, HEADLINE
from tools.language.words import singular, words
from tools.meaning.meaning import Meaning
from tools.search.wordings import Wording

Signs = dict[str, NDArray[Any]]
"""Named pieces of evidence, as masks or as numbers."""

_ENDING = (Role.HEAD, Role.LATER_HEAD, Role.SHELF, Role.BEFORE_FORM)


@dataclass(frozen=True, repr=False)
class Trial:
    """Every mask has one place for each of `numbers`."""

    catalog: Catalog
    meaning: Meaning | None
    wording: Wording
    numbers: Numbers

    def among(self, products: Numbers) -> Mask:
        return contains(products, self.numbers)

    def saying(self, phrases: Iterable[str], fields: str = ANYWHERE) -> Mask:
        return self.among(self.catalog.fulltext.holding_any(tuple(phrases), fields))

    def playing(self, word: str, *roles: Role) -> Mask:
        """The products in whose name or category the word plays one of these roles."""
        return self.among(_playing(self.catalog, word, roles))

    def whose_noun(self, holds: Callable[[str], bool]) -> Mask:
        """The products of whose own head noun this holds."""
        nouns, places = self.nouns
        return np.array([holds(noun) for noun in nouns], bool)[places]

    def whose_shelf(self, holds: Callable[[list[str]], bool]) -> Mask:
        """`holds` is given the words of a shelf's name, in the singular."""
        shelves, places = self._shelves
        return np.array(list(map(holds, shelves)), bool)[places]

    @cached_property
    def _shelves(self) -> tuple[list[list[str]], Numbers]:
        shelves, places = np.unique(self.catalog.columns.shelf[self.numbers], return_inverse=True)
        return [[*map(singular, words(self.catalog.names["shelf"][shelf]))] for shelf in shelves], places

    @cached_property
    def nouns(self) -> tuple[list[str], Numbers]:
        """The products' own head nouns, and the place of each product's among them."""
        kinds, places = np.unique(self.catalog.columns.kind[self.numbers], return_inverse=True)
        return [self.catalog.names["kind"][kind] for kind in kinds], places

    @cached_property
    def head_as(self) -> dict[Role, Mask]:
        return {role: self.playing(self.wording.head, role) for role in Role}

    @cached_property
    def is_bare(self) -> Mask:
        """The name does not say what the product is, so it is no evidence either way."""
        return self.playing(NAMELESS, Role.HEAD)

    @cached_property
    def is_shelved(self) -> Mask:
        shelved: Mask = self.catalog.columns.shelf[self.numbers] != NO_VALUE
        return shelved

    @cached_property
    def said(self) -> set[str]:
        return {singular(word) for word in (*self.wording.modifiers, self.wording.head)}


@lru_cache(maxsize=4096)
def _playing(catalog: Catalog, word: str, roles: tuple[Role, ...]) -> Numbers:
    known = catalog.attributes.roles(singular(word))
    return union(*(known[role] for role in roles if role in known))


@lru_cache(maxsize=1024)
def named_any(catalog: Catalog, names: tuple[str, ...]) -> Numbers:
    """The products whose name or shelf ends in one of these."""
    found = []
    for name in names:
        ending = _playing(catalog, name.rpartition(" ")[2], _ENDING)
        if len(ending) and " " in name:
            ending = ending[contains(catalog.fulltext.holding(name, HEADLINE), ending)]
        found.append(ending)
    return union(*found)


def share(some: Mask, among: Mask) -> float:
    return float(some[among].mean()) if among.any() else 0.0
