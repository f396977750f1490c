"""The ways to put a shopper's name for a kind of thing."""

from collections.abc import Iterator
from typing import NamedTuple

from tools.arrays import NO_PRODUCTS, Numbers, union
from tools.attributes.roles import Role
from tools.catalog.catalog import Catalog
from tools.catalog.kinds import is_product_noun
from tools.language.common import is_english
from tools.language.lexicon import FILLER, related
from tools.language.words import singular, words

_MOST_WORDINGS = 12
_SHORTEST_ENDING = 4


class Wording(NamedTuple):
    """One way to put the shopper's name for the thing: "bedside table" is also "nightstand"."""

    modifiers: tuple[str, ...]
    head: str
    is_loose: bool = False
    """It is only a related thing, as sneakers are to shoes."""


def wordings_of(catalog: Catalog, name: str) -> list[Wording]:
    """The shopper's own comes first."""
    said = [word for word in words(name) if word not in FILLER] or words(name)
    found = dict.fromkeys(_wordings(catalog, words(name), said))
    return [each for place, each in enumerate(found) if not place or catalog.vocabulary.count(each.head)][
        :_MOST_WORDINGS
    ]


def _wordings(catalog: Catalog, written: list[str], said: list[str]) -> Iterator[Wording]:
    def wording(before: list[str], text: str, is_loose: bool = False) -> Wording:
        named = [word for word in (*before, *text.split()) if word not in FILLER] or text.split()
        head = max((place for place, word in enumerate(named) if word.isalpha()), default=len(named) - 1)
        return Wording((*named[:head], *named[head + 1 :]), named[head], is_loose)

    vocabulary = catalog.vocabulary
    if not said:
        return
    yield wording([], " ".join(said))
    endings = [
        (written[:cut], " ".join(written[cut:])) for cut in range(max(len(written) - 4, 0), len(written))
    ]
    for before, text in endings:
        yield from (
            wording(before, other) for other in (*vocabulary.synonyms(text), *vocabulary.compounds(text))
        )
    for before, text in endings:
        yield from (wording(before, other, is_loose=True) for other in related(text))
    if not is_product_noun(said[-1]) and not vocabulary.synonyms(said[-1]):
        yield from (wording(said[:-1], other) for other in vocabulary.look_alikes(said[-1])[:2] if len(called(catalog, other)))
    if len(said[-1]) >= _SHORTEST_ENDING and not len(called(catalog, said[-1])):
        longer = vocabulary.ending_in(singular(said[-1]))  # A snowboard is a board.
        yield from (
            wording(said[:-1], other, is_loose=True)
            for other in longer
            if is_english(other[: -len(said[-1])])
        )


def called(catalog: Catalog, head: str) -> Numbers:
    """The products whose name or narrowest category ends in this noun."""
    roles = catalog.attributes.roles(singular(head))
    return union(*(roles.get(role, NO_PRODUCTS) for role in (Role.HEAD, Role.SHELF, Role.SHARED_SHELF)))
