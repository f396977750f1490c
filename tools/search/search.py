"""One turn's search. Each part is worked out when a tool first needs it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from tools.arrays import Mask, Numbers, Scores, union
from tools.attributes.amounts import figures_by_product, usual_unit
from tools.attributes.judges import Verdict, judge
from tools.catalog.catalog import Catalog
from tools.language.lexicon import DEPARTMENT_WORDS, RECIPIENTS
from tools.language.words import singular, words
from tools.meaning.meaning import Meaning, MeaningSource
from tools.owner.rules import Correction, corrections_of, warn_of_problems
from tools.parts import Part
from tools.request import Request
from tools.search.absences import against_an_absence
from tools.search.codes import coded_products
from tools.search.kind_classifier import Kind, any_of
from tools.search.kind_recheck import rechecked_kind
from tools.search.limits import Limits, by_product
from tools.search.needs import Suggestion, suggestions_for
from tools.search.statements import Statement, Term, statement_of
from tools.search.unmarked import with_the_unmarked
from tools.search.within_the_kind import (
    as_described,
    as_the_kind_is_called,
    with_the_ageless,
    with_the_usual_part,
)
from tools.wishes import Amount, Wish

Route = Literal["buying", "browsing", "recovery"]
Voice = Literal["scripted", "quoting", "meaning", "words"]
"""How the shopper is heard, which decides the ranker's weights. The last two are their own words, with
vectors and without."""

_MOST_STATEMENTS = 12
_TERMS_OF_A_NAME = 2
_TERMS_OF_A_DESCRIPTION = 4


@dataclass(frozen=True, repr=False)
class Search:
    catalog: Catalog
    request: Request
    meaning_source: MeaningSource | None = None
    switched_off: frozenset[Part] = frozenset()
    heeds_owner: bool = field(default=False, kw_only=True)
    """Whether the rules of shop.toml apply."""
    has_one_in_mind: bool = field(default=False, kw_only=True)
    """Such a shopper names a limit near its price, where one who is choosing is glad of a bargain."""

    def is_on(self, part: Part) -> bool:
        return part not in self.switched_off

    def numbers_of(self, ids: Iterable[str]) -> Numbers:
        """In ascending order, less those that have left the catalog."""
        return union(np.array([n for n in map(self.catalog.number_of, ids) if n is not None], np.int64))

    @cached_property
    def meaning(self) -> Meaning | None:
        return self.meaning_source.get() if self.meaning_source and self.is_on(Part.MEANING) else None

    @property
    def voice(self) -> Voice:
        return "meaning" if self.meaning and self.statements else "words"

    @cached_property
    def route(self) -> Route:
        if not self.is_on(Part.INTENT_ROUTING):
            return "buying"
        if self.request.is_stalled:
            return "recovery"
        return "buying" if self.names_the_product else "browsing"

    @property
    def names_the_product(self) -> bool:
        return bool(self.kind or len(self.coded))

    @cached_property
    def texts(self) -> list[str]:
        return [said.searchable for _, said in self.request.current()]

    @cached_property
    def statements(self) -> list[Statement]:
        """One for each message that says something, and one for the product to be more like."""
        liked = [] if self.request.like is None else [self.catalog.name_at(self.request.like)]
        spoken = [statement_of(text, self.catalog) for text in dict.fromkeys([*self.texts, *liked])]
        spoken = [statement for statement in spoken if statement.terms]
        return spoken[:1] + spoken[1:][1 - _MOST_STATEMENTS :]

    @cached_property
    def said_vectors(self) -> Scores:
        """The mean of the statements' vectors, and then each. Only the latest has still to be encoded."""
        assert self.meaning
        each = [self.meaning.encoder.vector(statement.gist) for statement in self.statements]
        mean = np.mean(each, axis=0)
        return np.stack([mean / np.linalg.norm(mean), *each])

    @cached_property
    def terms(self) -> list[Term]:
        return list(dict.fromkeys(term for statement in self.statements for term in statement.terms))

    @cached_property
    def wishes(self) -> list[Wish]:
        return list(self.request.wishes) if self.is_on(Part.SLOTS) else []

    @cached_property
    def named_kinds(self) -> list[Wish]:
        """The latest asked for. Several in one message are alternatives: "a hoodie or a sweatshirt"."""
        named = [wish for wish in self.wishes if wish.slot == "category" and wish.wanted]
        named = [wish for wish in named if wish.firm] or named
        return [wish for wish in named if wish.turn == named[-1].turn and self.is_on(Part.CATEGORY)]

    @cached_property
    def kind(self) -> Kind | None:
        names = [wish.value for wish in self.named_kinds]
        if self.request.like is not None and self.is_on(Part.CATEGORY):
            names = list(filter(None, [self.catalog.kind_at(self.request.like)])) or names
        return any_of([rechecked_kind(self.catalog, name, self.meaning) for name in names]) if names else None

    @property
    def firm_kind(self) -> Kind | None:
        """The kind, unless it is only a guess."""
        is_firm = self.request.like is not None or any(wish.firm for wish in self.named_kinds)
        return self.kind if is_firm else None

    @cached_property
    def suggestions(self) -> list[Suggestion]:
        """For a shopper who tells of a need and names no product."""
        if not self.meaning or self.firm_kind or len(self.coded) or not self.unjudged_terms:
            return []
        opening = next((text for text in self.texts if text.strip()), "")
        said = np.stack([self.meaning.encoder.vector(" ".join(opening.split())), self.said_vectors[0]])
        return suggestions_for(self.catalog, self.meaning, said)

    @cached_property
    def verdicts(self) -> list[Verdict]:
        among = self.kind.members if self.kind and len(self.kind.members) else np.arange(self.catalog.size)
        catalog, kinds = self.catalog, tuple(wish.value for wish in self.named_kinds)
        verdicts = (as_described(catalog, self.meaning, each, kinds) for each in judge(catalog, self.wishes))
        if self.kind:
            heads = self.kind.names[:1]
            verdicts = (as_the_kind_is_called(catalog, each, heads) for each in verdicts)
            verdicts = (with_the_usual_part(catalog, each, among) for each in verdicts)
        verdicts = (with_the_ageless(catalog, each, among) for each in verdicts)
        return [with_the_unmarked(catalog, each, among) for each in verdicts]

    @cached_property
    def limits(self) -> Limits:
        return Limits(self.catalog.columns, [verdict for verdict in self.verdicts if verdict.is_firm])

    @cached_property
    def unrefused(self) -> Mask:
        """The products that may be shown as alternatives."""
        offers = self.limits.refusals.offers & ~against_an_absence(self.catalog, self.wishes)
        return by_product(self.catalog.columns, offers)

    @cached_property
    def unjudged_terms(self) -> list[Term]:
        """What the shopper said beyond the wishes that filter. It can only rank."""
        firm = [wish for wish in self.wishes if wish.firm and wish.slot != "category"]
        judged = {word for wish in firm for word in words(wish.value)}
        for wish in firm:
            if wish.span and wish.turn <= len(self.request.transcript):
                judged.update(words(self.request.transcript[wish.turn - 1].message[slice(*wish.span)]))
        judged.update(DEPARTMENT_WORDS, RECIPIENTS, ("set", "sets", "kit", "kits") if firm else ())
        return [term for term in self.terms if not judged.issuperset(term.text.split())]

    @property
    def fullness(self) -> float:
        """From 0 for a bare name, such as "rain jacket", to 1 for a description."""
        return float(np.interp(len(self.unjudged_terms), (_TERMS_OF_A_NAME, _TERMS_OF_A_DESCRIPTION), (0, 1)))

    @cached_property
    def is_heard(self) -> bool:
        """False when there are no vectors and no listing has any of the shopper's words."""
        holding, spoken = self.catalog.fulltext.holding_any, self.unjudged_terms
        return bool(self.meaning) or not spoken or any(len(holding(t.names + t.hints)) for t in spoken)

    @property
    def describes_further(self) -> bool:
        """Whether the latest message says more than limits do."""
        latest = statement_of(self.request.transcript[-1].searchable, self.catalog)
        return not set(latest.terms).isdisjoint(self.unjudged_terms)

    @cached_property
    def coded(self) -> Numbers:
        """The products whose code is in the latest message."""
        return coded_products(self.catalog, self.request.transcript[-1].message)

    @cached_property
    def corrections(self) -> list[Correction]:
        """Those of the owner's rules that hold for this search."""
        if not self.heeds_owner or not self.catalog.shop.rules:
            return []
        warn_of_problems(self.catalog)
        names = (name for term in self.terms for name in term.names)
        wanted = (wish.value for wish in self.wishes if wish.wanted)
        said = set(map(singular, words(" ".join([*self.texts, *names, *wanted]))))
        return [
            correction
            for correction in corrections_of(self.catalog)
            if not correction.when or any(said.issuperset(map(singular, words(w))) for w in correction.when)
        ]

    @cached_property
    def hidden(self) -> Numbers:
        """In ascending order."""
        return union(*(each.products for each in self.corrections if each.effect == "hide"))

    @cached_property
    def sort_amount(self) -> Amount | None:
        """The measure to sort by, if the listings state it."""
        aspect, among = self.request.sort_by, self.kind.members if self.kind else np.arange(self.catalog.size)
        unit = usual_unit(self.catalog, aspect, among) if aspect else None
        return Amount(unit=unit, labels=(aspect,)) if aspect and unit else None

    @cached_property
    def sort_figures(self) -> Scores:
        return (
            figures_by_product(self.catalog, self.sort_amount)
            if self.sort_amount
            else np.full(self.catalog.size, np.nan)
        )
