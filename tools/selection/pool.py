"""Which products are what the shopper is after, before any limit filters them."""

import re
from functools import reduce
from typing import NamedTuple

import numpy as np

from tools.arrays import NO_PRODUCTS, Numbers, Scores, contains, union
from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import HEADLINE, KINDS
from tools.language.lexicon import FILLER
from tools.language.words import phrase
from tools.ranking.belief import Belief
from tools.search.kinds import Kind
from tools.search.limits import by_product
from tools.search.search import Search
from tools.search.statements import term_of

_PLAUSIBLE_WITHIN = 5.0
"""In nats below the likeliest candidate."""
_FEWEST_PLAUSIBLE = 12
_MOSTLY_STATED = 0.7
_MARGIN_A_WORD = 0.8
_WIDEST_MARGIN = 4.0
_SAME_THING = 0.5
"""The cosine from which a listing is taken to be what the shopper named in other words."""
_ABOUT_LIMITS_OR_PRIORS = re.compile(r"(?<!gender)_(met|broken)$|^(avoided|price_|prior_|popularity|profile)")


class Pool(NamedTuple):
    sure: Numbers
    """Empty when the shop has no such thing. Since limits play no part, none can swap the product."""
    near: Numbers = NO_PRODUCTS
    """These may join a page of sure ones, but never stand in for them."""


def pool_of(search: Search, belief: Belief) -> Pool:
    if len(search.coded):
        return Pool(search.coded)
    relevance = _relevance(belief)
    if search.quoting.is_sure:
        return Pool(union(_plausible(search, belief, relevance, fewest=1), _named_kind(search)))
    if search.kind and len(search.kind.members):
        return _around_kind(search, belief, relevance, search.kind)
    if search.kind and search.kind.is_firm and not _sold_by_another_name(search, belief, search.kind):
        return Pool(NO_PRODUCTS)
    if not _names_a_topic(search) or not search.is_heard:
        return Pool(np.arange(search.catalog.size))
    fewest = min(_FEWEST_PLAUSIBLE, 3 + search.catalog.size // 20)
    return Pool(union(_plausible(search, belief, relevance, fewest), _with_every_word(search)))


def confirmed(search: Search, pool: Numbers) -> Numbers:
    """Where most listings state a colour or a material, one that does not is not taken to have it."""
    columns, kept = search.catalog.columns, np.ones(len(pool), bool)
    for verdict in search.limits.verdicts:
        if verdict.wanted and verdict.slot in ("color", "material"):
            has = by_product(columns, verdict.met)[pool]
            if (has | by_product(columns, verdict.broken)[pool]).mean() >= _MOSTLY_STATED:
                kept &= has
    return pool[kept]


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


def _with_every_word(search: Search) -> Numbers:
    """There may be more of these than there is room for among the candidates."""
    spoken = (term for term in search.terms if not search.is_judged(term.text))
    holders = [search.catalog.fulltext.holding_any(term.names, HEADLINE) for term in spoken]
    return reduce(lambda some, others: some[contains(others, some)], holders) if holders else NO_PRODUCTS


def _named_kind(search: Search) -> Numbers:
    only_names_a_shelf = not any(search.quoting.values.values())
    return search.kind.members if search.kind and only_names_a_shelf else NO_PRODUCTS


def _around_kind(search: Search, belief: Belief, relevance: Scores, kind: Kind) -> Pool:
    """The category may be a wrong guess, so it does not shut out what fits the words about as well.

    The more the shopper has described, the less the one noun decides. A sort would put any stray first.
    """
    is_member = contains(kind.members, belief.numbers)
    if search.request.sort or not is_member.any():
        return Pool(kind.members)
    said = sum(not search.is_judged(term.text) and " " not in term.text for term in search.terms)
    described = max(said - len(kind.name.split()), 0) + (not kind.is_firm)
    behind = relevance[is_member].max() - relevance
    is_near = behind <= min(_MARGIN_A_WORD * (said - 1), _WIDEST_MARGIN)
    relations = _relations(search.catalog, kind, belief.numbers[is_near & ~is_member])
    better = belief.numbers[behind < 0]
    strangers = belief.numbers[behind < min(_MARGIN_A_WORD * (described - 1), _WIDEST_MARGIN)]
    sure = union(kind.members, better if described else np.intersect1d(better, relations))
    return Pool(sure, union(relations, strangers if described else NO_PRODUCTS))


def _relations(catalog: Catalog, kind: Kind, numbers: Numbers) -> Numbers:
    """Those that go by one of the kind's names. A "dress shirt" only borrows the name of a dress."""
    numbers = numbers[contains(catalog.fulltext.holding_any(kind.names, HEADLINE), numbers)]
    by_kind = contains(catalog.fulltext.holding_any(kind.names, KINDS), numbers)
    nouns = [catalog.names["kind"][own] for own in catalog.columns.kind[numbers]]
    borrowers = [catalog.fulltext.holding(f"{kind.names[0]} {noun}", HEADLINE) for noun in set(nouns) if noun]
    return numbers.compress(by_kind | ~contains(union(*borrowers), numbers))


def _sold_by_another_name(search: Search, belief: Belief, kind: Kind) -> bool:
    if len(search.catalog.fulltext.holding_any(kind.names, KINDS)):
        return True
    if not search.meaning:
        return False
    vectors = search.meaning.vectors
    said = np.stack([search.meaning.encoder.vector(kind.name), search.said_vectors[0]])
    return bool(vectors.similarity(vectors.listing[belief.numbers], said).max() >= _SAME_THING)


def _names_a_topic(search: Search) -> bool:
    """False for "anything in black under $20", where the limits are all there is."""
    spoken = (word for term in search.terms for word in term.text.split() if word not in FILLER)
    return any(not search.is_judged(word) for word in spoken)
