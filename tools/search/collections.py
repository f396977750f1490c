"""Names that gather many kinds, such as "tent accessories". The shop's filing tells what they hold."""

from tools.arrays import NO_PRODUCTS, Numbers, contains, union, without
from tools.attributes.roles import Role
from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import CATEGORIES
from tools.catalog.kinds import is_product_noun
from tools.language.words import singular, words

_PLAIN_ALONE = frozenset({"accessories", "spares", "parts", "gadgets", "clothing"})
_COLLECTIVE = _PLAIN_ALONE | {"supplies", "equipment", "gear", "essentials", "alternatives"}
"""By themselves, the others mean anything at all: "gear for a trip"."""


def collection_called(catalog: Catalog, name: str) -> Numbers:
    """Empty unless the name is collective, and the shop has a category of it."""
    *modifiers, noun = words(name) or [""]
    if noun not in (_COLLECTIVE if modifiers else _PLAIN_ALONE):
        return NO_PRODUCTS if modifiers else _genre_called(catalog, noun)
    roles = catalog.attributes.roles(singular(noun))
    # "Phones & Accessories" also holds the phones.
    shelves = (Role.SHELF, Role.ABOVE_SHELF, *(() if noun == "accessories" else (Role.SHARED_SHELF,)))
    filed = union(*(roles.get(role, NO_PRODUCTS) for role in shelves))
    filed = filed[contains(catalog.fulltext.holding(name, CATEGORIES), filed)]
    served = (catalog.attributes.roles(singular(word)).get(Role.HEAD, NO_PRODUCTS) for word in modifiers)
    return without(filed, union(*served))


def _genre_called(catalog: Catalog, noun: str) -> Numbers:
    """No title says whether a book under "Crime & Thriller" is the one or the other."""
    roles = catalog.attributes.roles(singular(noun))
    is_a_thing = is_product_noun(noun) or noun != singular(noun) or Role.HEAD in roles
    return NO_PRODUCTS if is_a_thing else roles.get(Role.SHARED_SHELF, NO_PRODUCTS)
