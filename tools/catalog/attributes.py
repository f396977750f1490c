"""Canonical attributes, so that a spec field and a shopper's words can meet."""

from typing import NamedTuple

from tools.catalog.product import Product, Variant
from tools.language.lexicon import COLORS, DEPARTMENT_WORDS, MATERIALS, SHADES, SHOPS_IN, canonical_size
from tools.language.words import words


class Attributes(NamedTuple):
    departments: frozenset[str]
    colors: frozenset[str]
    materials: frozenset[str]
    sizes: frozenset[str]
    kind: str | None


class VariantAttributes(NamedTuple):
    colors: frozenset[str]
    size: str | None


def describe(product: Product) -> Attributes:
    title = words(product.title)
    named = {DEPARTMENT_WORDS[word] for word in DEPARTMENT_WORDS.keys() & title}
    text = title + words(" ".join(product.bullets)[:300])
    kind = words(product.categories[-1]) if product.categories else title
    size = canonical_size(product.details.get("Size", ""))
    return Attributes(
        departments=frozenset().union(*(SHOPS_IN[name] for name in named)),
        colors=frozenset(COLORS[word] for word in COLORS.keys() & title),
        materials=frozenset(MATERIALS[word] for word in MATERIALS.keys() & text),
        sizes=frozenset([size] if size else []),
        kind=kind[-1] if kind else None,
    )


def describe_variant(variant: Variant) -> VariantAttributes:
    options = {name.lower(): value for name, value in variant.options.items()}
    colors = frozenset(SHADES[word] for word in SHADES.keys() & words(options.get("color", "")))
    return VariantAttributes(colors, canonical_size(options.get("size", "")))
