"""Which products are what the shopper is after, before any limit filters them."""

import re

import numpy as np

from tools.arrays import NO_PRODUCTS, Numbers, Scores, contains, union
from tools.catalog.fulltext import HEADLINE
from tools.language.lexicon import FILLER
from tools.language.words import phrase
from tools.ranking.belief import Belief
from tools.search.kinds import Kind
from tools.search.search import Search
from tools.search.statements import term_of

_PLAUSIBLE_WITHIN = 5.0
"""In nats below the likeliest candidate."""
_FEWEST_PLAUSIBLE = 12
_MARGIN_A_WORD = 0.8
_WIDEST_MARGIN = 4.0
_SAME_THING = 0.5
"""The cosine from which a title is taken to name what the shopper named in other words."""
_ABOUT_LIMITS_OR_PRIORS = re.compile(r"(?<!gender)_(met|broken)$|^(avoided|price_|prior_|popularity|profile)")


def pool_of(search: Search, belief: Belief) -> Numbers:
    """Empty when the shop has no such thing. Since limits play no part, none can swap the product."""
    if len(search.coded):
        return search.coded
    relevance = _relevance(belief)
    if search.quoting.is_sure:
        return union(_plausible(search, belief, relevance, fewest=1), _named_kind(search))
    if search.kind and len(search.kind.members):
        return union(search.kind.members, _as_good(search, belief, relevance, search.kind))
    if search.kind and search.kind.is_firm and not _sold_by_another_name(search, belief):
        return NO_PRODUCTS
    if not _names_a_topic(search):
        return np.arange(search.catalog.size)
    if not search.meaning and not any(_is_listed(search, term.names + term.hints) for term in search.terms):
        return NO_PRODUCTS
    return _plausible(search, belief, relevance, _FEWEST_PLAUSIBLE)


def with_described_features(search: Search, numbers: Numbers) -> Numbers:
    """Sorting ignores the belief, so "cheapest waterproof jacket" has to hold to "waterproof" here."""
    for wish in search.wishes:
        if wish.wanted and (wish.slot in ("style", "use_case") or (wish.slot == "feature" and wish.firm)):
            term = term_of(phrase(wish.value), search.catalog.vocabulary)
            holds = contains(search.catalog.fulltext.holding_any(term.names), numbers)
            numbers = numbers[holds] if holds.any() else numbers
    return numbers


def _relevance(belief: Belief) -> Scores:
    about_the_product = (
        term for name, term in belief.terms.items() if not _ABOUT_LIMITS_OR_PRIORS.search(name)
    )
    return sum(about_the_product, np.zeros(len(belief.numbers)))


def _plausible(search: Search, belief: Belief, relevance: Scores, fewest: int) -> Numbers:
    """Those that stand out from the run of candidates, and more so if the order will not be by relevance."""
    ranked = np.sort(relevance)[::-1]
    lead = ranked[0] - np.median(ranked)
    floor = ranked[0] - min(_PLAUSIBLE_WITHIN, lead * (0.4 if search.request.sort else 0.8))
    # Among the few that fill the page, one that shares nothing at all does not belong.
    filling = (relevance >= ranked[:fewest][-1]) & (relevance > ranked[-1])
    return belief.numbers.compress((relevance >= floor) | (filling & (not search.request.sort)))


def _named_kind(search: Search) -> Numbers:
    only_names_a_shelf = not any(search.quoting.values.values())
    return search.kind.members if search.kind and only_names_a_shelf else NO_PRODUCTS


def _as_good(search: Search, belief: Belief, relevance: Scores, kind: Kind) -> Numbers:
    """The category may be a wrong guess, so it does not shut out what fits the words about as well.

    The more the shopper has described, the less the one noun decides. A sort would put any stray first.
    """
    members = relevance[contains(kind.members, belief.numbers)]
    described = sum(not search.is_judged(term.text) and " " not in term.text for term in search.terms) - 1
    margin = 0 if search.request.sort else min(_MARGIN_A_WORD * max(described, 0), _WIDEST_MARGIN)
    return belief.numbers[relevance > members.max() - margin] if len(members) else NO_PRODUCTS


def _sold_by_another_name(search: Search, belief: Belief) -> bool:
    assert search.kind
    hints = tuple(
        hint for term in search.terms if search.kind.name.endswith(term.text) for hint in term.hints
    )
    if len(search.catalog.fulltext.holding_any(hints, HEADLINE)):
        return True
    if not search.meaning:
        return False
    vectors = search.meaning.vectors
    said = np.stack([search.meaning.encoder.vector(search.kind.name), search.said_vectors[0]])
    return bool(vectors.similarity(vectors.title[belief.numbers], said).max() >= _SAME_THING)


def _names_a_topic(search: Search) -> bool:
    """False for "anything in black under $20", where the limits are all there is."""
    spoken = (word for term in search.terms for word in term.text.split() if word not in FILLER)
    return any(not search.is_judged(word) for word in spoken)


def _is_listed(search: Search, phrases: tuple[str, ...]) -> bool:
    return bool(len(search.catalog.fulltext.holding_any(phrases)))
