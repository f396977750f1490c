"""One turn's search. Each part is worked out when a tool first needs it, so a scripted turn pays for few."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from tools.arrays import NO_PRODUCTS, Numbers, Scores
from tools.catalog.catalog import Catalog
from tools.inversion.quoting import Quoting, find_quoting
from tools.inversion.replay import Replay, replay
from tools.language.lexicon import DEPARTMENT_WORDS, RECIPIENTS
from tools.language.words import words
from tools.meaning.meaning import Meaning, MeaningSource
from tools.parts import Part
from tools.request import Request
from tools.search.codes import coded_products
from tools.search.kinds import Kind, kind_of_product, kind_wanted
from tools.search.limits import Limits
from tools.search.statements import Statement, Term, statement_of
from tools.search.verdicts import Verdict, judge
from tools.wishes import Wish

Presentation = Literal["planned", "full"]
Route = Literal["buying", "browsing", "recovery"]
Voice = Literal["scripted", "quoting", "meaning", "words"]
"""How the shopper is heard, which decides the ranker's weights. The last two are their own words, with
vectors and without."""

_MOST_STATEMENTS = 12


@dataclass(frozen=True, repr=False)
class Search:
    catalog: Catalog
    request: Request
    presentation: Presentation
    meaning_source: MeaningSource | None = None
    switched_off: frozenset[Part] = frozenset()

    def is_on(self, part: Part) -> bool:
        return part not in self.switched_off

    @cached_property
    def replay(self) -> Replay | None:
        return replay(self.catalog, self.request.transcript) if self.is_on(Part.TIER_EXACT) else None

    @cached_property
    def quoting(self) -> Quoting:
        return find_quoting(self.catalog, self.request)

    @cached_property
    def meaning(self) -> Meaning | None:
        """A quoting customer never loads the model."""
        needed = self.is_on(Part.MEANING) and not self.replay and not self.quoting.is_sure and self.statements
        return self.meaning_source.get() if self.meaning_source and needed else None

    @property
    def voice(self) -> Voice:
        if self.replay:
            return "scripted"
        if self.quoting.is_sure:
            return "quoting"
        return "meaning" if self.meaning else "words"

    @cached_property
    def route(self) -> Route:
        if not self.is_on(Part.INTENT_ROUTING):
            return "buying"
        if self.request.is_stalled:
            return "recovery"
        return "buying" if self.replay or self.kind or self.quoting.is_sure or len(self.coded) else "browsing"

    @cached_property
    def statements(self) -> list[Statement]:
        """One for each message that says something, and one for the product to be more like."""
        texts = [said.searchable for _, said in self.request.current()]
        if self.quoting.is_sure:
            texts = list(self.quoting.unquoted.values())
        if self.request.like is not None:
            texts.append(self.catalog.at(self.request.like).title)
        spoken = [statement_of(text, self.catalog) for text in dict.fromkeys(texts)]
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
        """The wishes that count. Exact evidence outweighs whatever was read into the same words."""
        if self.replay or not self.is_on(Part.SLOTS):
            return []
        return [wish for wish in self.request.wishes if not self.quoting.swallows(wish)]

    @cached_property
    def kind(self) -> Kind | None:
        if not self.is_on(Part.CATEGORY):
            return None
        like = self.request.like
        return kind_wanted(self.catalog, self.wishes) if like is None else kind_of_product(self.catalog, like)

    @cached_property
    def verdicts(self) -> list[Verdict]:
        return judge(self.catalog, self.wishes)

    @cached_property
    def is_heard(self) -> bool:
        """False when there are no vectors and no listing has any of the shopper's words."""
        holding = self.catalog.fulltext.holding_any
        spoken = [term for term in self.terms if not self.is_judged(term.text)]
        return bool(self.meaning) or not spoken or any(len(holding(t.names + t.hints)) for t in spoken)

    @property
    def describes_further(self) -> bool:
        """Whether the latest message says more than limits do."""
        latest = statement_of(self.request.transcript[-1].searchable, self.catalog)
        return not self.quoting.is_sure and any(not self.is_judged(term.text) for term in latest.terms)

    def is_judged(self, word: str) -> bool:
        """Whether the word belongs to a wish that has a verdict, as "navy" and "wife" do."""
        return word in DEPARTMENT_WORDS or word in RECIPIENTS or word in self._judged_words

    @cached_property
    def _judged_words(self) -> set[str]:
        return {word for verdict in self.verdicts for wish in verdict.wishes for word in words(wish.value)}

    @cached_property
    def limits(self) -> Limits:
        return Limits(self.catalog.columns, [verdict for verdict in self.verdicts if verdict.is_firm])

    @cached_property
    def coded(self) -> Numbers:
        """The products whose code is in the latest message."""
        if self.replay or self.quoting.is_sure:
            return NO_PRODUCTS
        return coded_products(self.catalog.vocabulary, self.request.transcript[-1].message)
