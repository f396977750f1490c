"""Which products are what the shopper is after, before any limit filters them."""

import re

import numpy as np

from tools.arrays import NO_PRODUCTS, Numbers, Scores, contains, union
from tools.catalog.fulltext import HEADLINE
from tools.language.lexicon import DEPARTMENT_WORDS, FILLER, RECIPIENTS
from tools.language.words import words
from tools.ranking.belief import Belief
from tools.search.search import Search

_PLAUSIBLE_WITHIN = 5.0
"""In nats below the likeliest candidate."""
_FEWEST_PLAUSIBLE = 12
_SAME_THING = 0.5
"""The cosine from which a title is taken to name what the shopper named in other words."""
_ABOUT_LIMITS_OR_PRIORS = re.compile(r"_met$|_broken$|^(avoided|price_|prior_|popularity|profile)")


def pool_of(search: Search, belief: Belief) -> Numbers:
    """Empty when the shop has no such thing. Since limits play no part, none can swap the product."""
    if len(search.coded):
        return search.coded
    relevance = _relevance(belief)
    if search.quoting.is_sure:
        return union(_plausible(belief, relevance, fewest=1), _named_kind(search))
    if search.kind and len(search.kind.members):
        return union(search.kind.members, _outranking(belief, relevance, search.kind.members))
    if search.kind and search.kind.is_firm and not _sold_by_another_name(search, belief):
        return NO_PRODUCTS
    if not _names_a_topic(search):
        return np.arange(search.catalog.size)
    if not search.meaning and not any(_is_listed(search, term.names + term.hints) for term in search.terms):
        return NO_PRODUCTS
    return _plausible(belief, relevance, _FEWEST_PLAUSIBLE)


def with_described_features(search: Search, numbers: Numbers) -> Numbers:
    """Sorting ignores the belief, so "cheapest waterproof jacket" has to hold to "waterproof" here."""
    described = [wish.value for wish in search.wishes if wish.wanted and wish.firm and wish.slot != "budget"]
    for term in search.terms:
        if any(term.text in words(value) for value in described):
            holds = contains(search.catalog.fulltext.holding_any(term.names), numbers)
            numbers = numbers[holds] if holds.any() and not _is_judged(search, term.text) else numbers
    return numbers


def _relevance(belief: Belief) -> Scores:
    about_the_product = (
        term for name, term in belief.terms.items() if not _ABOUT_LIMITS_OR_PRIORS.search(name)
    )
    return sum(about_the_product, np.zeros(len(belief.numbers)))


def _plausible(belief: Belief, relevance: Scores, fewest: int) -> Numbers:
    ranked = np.sort(relevance)[::-1]
    floor = min(ranked[0] - _PLAUSIBLE_WITHIN, ranked[:fewest][-1])
    return belief.numbers[(relevance >= floor) & ((relevance > ranked[-1]) | (ranked[-1] >= ranked[0] - 1))]


def _named_kind(search: Search) -> Numbers:
    only_names_a_shelf = not any(search.quoting.values.values())
    return search.kind.members if search.kind and only_names_a_shelf else NO_PRODUCTS


def _outranking(belief: Belief, relevance: Scores, members: Numbers) -> Numbers:
    """The category may be a wrong guess, so it does not shut out what fits the words better."""
    best_member = relevance[contains(members, belief.numbers)].max(initial=-np.inf)
    return belief.numbers[relevance > best_member] if np.isfinite(best_member) else NO_PRODUCTS


def _sold_by_another_name(search: Search, belief: Belief) -> bool:
    assert search.kind
    hints = tuple(
        hint for term in search.terms if search.kind.name.endswith(term.text) for hint in term.hints
    )
    if len(search.catalog.fulltext.holding_any(hints, HEADLINE)):
        return True
    if not search.meaning:
        return False
    vectors, name = search.meaning.vectors, search.meaning.encoder.vector(search.kind.name)
    return bool(vectors.similarity(vectors.title[belief.numbers], name[None]).max() >= _SAME_THING)


def _names_a_topic(search: Search) -> bool:
    """False for "anything in black under $20", where the limits are all there is."""
    spoken = (word for term in search.terms for word in term.text.split() if word not in FILLER)
    return any(not _is_judged(search, word) for word in spoken)


def _is_judged(search: Search, word: str) -> bool:
    judged = (wish.value for verdict in search.verdicts for wish in verdict.wishes)
    return word in DEPARTMENT_WORDS or word in RECIPIENTS or any(word in words(value) for value in judged)


def _is_listed(search: Search, phrases: tuple[str, ...]) -> bool:
    return bool(len(search.catalog.fulltext.holding_any(phrases)))
