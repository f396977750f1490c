"""Canonical attributes, so that a spec field and a shopper's words can meet."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from tools.catalog.departments import departments_of
from tools.catalog.kinds import kind_of
from tools.catalog.product import Product, Variant
from tools.language import tables
from tools.language.lexicon import COLORS, MATERIALS, SHADES, canonical_size
from tools.language.phrase_finder import PhraseFinder
from tools.language.words import fold, phrase, words

FieldRole = Literal["color", "size", "material", "department", "type"]

_FIELD_NAMES: dict[FieldRole, re.Pattern[str]] = {
    "color": re.compile(
        r"(?:(?:primary|main|base|product|band|frame) ?)?(?:colou?r(?:way)?s?|shade)(?: name| family)?"
    ),
    "size": re.compile(r"(?:(?:shoe|clothing|ring|waist|us|uk|eu) ?)?sizes?(?: name)?"),
    "material": re.compile(r"(?:\w+ )?(?:materials?|fabric|composition|metal)(?: type| composition)?"),
    "department": re.compile(
        r"department|(?:target )?(?:gender|audience)|sex|age ?group|suggested users|ideal for"
    ),
    "type": re.compile(r"(?:(?:product|item|article) ?)?type(?: name)?"),
}
# Listings say what a thing is made of early. Later on they say what to wear it with.
_TEXT_READ = 300
_BROADER = {"suede": "leather", "stainless steel": "steel"}
_METALS = frozenset(
    {"steel", "iron", "aluminum", "titanium", "tungsten", "brass", "copper", "sterling silver", "platinum"}
)

_COLORS_IN_TEXT = PhraseFinder(COLORS, tables.phrases("not-colors.txt"))
_SHADES = PhraseFinder(SHADES)
_MATERIALS = PhraseFinder(MATERIALS, tables.phrases("not-materials.txt"))


class Attributes(NamedTuple):
    """An empty set means that the listing does not say."""

    departments: frozenset[str]
    colors: frozenset[str]
    materials: frozenset[str]
    sizes: frozenset[str]
    """From a size field. The variants have their own."""
    kind: str | None


class VariantAttributes(NamedTuple):
    colors: frozenset[str]
    size: str | None


def describe(product: Product) -> Attributes:
    title = _without_brand(fold(product.title), product.brand)
    title_words = words(title)
    categories = tuple(product.categories)
    fields = _fields(product)
    text = (" ".join(product.bullets[:6]) or product.description)[:_TEXT_READ]
    # Materials have ASCII names, and one curly quote would put the whole text on the slow path of words().
    text = f"{fields.get('material', '')} {text}".encode("ascii", "replace").decode()
    return Attributes(
        departments=departments_of(title_words, fields.get("department", ""), categories),
        colors=_field_colors(fields.get("color", "")) or _COLORS_IN_TEXT.find(title_words),
        materials=_with_broader(materials_in(title_words + words(text))),
        sizes=_field_sizes("" if product.variants else fields.get("size", "")),
        kind=kind_of(title, categories or ((fields["type"],) if "type" in fields else ())),
    )


def describe_variant(variant: Variant) -> VariantAttributes:
    size = option_of(variant, "size")
    return VariantAttributes(
        colors_named(option_of(variant, "color") or ""), canonical_size(size) if size else None
    )


def option_of(variant: Variant, role: FieldRole) -> str | None:
    """The variant's colour or size, as the shop writes it."""
    return next((value for name, value in variant.options.items() if role_of(name) == role), None)


@lru_cache(maxsize=4096)
def role_of(field_name: str) -> FieldRole | None:
    """What a detail or an option is about, going by its name."""
    name = phrase(field_name)
    return next((role for role, pattern in _FIELD_NAMES.items() if pattern.fullmatch(name)), None)


@lru_cache(maxsize=8192)
def colors_named(value: str) -> frozenset[str]:
    """The families in one colour's name. A plain colour outranks a shade: "Midnight Green" is not blue."""
    families: set[str] = set()
    for part in re.split(r"[/,&+|]| and ", value):
        families |= _COLORS_IN_TEXT.find(words(part)) or _SHADES.find(words(part))
    return frozenset(families)


def materials_in(text_words: list[str]) -> frozenset[str]:
    return _MATERIALS.find(text_words)


def _without_brand(title: str, brand: str | None) -> str:
    """Black Diamond names no colour, and The Children's Place no department."""
    if not brand:
        return title
    before, found, after = title.partition(fold(brand))
    whole_words = found and not before[-1:].isalnum() and not after[:1].isalnum()
    return before + after if whole_words else title


def _fields(product: Product) -> dict[FieldRole, str]:
    """The values of the details and options that have a role, joined by commas."""
    named = list(product.details.items())
    if product.variants:
        named += dict.fromkeys(option for variant in product.variants for option in variant.options.items())
    fields: dict[FieldRole, str] = {}
    for name, value in named:
        if role := role_of(name):
            fields[role] = f"{fields[role]}, {value}" if role in fields else value
    return fields


def _field_colors(values: str) -> frozenset[str]:
    return frozenset().union(*map(colors_named, values.split(", "))) if values else frozenset()


@lru_cache(maxsize=4096)
def _field_sizes(values: str) -> frozenset[str]:
    return frozenset(filter(None, map(canonical_size, re.split(r", |[|;]", values))))


@lru_cache(maxsize=4096)
def _with_broader(materials: frozenset[str]) -> frozenset[str]:
    materials |= {_BROADER[name] for name in materials if name in _BROADER}
    return materials | {"metal"} if materials & _METALS else materials
