"""What listings say in their own words: that a product has something, or that it is free of it."""

import re
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from tools.arrays import NO_PRODUCTS, Numbers, contains, union, without
from tools.attributes.roles import Role
from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import ANYWHERE, DETAILS, LABELS, OWN_TEXT, TITLE
from tools.catalog.naming import name_of
from tools.catalog.product import Product
from tools.language import word_lists
from tools.language.denials import COMPARING, DENYING, NEGATING, Mention, is_negated_at, mention_at
from tools.language.designations import TIERS, model_in
from tools.language.thesaurus import opposites_of, signs_of
from tools.language.words import fold, phrase, singular, stem, words

_INGREDIENTS = re.compile(r"((?:\b\w+ )?ingredients?)\s*:([^\n]+)", re.IGNORECASE)
_ONLY_SOME = re.compile(r"\b(?:key|active|main|hero|star|highlighted|featured) ingredient", re.IGNORECASE)
_CASE_CHANGE = re.compile("(?<=[a-z])(?=[A-Z])")
_EXPLAINED = re.compile(r"(?:^|\s)[-•*] ?[A-Z][^:\n,]{2,60}: ?[A-Z][a-z]+,? [a-z]+\b")
_PROOF = re.compile(r"([a-z]+) ?(?:proof|resistant)")
_WITHOUT_IT = re.compile(r"\w+[ -]free\b")
_FEWEST_INGREDIENTS = 3
_FEWEST_AFTER_HIGHLIGHTS = 5
_LONGEST_BARE_ITEM = 8
_LONGEST_INGREDIENT = 3
_MOST_READ = 1500
"""Listings, for one word. Those past it count as not stating it."""
_SHORTEST_INSIDE_A_WORD = 6

ALLERGENS = {name: sources for names, sources in word_lists.rules("allergens.txt") for name in names}
_DECLARATIONS = {name: phrases for names, phrases in word_lists.rules("free-from.txt") for name in names}


class Claims(NamedTuple):
    affirmed: Numbers
    denied: Numbers
    """These name it only to say that they lack it."""
    unread: Numbers = NO_PRODUCTS
    compared: Numbers = NO_PRODUCTS
    """These name it only as what they are not: it is neither theirs nor declared absent."""


@lru_cache(maxsize=2048)
def claims_about(catalog: Catalog, names: tuple[str, ...], fields: str = ANYWHERE) -> Claims:
    """`names` are the ways to write one thing."""
    return _claims(catalog, names, fields)


def affirming(catalog: Catalog, names: tuple[str, ...], among: Numbers) -> Numbers:
    """Those of `among` that have the thing. No other listing is read. Both are in ascending order."""
    return _claims(catalog, names, ANYWHERE, among).affirmed


def _claims(catalog: Catalog, names: tuple[str, ...], fields: str, among: Numbers | None = None) -> Claims:
    fulltext = catalog.fulltext
    exact = fulltext.holding_any(names, fields)
    loose = without(union(fulltext.holding_together(names[0], fields)), exact)
    holders = union(exact, loose)
    if "second hand" in names:  # In prose, "used" is nearly always a verb.
        in_a_column = fulltext.holding("condition used", DETAILS)
        holders = union(holders, fulltext.holding("used", LABELS), in_a_column)
    asked = holders if among is None else holders[contains(among, holders)]
    if not len(asked):
        return Claims(asked, NO_PRODUCTS)
    doubting = NEGATING if _is_a_denial(names[0]) else (*DENYING, *NEGATING, *COMPARING)
    cues = tuple(cue for cue in dict.fromkeys(doubting) if cue not in words(names[0]))
    doubtful = holders[contains(fulltext.holding_near(names, cues), holders)]
    if len(loose):
        negated = fulltext.holding_near(tuple(words(names[0])[-1:]), NEGATING)
        doubtful = union(doubtful, loose[contains(negated, loose)])
    read, unread = (some[contains(asked, some)] for some in np.split(doubtful, [_MOST_READ]))
    mentions = np.array([_mention_by(catalog, number, names) for number in read.tolist()])
    denied, compared = (read[mentions == each] for each in (Mention.DENIED, Mention.COMPARED))
    return Claims(without(asked, union(denied, unread, compared)), denied, unread, compared)


def _is_a_denial(name: str) -> bool:
    """As "non slip" and "vegan" are, so that the words around them are read otherwise."""
    return not set(DENYING).isdisjoint(words(name))


def having(catalog: Catalog, thing: str) -> Numbers:
    """The products to keep from a shopper who refuses the thing. A doubt counts against the product."""
    vocabulary = catalog.vocabulary
    names = (thing, *vocabulary.synonyms(thing), *vocabulary.derived(thing))
    if thing.isalpha():  # What must not squeak is not squeaky, and has no squeaker.
        names += tuple(word for ending in ("y", "er") if vocabulary.count(word := stem(thing) + ending))
    if thing.endswith("y") and signs_of(thing[:-1]):  # "Minty".
        return having(catalog, thing[:-1])
    if " " not in thing and len(root := singular(thing)) >= _SHORTEST_INSIDE_A_WORD and root in ALLERGENS:
        names += vocabulary.ending_in(root)  # Methylparaben is a paraben.
    # Not everything under "Gloves & Mittens" is a mitten, so a kind is judged more narrowly.
    noun = singular(thing.rpartition(" ")[2])
    is_counted = catalog.plural(noun) != noun or not thing.endswith(noun)  # Chocolate may be in anything.
    is_a_kind = is_counted and vocabulary.is_kind(thing) and singular(thing) not in ALLERGENS
    claims = _of_being(catalog, names, noun) if is_a_kind else claims_about(catalog, names, OWN_TEXT)
    filed = catalog.attributes.roles(singular(thing)).get(Role.SHELF, NO_PRODUCTS)
    filed = union(filed, catalog.attributes.having_value(thing, catalog.columns.offer_product))
    lacking = union(_declaring(catalog, thing, TITLE), shown_to_lack(catalog, thing))
    in_doubt = union(claims.unread, claims.compared) if is_substance(thing) else claims.unread
    direct = without(union(claims.affirmed, in_doubt, filed), lacking)
    return union(direct, showing_signs_of(catalog, thing, claims.denied))


def _of_being(catalog: Catalog, names: tuple[str, ...], noun: str) -> Claims:
    """The prose about gloves may well speak of mittens, so of the prose only the opening words count."""
    labelled, told = (claims_about(catalog, names, fields) for fields in (LABELS, OWN_TEXT))
    roles = catalog.attributes.roles(noun)
    opening = union(*(roles.get(role, NO_PRODUCTS) for role in (Role.INTRODUCED, Role.IN_OPENING)))
    introduced = told.affirmed[contains(opening, told.affirmed)]
    return labelled._replace(affirmed=union(labelled.affirmed, introduced))


def showing_signs_of(catalog: Catalog, thing: str, denying: Numbers = NO_PRODUCTS) -> Numbers:
    """The products with something that contains the thing, or that is a sort of it."""
    signs = dict.fromkeys((*ALLERGENS.get(singular(thing), ()), *signs_of(thing)))
    found = (claims_about(catalog, (sign,), OWN_TEXT) for sign in signs)
    showing = union(*(products for each in found for products in (each.affirmed, each.unread)))
    # Gluten-free bread may be made with gluten-free wheat starch, and oat milk is no dairy.
    return without(showing, union(denying, _declaring(catalog, thing)))


def broader_allergens(thing: str) -> list[str]:
    """Such as "nut", for "peanut"."""
    broader = [name for name, sources in ALLERGENS.items() if singular(thing) in sources and " " not in name]
    return [*broader, "nut"] if singular(thing) == "tree nut" else broader


def declared_free_of(catalog: Catalog, thing: str) -> Numbers:
    spellings = ((name, *catalog.vocabulary.synonyms(name)) for name in (thing, *broader_allergens(thing)))
    denying = (claims_about(catalog, names).denied for names in spellings)
    return union(*denying, _declaring(catalog, thing), shown_to_lack(catalog, thing))


def shown_to_lack(catalog: Catalog, thing: str) -> Numbers:
    """By a word such as "bagless" or "leakproof", or by an opposite. A title that has it prevails."""
    roots = (singular(thing), stem(thing)) if " " not in thing else ()
    lacks = (root + ending for root in roots for ending in ("less", "free", "proof"))
    lacking = _saying_any(catalog, (*lacks, *opposites_of(thing)), OWN_TEXT)
    lacking = union(lacking, unprotected(catalog, thing))
    return without(lacking, claims_about(catalog, (thing,), TITLE).affirmed) if len(lacking) else lacking


def unprotected(catalog: Catalog, thing: str) -> Numbers:
    """What has "no fire protection" is not fireproof, however near the words are."""
    if not (against := _PROOF.fullmatch(thing)):
        return NO_PRODUCTS
    phrases = (f"no {against[1]} {noun}" for noun in ("protection", "resistance", "rating"))
    return catalog.fulltext.holding_any((*phrases, f"not {against[1]} rated"), OWN_TEXT)


def free_of(catalog: Catalog, thing: str) -> Numbers:
    """The products declared free of the thing, or with a full list of ingredients. See also `having`."""
    names = {singular(name) for name in (thing, *ALLERGENS.get(singular(thing), ()))}
    lacking = [number for number, own in _ingredient_words(catalog).items() if names.isdisjoint(own)]
    return union(declared_free_of(catalog, thing), np.array(lacking, np.int64))


@lru_cache(maxsize=256)
def of_longer_models(catalog: Catalog, name: str) -> Numbers:
    """What is only for the "15 Pro" is not for the "15"."""
    if not (model := model_in(name)):
        return NO_PRODUCTS
    longer = catalog.fulltext.holding_any(tuple(f"{model} {tier}" for tier in TIERS), TITLE)[:_MOST_READ]
    itself = re.compile(rf"\b{model}\b(?! (?:{'|'.join(TIERS)})\b)")
    return longer[[not itself.search(phrase(catalog.at(int(number)).title)) for number in longer]]


def is_substance(thing: str) -> bool:
    """Whether people avoid it for their health, so that a listing's silence is not to be relied on."""
    name = singular(thing)
    return name in ALLERGENS or name in ALLERGENS["nut"] or name in ALLERGENS["shellfish"]


def is_an_ingredient(catalog: Catalog, name: str) -> bool:
    """Whether some listing of this shop has it as one."""
    near = catalog.fulltext.holding_near((name,), ("ingredients", "contains"))
    if len(without(near, catalog.fulltext.holding(f"{name} free"))):  # "Cruelty-free ingredients".
        return True
    return any(singular(name) in own for own in _ingredient_words(catalog).values())


def ingredients_of(product: Product) -> str | None:
    """The list, if there is a full one."""
    fields = ((name, value) for name, value in product.details.items() if "ingredient" in name.lower())
    inline = _INGREDIENTS.findall("\n".join([*product.bullets, product.description]))
    lists = (text for heading, text in (*fields, *inline) if not _ONLY_SOME.search(heading))
    return next((text for text in lists if _is_a_full_list(text, product)), None)


def _is_a_full_list(text: str, product: Product) -> bool:
    """A short one may be "see packaging", so the product must be named for what comes first in it."""
    first, *others = items = text.split(",")
    if _EXPLAINED.search(text):  # Only the highlights are explained, and the list itself may follow them.
        runs = groupby(":" not in item and len(words(item)) <= _LONGEST_BARE_ITEM for item in items)
        return any(is_bare and len(list(run)) >= _FEWEST_AFTER_HIGHLIGHTS for is_bare, run in runs)
    named = map(singular, words(_WITHOUT_IT.sub("", fold(product.title))))
    is_named_for_it = 0 < len(words(first)) <= _LONGEST_INGREDIENT and singular(words(first)[-1]) in named
    return len(others) + 1 >= _FEWEST_INGREDIENTS or is_named_for_it


def _declaring(catalog: Catalog, thing: str, fields: str = OWN_TEXT) -> Numbers:
    return _saying_any(catalog, tuple(_DECLARATIONS.get(singular(thing), ())), fields)


def _saying_any(catalog: Catalog, phrases: tuple[str, ...], fields: str) -> Numbers:
    """Word for word, and not after a denial: "not suitable for vegans" declares nothing."""
    holders = ((each, catalog.fulltext.holding(each, fields)) for each in phrases)
    return union(*(_claims(catalog, (each,), fields, own).affirmed for each, own in holders if len(own)))


@lru_cache(maxsize=4)
def _ingredient_words(catalog: Catalog) -> dict[int, frozenset[str]]:
    """An export may have lost the breaks between them, as in "WaterFragrance"."""
    naming = map(int, catalog.fulltext.holding("ingredients", OWN_TEXT)[: 4 * _MOST_READ])
    lists = ((number, ingredients_of(catalog.at(number))) for number in naming)
    return {
        number: frozenset(map(singular, words(_CASE_CHANGE.sub(" ", text)))) for number, text in lists if text
    }


@lru_cache(maxsize=256)
def _patterns(catalog: Catalog, names: tuple[str, ...]) -> tuple[re.Pattern[str], ...]:
    """The names as they are, and then those of two words turned round: "safe in the dishwasher"."""
    forms = catalog.vocabulary.forms
    each = [[f"(?:{'|'.join(forms(word) or [word])})" for word in words(name)] for name in names]
    straight = [r"\W+".join(name) for name in each]
    turned = [rf"{name[1]}(?: \w+){{0,2}} {name[0]}" for name in each if len(name) == 2]
    return tuple(re.compile(rf"\b(?:{'|'.join(some)})\b") for some in (straight, turned) if some)


@lru_cache(maxsize=20_000)
def _mention_by(catalog: Catalog, number: int, names: tuple[str, ...]) -> Mention:
    """The name decides if it speaks of the thing. Otherwise one mention that affirms it is enough."""
    product = catalog.at(number)
    details = (f"{name}: {value}" for name, value in product.details.items())
    texts = [fold(name_of(product)), fold("\n".join([*product.bullets, product.description, *details]))]
    for pattern, text in ((pattern, text) for pattern in _patterns(catalog, names) for text in texts):
        spans = [found.span() for found in pattern.finditer(text)]
        if spans and _is_a_denial(names[0]):
            is_negated = any(is_negated_at(text, *span) for span in spans)
            return Mention.DENIED if is_negated else Mention.AFFIRMED
        if mentions := {mention_at(text, *span) for span in spans}:
            return next(each for each in Mention if each in mentions)
    return Mention.AFFIRMED
