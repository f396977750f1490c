"""The owner's rules, with the products that each names in this catalog."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tools.arrays import NO_PRODUCTS, Mask, Numbers, union
from tools.attributes.attribute_file import NO, YES
from tools.attributes.column_types import parts_of
from tools.attributes.judges import offers_of
from tools.attributes.shop_schema import IN_STOCK, ON_SALE, Attribute
from tools.attributes.standard import STANDARD, slot_of
from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import TITLE
from tools.catalog.product import Product
from tools.catalog.shop import place_name, unknown
from tools.language.sizes import canonical_size
from tools.language.words import phrase, stem
from tools.notices import warn_once
from tools.owner.owner_file import EFFECTS, Effect

_CATEGORY = "category"
_OUTSIDE_THE_SCHEMA = {
    name: Attribute(name=name, label=name.capitalize(), type="text", products=0, source="standard")
    for name in (_CATEGORY, "tags")
}


class Correction(NamedTuple):
    """One effect of one rule."""

    number: int
    """The rule's place in shop.toml, from 1."""
    effect: Effect
    when: tuple[str, ...]
    products: Numbers
    """Ids keep the owner's order."""
    is_by_id: bool
    problems: tuple[str, ...]
    """What it names that the catalog lacks, each with its place in shop.toml."""


@lru_cache(maxsize=4)
def corrections_of(catalog: Catalog) -> tuple[Correction, ...]:
    """What a rule names may have left the feed. The rest of the rule still holds."""
    corrections = []
    for place, rule in enumerate(catalog.shop.rules):
        for effect in EFFECTS:
            if not (named := rule.products(effect)):
                continue
            products, problems = (
                _by_values(catalog, named, effect) if isinstance(named, dict) else _by_ids(catalog, named)
            )
            placed = tuple(f"{place_name('rules', place, effect)}: {problem}" for problem in problems)
            corrections.append(
                Correction(place + 1, effect, rule.when, products, isinstance(named, tuple), placed)
            )
    return tuple(corrections)


def warn_of_problems(catalog: Catalog) -> None:
    if problems := [problem for correction in corrections_of(catalog) for problem in correction.problems]:
        warn_once(f"Some rules in shop.toml name what the catalog lacks. {'; '.join(problems)}.")


def always_hidden(catalog: Catalog) -> Numbers:
    """In ascending order."""
    return union(*(c.products for c in corrections_of(catalog) if c.effect == "hide" and not c.when))


def departments_shown(catalog: Catalog, hidden: Numbers, limit: int = 6) -> list[str]:
    """The commonest kinds of product, less those of which every product is hidden."""
    if not len(hidden):
        return catalog.departments_on_sale(limit)
    kinds, names = catalog.columns.kind, catalog.names["kind"]
    left = {stem(catalog.plural(names[kind])) for kind in np.unique(np.delete(kinds, hidden))}
    commonest = catalog.departments_on_sale(limit + len(np.unique(kinds[hidden])))
    return [name for name in commonest if stem(name) in left][:limit]


def _by_ids(catalog: Catalog, ids: tuple[str, ...]) -> tuple[Numbers, list[str]]:
    numbers = {product_id: catalog.number_of(product_id) for product_id in ids}
    problems = [
        f"no product has the id {product_id!r}{_id_meant(catalog, product_id)}"
        for product_id, number in numbers.items()
        if number is None
    ]
    return np.array([number for number in numbers.values() if number is not None], np.int64), problems


def _id_meant(catalog: Catalog, written: str) -> str:
    """An owner may well write a product's SKU or name."""
    meant = catalog.vocabulary.coded(written) or list(catalog.fulltext.holding(phrase(written), TITLE))
    ids = [repr(catalog.at(int(number)).id) for number in meant[:3]]
    return f" (did you mean {' or '.join(ids)}?)" if ids else ""


def _by_values(
    catalog: Catalog, table: dict[str, tuple[str, ...]], effect: Effect
) -> tuple[Numbers, list[str]]:
    """Pin and boost need one variant to fit. Bury and hide need all, so that the others stay on sale."""
    offers, problems = np.ones(len(catalog.columns.offer_product), bool), []
    for name, values in table.items():
        attribute = _attribute_called(catalog, name)
        if attribute is None or attribute.type == "quantity":
            return NO_PRODUCTS, [_unusable(catalog, name, attribute)]
        having = {value: _having(catalog, attribute, value) for value in values}
        offers &= np.any(list(having.values()), axis=0)
        # That nothing is on sale or sold out today is no mistake.
        known = (YES, NO) if attribute.type == "yes/no" else ()
        lacking = (value for value, has in having.items() if not has.any() and phrase(value) not in known)
        problems += [f"no product has {name} = {value!r}" for value in lacking]
    over_variants = np.logical_or if effect in ("pin", "boost") else np.logical_and
    products = np.flatnonzero(over_variants.reduceat(offers, catalog.columns.first_offer))
    if not len(products) and not problems and not {IN_STOCK, ON_SALE} & set(map(phrase, table)):
        problems = ["no product has these values" + " in every variant" * bool(offers.any())]
    return products, problems


def _attribute_called(catalog: Catalog, name: str) -> Attribute | None:
    attributes = _OUTSIDE_THE_SCHEMA | catalog.attributes.schema.attributes
    labelled = (each for each in attributes.values() if phrase(each.label) == phrase(name))
    return attributes.get(slot_of(name) or phrase(name)) or next(labelled, None)


def _unusable(catalog: Catalog, name: str, attribute: Attribute | None) -> str:
    if attribute:
        return f"{name!r} is a quantity, and a rule cannot compare figures (list the ids instead)"
    attributes = catalog.attributes.schema.attributes.values()
    usable = [each.name for each in attributes if each.products and each.type != "quantity"]
    return unknown("known attribute", name, [*_OUTSIDE_THE_SCHEMA, *usable])


def _having(catalog: Catalog, attribute: Attribute, value: str) -> Mask:
    """Stricter than a shopper's wish: a case "for Apple" is not of that brand."""
    if attribute.type == "text":
        mentioning = map(int, catalog.fulltext.holding(phrase(value)))
        own = [n for n in mentioning if phrase(value) in map(phrase, _texts(catalog.at(n), attribute))]
        return offers_of(catalog, np.array(own, np.int64))
    said = (canonical_size(value) or value) if attribute.name == "size" else phrase(value)
    meant = STANDARD[attribute.name].meant(said) if attribute.name in STANDARD else {said}
    choices = catalog.attributes.choices(attribute.name)
    offers = np.zeros(len(catalog.columns.offer_product), bool)
    offers[union(*(choices.get(each, NO_PRODUCTS) for each in meant))] = True
    return offers


def _texts(product: Product, attribute: Attribute) -> Iterator[str]:
    if attribute.name == _CATEGORY:
        yield from (name for path in (product.categories, *product.other_categories) for name in path)
    elif text := product.details.get(attribute.label):
        yield from (text, *parts_of(text))
