"""One judge for each type of attribute. Each offer meets a wish, breaks it, or does not state it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from tools import thresholds
from tools.arrays import NO_PRODUCTS, Mask, Numbers, Scores, contains, union, without
from tools.attributes import claims
from tools.attributes.amounts import stated_for, with_side
from tools.attributes.attribute_file import NO, YES
from tools.attributes.grades import grades_in
from tools.attributes.roles import Role
from tools.attributes.shop_schema import PRICE, RATING, REVIEWS
from tools.attributes.standard import NONE, STANDARD, is_own_size
from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import BRAND, NAME, OPTIONS, OWN_TEXT, PROSE, TITLE
from tools.language.designations import spellings_of
from tools.language.lexicon import synonyms
from tools.language.units import UNITS
from tools.language.words import phrase, singular, stem, words
from tools.wishes import Amount, Range, Wish

_ROUNDING = 1e-6
_OF_GOLD = (
    *(f"{carats}{unit} gold" for carats in (9, 10, 14, 18, 22, 24) for unit in ("k", "ct")),
    *("solid gold", "yellow gold", "gold plated", "gold vermeil", "gold filled"),
)
_SIZE_WORDS = {"S": "small", "M": "medium", "L": "large"}


class Finding(NamedTuple):
    """Masks over offers. An offer in neither does not state it."""

    has: Mask
    lacks: Mask


class Verdict(NamedTuple):
    wishes: tuple[Wish, ...]
    """Several are alternatives."""
    met_each: tuple[Mask, ...]
    broken: Mask

    @property
    def met(self) -> Mask:
        return reduce(np.logical_or, self.met_each)

    @property
    def slot(self) -> str:
        return self.wishes[0].slot

    @property
    def wanted(self) -> bool:
        return self.wishes[0].wanted

    @property
    def is_firm(self) -> bool:
        return any(wish.firm for wish in self.wishes)


def judge(catalog: Catalog, wishes: Sequence[Wish]) -> list[Verdict]:
    """The kind that is wanted has a test of its own, and "around 40" has no limit to judge."""
    verdicts = []
    alternatives: defaultdict[str, list[Wish]] = defaultdict(list)
    for wish in wishes:
        if not wish.wanted:
            verdicts.append(_refused(catalog, wish))
        elif wish.slot != "category" and not (wish.range and wish.range.low is wish.range.high is None):
            alternatives[wish.slot if _is_choice(catalog, wish) else wish.id].append(wish)
    for group in alternatives.values():
        have, lack = zip(
            *(finding(catalog, wish.slot, wish.value, wish.range) for wish in group), strict=True
        )
        verdicts.append(Verdict(tuple(group), have, np.all(lack, axis=0)))
    return verdicts


@lru_cache(maxsize=128)
def finding(catalog: Catalog, slot: str, value: str, limits: Range | None = None) -> Finding:
    attribute = catalog.attributes.schema.attributes.get(slot)
    if limits:
        return _quantity(catalog, slot, limits)
    if attribute and attribute.type == "choice":
        return _choice(catalog, slot, value)
    if attribute and attribute.type == "yes/no":
        return _yes_or_no(catalog, slot)
    have, lack = zip(*(_yes_or_no(catalog, name) for name in phrase(value).split(" or ")), strict=True)
    return Finding(np.any(have, axis=0), np.all(lack, axis=0))


def offers_of(catalog: Catalog, products: Numbers) -> Mask:
    mask = np.zeros(catalog.size, bool)
    mask[products] = True
    offers: Mask = mask[catalog.columns.offer_product]
    return offers


def _is_choice(catalog: Catalog, wish: Wish) -> bool:
    attribute = catalog.attributes.schema.attributes.get(wish.slot)
    return attribute is not None and attribute.type == "choice" and not wish.range


def _refused(catalog: Catalog, wish: Wish) -> Verdict:
    if wish.slot in ("category", "feature", "style", "use_case"):
        having = claims.having(catalog, phrase(wish.value))
        titled = having[contains(catalog.fulltext.holding(phrase(wish.value), TITLE), having)]
        has = _by_variant(catalog, phrase(wish.value), having) | offers_of(catalog, titled)
    else:
        has = finding(catalog, wish.slot, wish.value, wish.range).has
    if wish.slot == "color":  # The column of a "Black and Gold Clutch" may only say black.
        named = without(*(catalog.fulltext.holding(wish.value, field) for field in (TITLE, BRAND)))
        has = has | offers_of(catalog, named[~catalog.columns.has_variants[named]])
        told = offers_of(catalog, catalog.fulltext.holding(wish.value, PROSE))
        has = has | (told & ~stating(catalog, "color"))
    if wish.slot == "material":
        has = has | offers_of(catalog, claims.showing_signs_of(catalog, phrase(wish.value)))
    is_clear = offers_of(catalog, claims.free_of(catalog, phrase(wish.value))) if wish.free_from else True
    return Verdict((wish,), (~has & is_clear,), has)


def _choice(catalog: Catalog, slot: str, value: str) -> Finding:
    choices, standard = catalog.attributes.choices(slot), STANDARD.get(slot)
    meant = standard.meant(value) if standard else {phrase(value), *synonyms(phrase(value))}
    grades = set() if standard else grades_in(value, slot)
    meant = grades or meant
    has, is_stated = (
        _marked(catalog, [choices[each] for each in meant if each in choices]),
        stating(catalog, slot),
    )
    akin = _marked(
        catalog, [choices[each] for each in (standard.akin(value) if standard else NONE) if each in choices]
    )
    if slot == "material":
        # A listing names many materials in passing, but a variant's own option is the one it is made of.
        names = (phrase(value), *catalog.vocabulary.synonyms(phrase(value)))
        named, denied, _, compared = claims.claims_about(catalog, names, OWN_TEXT)
        imitations = _marked(catalog, [choices.get(f"faux {value}", NO_PRODUCTS)])
        has = has & ~offers_of(catalog, union(denied, compared))
        has = has | (_by_variant(catalog, phrase(value), named) & ~imitations)
    elif slot == "color" and value == "silver":  # Silver is its own colour, and listings do not say both.
        has = has | _marked(
            catalog, [catalog.attributes.choices("material").get("sterling silver", NO_PRODUCTS)]
        )
    elif slot == "color" and value == "gold":
        has = has | (offers_of(catalog, catalog.fulltext.holding_any(_OF_GOLD, OWN_TEXT)) & ~is_stated)
    elif slot == "color":  # A column may say "blue" of what the title calls navy.
        has = has | (akin & offers_of(catalog, catalog.fulltext.holding(value, TITLE)))
    elif slot == "brand":
        is_for = (
            catalog.attributes.roles(singular(words(value)[0])).get(Role.FOR, NO_PRODUCTS)
            if words(value)
            else NO_PRODUCTS
        )
        has = has | offers_of(catalog, np.setdiff1d(catalog.fulltext.holding(value, NAME), is_for))
    elif (standard is None and not grades) or (slot == "size" and is_own_size(value)):
        told = (
            catalog.fulltext.holding(value, TITLE),
            catalog.fulltext.holding_together(f"{value} {slot}", PROSE),
        )
        has = has | (offers_of(catalog, union(*told)) & ~is_stated)
    elif slot == "size":
        # Without variants, a listing shows one size of the several that it may be sold in.
        is_varied = catalog.columns.has_variants[catalog.columns.offer_product]
        is_stated = is_stated & is_varied
        in_text = offers_of(catalog, catalog.fulltext.holding(f"size {value}", OWN_TEXT))
        in_title = offers_of(catalog, catalog.fulltext.holding(_SIZE_WORDS.get(value, ""), TITLE))
        has = has | ((in_text | (in_title & ~stating(catalog, slot))) & ~is_varied)
    return Finding(has, is_stated & ~has & ~akin)


def _yes_or_no(catalog: Catalog, name: str) -> Finding:
    """A column decides where there is one. Otherwise the listing's own words do."""
    answers = catalog.attributes.choices(name)
    if YES in answers or NO in answers:
        return Finding(*(_marked(catalog, [answers.get(answer, NO_PRODUCTS)]) for answer in (YES, NO)))
    vocabulary = catalog.vocabulary
    said = claims.claims_about(
        catalog, (name, *vocabulary.synonyms(name), *vocabulary.derived(name), *spellings_of(name))
    )
    lacking = union(claims.of_longer_models(catalog, name), claims.shown_to_lack(catalog, name))
    affirmed = union(said.affirmed, claims.showing_signs_of(catalog, name, said.denied))
    if name.endswith((" fit", " cut")):  # A "Slim Jean" has a slim fit.
        affirmed = union(affirmed, catalog.fulltext.holding(name.rpartition(" ")[0], TITLE))
    has = _by_variant(catalog, name, without(affirmed, lacking))
    return Finding(has, offers_of(catalog, union(said.denied, said.affirmed, lacking)) & ~has)


def _quantity(catalog: Catalog, slot: str, limits: Range) -> Finding:
    if slot in (PRICE, RATING, REVIEWS) or not isinstance(limits, Amount):
        values = standard_figures(catalog, slot)
        has = _within(values, values, limits, _ROUNDING)
        return Finding(has, ~has & ~np.isnan(values))
    if limits.ends_only:
        ends = ({"low": end, "high": end, "ends_only": False} for end in (limits.low, limits.high))
        have, lack = zip(
            *(_quantity(catalog, slot, limits.model_copy(update=end)) for end in ends), strict=True
        )
        return Finding(np.any(have, axis=0), np.any(lack, axis=0) & ~np.any(have, axis=0))
    if limits.sides:
        numbers = (limits.low, *limits.sides)
        each = [with_side(catalog, number or 0, limits.unit, numbers.count(number)) for number in numbers]
        has = np.all(each, axis=0)
        return Finding(has, ~has & np.any(each, axis=0))
    stated = stated_for(catalog, limits)
    slack = np.where(stated.is_converted, thresholds.SAME_MEASURE, _ROUNDING)
    is_within = _within(stated.low, stated.high, limits, slack)
    has = _marked(catalog, [stated.offers[is_within]])
    if limits.low is None and limits.unit and UNITS[limits.unit].dimension == "length":
        # A case of "79 x 47 x 31 cm" is not shown to be under 68 cm tall.
        has &= ~_marked(catalog, [stated.offers[~is_within]])
    return Finding(has, _marked(catalog, [stated.offers]) & ~has)


def standard_figures(catalog: Catalog, slot: str) -> Scores:
    """Each offer's rating, number of reviews or price."""
    columns = catalog.columns
    if slot == RATING:
        return columns.rating[columns.offer_product].astype(float).round(3)
    if slot == REVIEWS:
        return np.where(np.isnan(columns.rating), np.nan, columns.reviews)[columns.offer_product]
    return columns.offer_price


def _within(low: Scores, high: Scores, limits: Range, slack: Scores | float) -> Mask:
    """A stated range such as "23-25" meets any wish that it overlaps."""
    least, most = limits.low or 0, np.inf if limits.high is None else limits.high
    within: Mask = (high >= least * (1 - slack)) & (low <= most * (1 + slack))
    only_touches = (low < high) & (least < most) & ((high == least) | (low == most))
    if limits.low and limits.high:  # "15-20" is not "20-30".
        within &= ~only_touches
    return within


def _by_variant(catalog: Catalog, name: str, products: Numbers) -> Mask:
    """Where only some of a product's options name the thing, only those variants have it."""
    offers = offers_of(catalog, products)
    telling = [word for word in words(name) if len(catalog.fulltext.holding(word, OPTIONS))]
    in_options = union(*(catalog.fulltext.holding(word, OPTIONS) for word in telling))
    for number in np.intersect1d(in_options, products)[:500]:
        variants = catalog.at(int(number)).variants
        stems = {stem(word) for word in telling}
        shared = np.array(
            [len(stems & set(map(stem, words(" ".join(v.options.values()))))) for v in variants]
        )
        first = catalog.columns.first_offer[number]
        offers[first : first + len(variants)] = shared == shared.max()
    return offers


@lru_cache(maxsize=32)
def stating(catalog: Catalog, slot: str) -> Mask:
    return _marked(catalog, list(catalog.attributes.choices(slot).values()))


def _marked(catalog: Catalog, groups: list[Numbers]) -> Mask:
    mask = np.zeros(len(catalog.columns.offer_product), bool)
    mask[np.concatenate([NO_PRODUCTS, *groups])] = True
    return mask
