"""The part that each word plays in a listing's name: a cover for a sofa is a cover, and no sofa."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import takewhile

from tools.attributes.standard import ListingTexts
from tools.catalog.kinds import category_nouns, is_product_noun, may_be_head
from tools.language import word_lists
from tools.language.lexicon import FILLER
from tools.language.units import UNITS
from tools.language.words import singular, words

NAMELESS = ""
"""The head noun of a name that does not say what the product is."""

_OPENING = re.compile(r"(?:[^\s.!?]+(?:\.\d\w*)?\s?){0,10}")
_PLACING = re.compile(
    r"(?<![\w-])(?:under|underneath|beneath|inside|into|onto|behind|beside|than|your)(?![\w-])"
)
"""What follows one of these is another thing: "Wear under boxing gloves"."""
_OPENS_WITH_A_VERB = re.compile(r"([a-z]{2,}[^\Wsui]s) (?:an?|the|any|every|all|most|to|up|out|off|over)\b")
_CLAUSE_END = re.compile(r",|[(\[|:;–—]| - |- | -")
_JOINER = re.compile(r"[&+]|\band\b| / ")
_FIT_FIRST = re.compile(r"(?P<maker>(?:\S+ ){0,3}?)compatible (?:with|for) ")
_THROWN_IN = re.compile(r" \+ (?=\d)")
_FORMS = word_lists.phrases("forms.txt")
_FOR_OTHERS = word_lists.phrases("accessories.txt") | word_lists.phrases("parts-and-care.txt")
_LONGEST_MODEL_NAME = 2
_PACKINGS = frozenset({"jar", "tin", "can", "tub", "pouch", "carton", "canister", "bottle", "bag", "box"})
"""After a measure, as in "Saffron 14 Gram Jar"."""
_FOR = frozenset({"for", "fits", "fit", "compatible", "replaces"})
_WITH = frozenset({"with", "w", "in", "featuring", "includes", "including", "by", "from", "on", "without"})


class Role(IntEnum):
    HEAD = 0
    """It ends the first phrase: "Olive Oil, 2 L"."""
    LATER_HEAD = 1
    """It ends a later one: "Acme, Olive Oil"."""
    JOINED = 2
    """It is one of several things: "Table and 4 Chairs"."""
    INSIDE = 3
    DESCRIBING = 4
    """It comes straight before the name of another thing: "Sofa Cover"."""
    WITH = 5
    FOR = 6
    SHELF = 7
    """It is the noun of the narrowest category."""
    SHARED_SHELF = 8
    """It is one of that category's nouns: "Sofas & Armchairs"."""
    ABOVE_SHELF = 9
    BEFORE_FORM = 10
    """It comes before a word for the form that a thing is sold in: "Green Tea Bags"."""
    INTRODUCED = 11
    """It names the product in the opening words of the description."""
    IN_OPENING = 12
    """It is any other of those words, up to a link such as "for"."""


_IN_A_NAME = (Role.LATER_HEAD, Role.INSIDE, Role.BEFORE_FORM)


def roles_of(listing: ListingTexts) -> set[tuple[Role, str]]:
    """Each word is in the singular."""
    product = listing.product
    paths = [product.categories, *product.other_categories, [product.details.get("Type", "")]]
    shelved = {role for path in paths for role in _in_categories(tuple(filter(None, path)))}
    named = set(_in_name(listing.name, frozenset(noun for _, noun in shelved)))
    introduced = set(_introduced(product.description))
    nouns = {
        singular(word) for role, word in named if role not in (Role.WITH, Role.FOR) and is_product_noun(word)
    }
    if not nouns or _is_a_models_name(listing, nouns, {word for _, word in shelved | introduced}):
        named.add((Role.HEAD, NAMELESS))
    return shelved | {(role, singular(word)) for role, word in named | introduced}


def _is_a_models_name(listing: ListingTexts, nouns: set[str], told: set[str]) -> bool:
    """A drive may be called "Pebble 2TB". Neither its category nor its description then has the noun."""
    is_short = sum(map(str.isalpha, listing.name_words)) <= _LONGEST_MODEL_NAME
    return (
        is_short
        and any(map(is_product_noun, told))
        and nouns.isdisjoint({*map(singular, told), *_FOR_OTHERS})
    )


def _introduced(description: str) -> Iterator[tuple[Role, str]]:
    opening = next(iter(_OPENING.findall(description[:200].lower())), "")
    if (verb := _OPENS_WITH_A_VERB.match(opening)) and not is_product_noun(verb[1]):
        return  # "Fits any cage" tells what the product does, to another thing.
    for role, word in _in_name(_PLACING.sub("with", opening)):
        if role in (Role.HEAD, Role.JOINED) or (role in _IN_A_NAME and is_product_noun(word)):
            yield Role.INTRODUCED, word
        elif role not in (Role.WITH, Role.FOR) and word not in FILLER:
            yield Role.IN_OPENING, word


@lru_cache(maxsize=8192)
def _in_categories(path: tuple[str, ...]) -> frozenset[tuple[Role, str]]:
    roles = set()
    for nouns, is_narrowest in category_nouns(path):
        role = Role.SHARED_SHELF if len(nouns) > 1 else Role.SHELF if is_narrowest else Role.ABOVE_SHELF
        if is_narrowest or len(nouns) == 1:
            roles |= {(role, singular(noun)) for noun in nouns}
    return frozenset(roles)


def _in_name(name: str, shelf_nouns: frozenset[str] = frozenset()) -> Iterator[tuple[Role, str]]:
    ending = Role.HEAD
    name = _THROWN_IN.sub(" with ", name.replace("-compatible", ""))
    for clause in _CLAUSE_END.split(_with_the_thing_first(name)):
        link, things = None, []
        for said in map(words, _JOINER.split(clause)):
            cut = 0 if link else next((place for place in range(len(said)) if _links(said, place)), len(said))
            things.append(said[:cut])
            for word in said[cut:]:
                link = Role.FOR if word in _FOR else link or Role.WITH
                yield link, word
        named = [(thing, head) for thing in things if (head := _head_of(thing, shelf_nouns)) is not None]
        is_a_set = sum(is_product_noun(thing[head]) for thing, head in named) > 1
        for thing in things:
            is_last = bool(named) and thing is named[-1][0]
            yield from _in_phrase(
                thing, _head_of(thing, shelf_nouns), ending if is_last and not is_a_set else Role.JOINED
            )
        ending = Role.LATER_HEAD if named else ending


def _with_the_thing_first(name: str) -> str:
    """Sellers of spares may name what it fits before what it is: "Acme Compatible with Zeta 2 Bands"."""
    found = _FIT_FIRST.match(name)
    if not found or any(map(is_product_noun, words(found["maker"]))):
        return name
    clause = words(_CLAUSE_END.split(name[found.end() :])[0])
    fitted = takewhile(lambda word: word not in _FOR | _WITH, clause)
    nouns = list(filter(is_product_noun, fitted))
    return f"{found['maker']} {nouns[-1]} {name[found.end('maker') :]}" if nouns else name


def _in_phrase(said: list[str], head: int | None, ending: Role) -> Iterator[tuple[Role, str]]:
    for place, (word, following) in enumerate(zip(said, [*said[1:], ""], strict=False)):
        # A chest of drawers is a chest, and a box of chocolates is chocolates.
        if place == head or (following == "of" and may_be_head(word)):
            yield ending, word
        elif place + 1 == head and following in _FORMS:
            yield Role.BEFORE_FORM, word
        else:
            yield Role.DESCRIBING if place + 1 == head or is_product_noun(following) else Role.INSIDE, word


def _links(said: list[str], place: int) -> bool:
    """The "in" of "3 in 1 jacket" and the "on" of "slip on shoes" link nothing."""
    word, before = said[place], said[place - 1] if place else ""
    if word in ("in", "on", "fit"):
        return (
            is_product_noun(before)
            or before == "unit"
            or (word == "in" and before.endswith("s") and may_be_head(before))
        )
    if word in ("with", "by") and _is_inside_a_slogan(said, place):
        return False
    return word in _FOR or word == "with" or (word in _WITH and place > 0)


def _is_inside_a_slogan(said: list[str], place: int) -> bool:
    """As in "Wake Up Happy with Our Morning Face Cream"."""
    before, after = said[:place], said[place + 1 :]
    is_wordy = min(len(before), len(after)) >= 3 and not FILLER.isdisjoint(before)
    return is_wordy and is_product_noun(after[-1]) and not any(map(is_product_noun, before))


def _head_of(said: list[str], shelf_nouns: frozenset[str]) -> int | None:
    """The "ink" of "Pen Ink" is a colour, unless the product is filed under inks."""
    for place in reversed(range(len(said))):
        before = said[place - 1] if place else "^"
        is_counted = _counts(said[place]) and before[0].isdigit()
        is_the_packing = (
            said[place] in _PACKINGS and before in UNITS and any(map(is_product_noun, said[:place]))
        )
        is_filed_so = singular(said[place]) in shelf_nouns and may_be_head(said[place], "^")
        if (is_filed_so or may_be_head(said[place], before)) and not is_counted and not is_the_packing:
            return place
    return None


def _counts(word: str) -> bool:
    return word in UNITS or word in ("cup", "slice")
