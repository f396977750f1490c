"""The choices that come with a vocabulary. To add one, add it to `STANDARD`."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import NamedTuple

from tools.attributes.departments import departments_of
from tools.catalog.naming import link_words, name_of, without_brand
from tools.catalog.product import Product
from tools.language import word_lists
from tools.language.lexicon import COLORS, MATERIALS, SHADES, SHOPS_IN, canonical_size, synonyms
from tools.language.phrase_finder import PhraseFinder
from tools.language.words import fold, phrase, words

Values = frozenset[str]
NONE: Values = frozenset()

# Listings say what a thing is made of early. Later on they say what to wear it with.
_TEXT_READ = 300
_OPENING_WORDS = 3
_BROADER = {"suede": "leather", "stainless steel": "steel"}
_METALS = frozenset(
    {"steel", "iron", "aluminum", "titanium", "tungsten", "brass", "copper", "sterling silver", "platinum"}
)
_COLORS_IN_TEXT = PhraseFinder({name: name for name in COLORS}, word_lists.phrases("not-colors.txt"))
_SHADES = PhraseFinder({name: name for name in SHADES})
_MATERIALS = PhraseFinder(MATERIALS, word_lists.phrases("not-materials.txt"))
_WHOSE = re.compile(
    r"\b(?:(?:wo)?men(?=['’]?s\b|-specific| specific)|ladies|(?<=for )(?:wo)?men\b)", re.IGNORECASE
)
_SIZE_AT_THE_END = re.compile(r"(?<!plus )\bsize (?:\d\d?(?:\.5)?|x*[sml])(?=$|[,(]| [-(])")
_OWN_SIZE = re.compile(r"(?!default|assorted|various)[a-z]{3,}(?: [a-z]{2,})?")
_TITLE_PARTS = re.compile(r"[,()|]| - ")


class ListingTexts:
    """A product's texts in the forms that the standard attributes are read from."""

    def __init__(self, product: Product) -> None:
        self.product = product
        self.name = without_brand(fold(name_of(product)), fold(product.brand or ""))
        self.name_words = words(self.name)
        self.link_words = link_words(product)

    def field(self, slot: str) -> str:
        return ", ".join(self._fields.get(slot, ()))

    @property
    def finish(self) -> str:
        """A column that holds a colour or a material, as the trade has it: "Matt Black", "Brass"."""
        return self.product.details.get("Finish", "")

    @cached_property
    def tags(self) -> list[str]:
        return [phrase(tag) for tag in self.product.details.get("Tags", "").split(",")]

    @cached_property
    def _fields(self) -> dict[str | None, list[str]]:
        fields: dict[str | None, list[str]] = {}
        for name, value in self.product.details.items():
            fields.setdefault(slot_of(name), []).append(value)
        return fields


class Standard(NamedTuple):
    label: str
    headings: str
    """A pattern for the names of the columns and options that hold it."""
    of_option: Callable[[str], Values]
    of_listing: Callable[[ListingTexts], Values]
    """For the variants that have no such option."""
    meant: Callable[[str], Values]
    """The stored values that satisfy what a shopper says."""
    akin: Callable[[str], Values] = lambda _: NONE
    """Those that leave it open: a listing that says "blue" may or may not be navy."""


@lru_cache(maxsize=4096)
def slot_of(heading: str) -> str | None:
    """The standard attribute that a column or an option holds, going by its name."""
    name = phrase(heading)
    return next((slot for slot, standard in STANDARD.items() if re.fullmatch(standard.headings, name)), None)


@lru_cache(maxsize=8192)
def colors_named(value: str) -> Values:
    """The shades in a colour's name, and their families. "Midnight Green" is green, and not blue."""
    shades: set[str] = set()
    for part in re.split(r"[/,&+|]| and ", value):
        found, plain = _SHADES.find(words(part)), _COLORS_IN_TEXT.find(words(part))
        families = {SHADES[shade] for shade in plain or found}
        shades |= {shade for shade in found if SHADES[shade] in families}
    return _with_families(shades)


def materials_in(text_words: list[str]) -> Values:
    materials = _MATERIALS.find(text_words)
    materials |= {_BROADER[name] for name in materials if name in _BROADER}
    return materials | {"metal"} if materials & _METALS else materials


def _with_families(shades: set[str] | Values) -> Values:
    single = {word for shade in shades for word in shade.split() if SHADES.get(word) == SHADES[shade]}
    return frozenset({*shades, *single, *(SHADES[shade] for shade in shades)})


def _colors(listing: ListingTexts) -> Values:
    named, told = _COLORS_IN_TEXT.find(listing.name_words), words(listing.product.description[:_TEXT_READ])
    if stated := colors_named(listing.field("color") or listing.finish):
        # Columns are filled in by programs, and one that the name and the text both contradict is wrong.
        is_wrong = not named.isdisjoint(told) and stated.isdisjoint({*_with_families(named), *told})
        if not is_wrong:  # It often has only the family, where the name has the shade.
            return stated | {shade for shade in named if SHADES[shade] in stated}
    return _with_families(
        named
        or _COLORS_IN_TEXT.find(listing.link_words)
        or COLORS.keys() & {*listing.tags, *map(phrase, listing.product.categories[-1:])}
        or _COLORS_IN_TEXT.find(told[:_OPENING_WORDS])
    )


def _materials(listing: ListingTexts) -> Values:
    product = listing.product
    text = (
        f"{listing.field('material')} {listing.finish} "
        f"{(' '.join(product.bullets[:6]) or product.description)[:_TEXT_READ]}"
    )
    # Materials have ASCII names, and one curly quote would put the whole text on the slow path of words().
    return materials_in(
        listing.name_words + listing.link_words + words(text.encode("ascii", "replace").decode())
    )


def _departments(listing: ListingTexts) -> Values:
    return (
        departments_of(
            listing.name_words,
            listing.field("gender") or " ".join(listing.link_words),
            (
                *listing.product.categories,
                *(name for path in listing.product.other_categories for name in path),
            ),
        )
        or departments_of(words(" ".join(listing.tags)), "", ())
        or _department_in_text(listing.product)
        or (SHOPS_IN["kids"] if "junior" in listing.name_words else NONE)
    )


def _department_in_text(product: Product) -> Values:
    """Only if the text speaks of one department and no other."""
    named = {
        found.lower()[0]
        for found in _WHOSE.findall(" ".join([*product.bullets, product.description])[: _TEXT_READ * 4])
    }
    return (
        frozenset({"men" if named == {"m"} else "women"})
        if named in ({"m"}, {"w"}, {"l"}, {"w", "l"})
        else NONE
    )


@lru_cache(maxsize=4096)
def _sizes_named(values: str) -> Values:
    """The "S/M" of a hat fits both. A trade's own names, such as "Super King", stand as they are."""
    if whole := canonical_size(values):
        return frozenset({whole})
    parts = re.split(r", |[|;/(]| - ", values.rstrip(")"))
    return frozenset(filter(None, map(canonical_size, parts))) or frozenset(
        filter(is_own_size, map(phrase, parts))
    )


def is_own_size(size: str) -> bool:
    return bool(_OWN_SIZE.fullmatch(size))


def _sizes(listing: ListingTexts) -> Values:
    parts = (part.strip() for part in _TITLE_PARTS.split(listing.name)[1:])
    in_title = [part for part in parts if part.startswith("size") or not any(map(str.isdigit, part))]
    in_title += _SIZE_AT_THE_END.findall(listing.name)
    return _sizes_named(listing.field("size")) or frozenset(filter(None, map(canonical_size, in_title)))


def _same_material(value: str) -> Values:
    """Wooden is wood. Merino is wool, but only a listing that says merino shows it to be so."""
    names = {phrase(value), *synonyms(phrase(value))}
    return frozenset(
        usual
        for usual in _MATERIALS.find(words(value))
        if any(name == usual or name[:4] == usual[:4] for name in names)
        or usual.startswith("faux ")
        or (value.endswith(usual) and value.startswith(("real", "genuine")))
    )


def _itself(value: str) -> Values:
    return frozenset({value})


STANDARD: dict[str, Standard] = {
    "color": Standard(
        "Color",
        r"(?:(?:primary|main|base|product|band|frame|dominant|generic|filter|search) ?)?"
        r"(?:colou?r(?:way)?s?|shade)(?: name| family| group| range| description| filter)?",
        colors_named,
        _colors,
        meant=lambda value: frozenset({phrase(value), *synonyms(phrase(value))}),
        akin=colors_named,
    ),
    "size": Standard(
        "Size",
        r"(?:(?:shoe|clothing|ring|waist|us|uk|eu|euro) ?)?sizes?(?: name| us| uk| eu)?|waist",
        _sizes_named,
        _sizes,
        meant=_itself,
    ),
    "material": Standard(
        "Material",
        r"(?:\w+ )?(?:materials?|composition|metal)(?: type| composition)?|fabric(?: type| composition)?",
        lambda value: materials_in(words(value)),
        _materials,
        meant=_same_material,
        akin=lambda value: _MATERIALS.find(words(value)),
    ),
    "gender": Standard(
        "Department",
        r"department|(?:target )?(?:gender|audience)|sex|age ?group|suggested users|ideal for",
        lambda value: departments_of([], value, ()),
        _departments,
        meant=lambda value: SHOPS_IN.get(value, NONE),
    ),
    "brand": Standard(
        "Brand",
        r"brand(?: name)?",
        lambda value: _itself(phrase(value)),
        lambda listing: _itself(phrase(listing.product.brand or listing.field("brand"))) - {""},
        meant=lambda value: _itself(phrase(value)),
    ),
}
