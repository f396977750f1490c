"""Names that gather many kinds, such as "tent accessories". The shop's filing tells what they hold."""

from tools.arrays import NO_PRODUCTS, Numbers, contains, union, without
from tools.attributes.roles import Role
from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import CATEGORIES
from tools.language.words import singular, words

_PLAIN_ALONE = frozenset({"accessories", "spares", "parts", "gadgets", "clothing"})
_COLLECTIVE = _PLAIN_ALONE | {"supplies", "equipment", "gear", "essentials", "alternatives"}
"""By themselves, the others mean anything at all: "gear for a trip"."""


def collection_called(catalog: Catalog, name: str) -> Numbers:
    """Empty unless the name is collective, and the shop has a category of it."""
    *modifiers, noun = words(name) or [""]
    if noun not in (_COLLECTIVE if modifiers else _PLAIN_ALONE):
        return NO_PRODUCTS
    roles = catalog.attributes.roles(singular(noun))
    # "Phones & Accessories" also holds the phones.
    shelves = (Role.SHELF, Role.ABOVE_SHELF, *(() if noun == "accessories" else (Role.SHARED_SHELF,)))
    filed = union(*(roles.get(role, NO_PRODUCTS) for role in shelves))
    filed = filed[contains(catalog.fulltext.holding(name, CATEGORIES), filed)]
    served = (catalog.attributes.roles(singular(word)).get(Role.HEAD, NO_PRODUCTS) for word in modifiers)
    return without(filed, union(*served))
