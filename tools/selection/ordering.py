"""The order of a list: what can be bought first, then by belief or by the sort that was asked for."""

import re

import numpy as np

from tools.arrays import NO_PRODUCTS, Mask, Numbers, Scores, contains, union
from tools.attributes.claims import broader_allergens, declared_free_of, free_of, having
from tools.attributes.judges import finding, stating
from tools.catalog.catalog import Catalog
from tools.language.words import phrase
from tools.parts import Part
from tools.popularity import trusted_rating
from tools.ranking.belief import Belief
from tools.search.limits import Limits, by_product
from tools.search.search import Search
from tools.wishes import Wish, is_an_age

_REPEAT_COST = 0.4
_SEEN_COST = 2.0
_ALWAYS_KEPT = 3
_VARIED_AMONG = 40
_FEW = 0.3
_ABOUT_LIMITS_OR_PRIORS = re.compile(r"(?<!gender)_(met|broken)$|^(avoided|price_|prior_|popularity|profile)")


def scores_of(belief: Belief, numbers: Numbers) -> Scores:
    """Products that were no candidates come after all that were, the popular ones first."""
    prior = belief.catalog.prior[numbers]
    unranked = belief.scores.min() - 1 + prior - prior.max(initial=0)
    ranked = belief.scores.take(belief.numbers.searchsorted(numbers), mode="clip")
    return np.where(contains(belief.numbers, numbers), ranked, unranked)


def in_order(search: Search, belief: Belief, limits: Limits, numbers: Numbers) -> Numbers:
    keys: list[Scores | Numbers] = [search.catalog.columns.id_order[numbers], -scores_of(belief, numbers)]
    if search.request.sort:
        keys.append(_sort_key(search, limits)[numbers])
    return numbers[np.lexsort([*keys, doubts_about(search, limits, numbers)])]


def relevance_of(belief: Belief) -> Scores:
    """The part of each candidate's score that is about what it is, and not about limits or popularity."""
    terms = (term for name, term in belief.terms.items() if not _ABOUT_LIMITS_OR_PRIORS.search(name))
    return sum(terms, np.zeros(len(belief.numbers)))


def once_each(search: Search, ordered: Numbers, seen: Numbers = NO_PRODUCTS) -> Numbers:
    """Of identical listings, only the first. None at all if one of them has been `seen`."""
    originals = search.catalog.attributes.originals
    ordered = ordered[~np.isin(originals[ordered], originals[seen])]
    return ordered[np.sort(np.unique(originals[ordered], return_index=True)[1])]


def varied(search: Search, belief: Belief, ordered: Numbers) -> Numbers:
    """Makes room on a page, without ruling anything out.

    When browsing, each product of a kind makes the next of that kind count for less. When the shopper has
    seen a product and describes on, it counts for less too, unless it is among the very best.
    """
    head = ordered[:_VARIED_AMONG]
    scores = scores_of(belief, head)
    if search.route == "browsing":
        kinds = search.catalog.columns.kind[head]
        scores -= _REPEAT_COST * np.tril(kinds[:, None] == kinds, -1).sum(axis=1)
    if search.describes_further and search.is_on(Part.ELIMINATION):
        seen = search.numbers_of(search.request.shown_since(search.request.last_override))
        scores[_ALWAYS_KEPT:] -= _SEEN_COST * contains(seen, head[_ALWAYS_KEPT:])
    order = np.lexsort((-scores, doubts_about(search, search.limits, head)))
    return np.concatenate([head[order], ordered[_VARIED_AMONG:]])


def doubts_about(search: Search, limits: Limits, numbers: Numbers) -> Numbers:
    """What is sold out comes last, and before it what fits only by inference, or only just."""
    catalog = search.catalog
    is_inferred = np.isnan(catalog.columns.price[numbers]) & limits.has_budget
    is_choosing = not search.has_one_in_mind and search.voice != "quoting"
    for wish in (wish for wish in search.wishes if wish.firm and not search.request.sort):
        if not wish.wanted and (is_choosing or wish.personal):
            is_inferred |= _only_just_passes(catalog, wish, numbers)
        elif is_an_age(wish) and search.firm_kind:
            is_inferred |= ~by_product(
                catalog.columns, finding(catalog, wish.slot, wish.value, wish.range).has
            )[numbers]
    if is_choosing and not search.request.sort:
        is_inferred |= _is_for_a_child_unasked(search, numbers) | _is_at_the_limit(search, limits, numbers)
    doubts: Numbers = 2 * ~limits.in_stock[numbers] + is_inferred
    return doubts


def _only_just_passes(catalog: Catalog, refusal: Wish, numbers: Numbers) -> Mask:
    """Mostly for saying nothing, where others say what they are made of."""
    thing = phrase(refusal.value)
    if refusal.slot == "material":
        return ~by_product(catalog.columns, stating(catalog, "material"))[numbers]
    if refusal.slot != "feature":
        return np.zeros(len(numbers), bool)
    if not (refusal.free_from and refusal.personal):
        return ~contains(free_of(catalog, thing), numbers)
    # Whoever is allergic to peanuts is not offered hazelnuts first.
    akin = union(*(having(catalog, name) for name in broader_allergens(thing)))
    return ~contains(declared_free_of(catalog, thing), numbers) | contains(akin, numbers)


def _is_at_the_limit(search: Search, limits: Limits, numbers: Numbers) -> Mask:
    """$30 passes for "under $30", but only just."""
    ceilings = [w.budget.high for w in search.wishes if w.budget and w.budget.high and w.budget.low is None]
    return np.isin(limits.price[numbers], ceilings)


def _is_for_a_child_unasked(search: Search, numbers: Numbers) -> Mask:
    """Where most of the kind are for adults, whoever does not say is shopping for one."""
    catalog, kind = search.catalog, search.firm_kind
    if not kind or any(wish.slot == "gender" for wish in search.wishes):
        return np.zeros(len(numbers), bool)
    offers = finding(catalog, "gender", "kids").has & ~finding(catalog, "gender", "adults").has
    for_children = by_product(catalog.columns, offers)
    is_rare: Mask = for_children[numbers] & (for_children[kind.members].sum() < _FEW * len(kind.members))
    return is_rare


def _sort_key(search: Search, limits: Limits) -> Scores:
    """Lowest first. NaN sorts last, so an unknown price is neither the cheapest nor the dearest."""
    match search.request.sort:
        case "price_low":
            return limits.price
        case "price_high":
            return -limits.price
        case "least":
            return search.sort_figures
        case "most":
            return -search.sort_figures
        case "rating":
            return -trusted_rating(search.catalog.columns)
        case _:
            return -search.catalog.prior
