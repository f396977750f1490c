"""How a turn is searched, shown and planned. The door chooses a policy once; this one is for people."""

from dataclasses import dataclass

from tools.arrays import Numbers, contains, union
from tools.catalog.catalog import Catalog
from tools.evidence.description import description_evidence
from tools.evidence.phrases import phrase_evidence
from tools.meaning.meaning import MeaningSource
from tools.parts import Part
from tools.planner.plan import Plan, Situation, plan_question
from tools.ranking.belief import Belief, Evidence
from tools.request import Request
from tools.search.needs import fitness, likeness, suggested_products
from tools.search.retrieval import Candidates, most_popular, retrieve
from tools.search.search import Search
from tools.selection.select import Selection, select_page

_NEED_DEPTH = 200


@dataclass(frozen=True)
class Policy:
    hears_script: bool = False
    """Whether a message may be the challenge's scripted customer, or one who reads from a listing."""
    short_lists: bool = False
    """Whether to show only the best guesses, which the challenge's score rewards, in place of a page."""
    offers_options: bool = True
    """Whether the shopper sees a question's options. The challenge's contract has no place for them."""

    @property
    def heeds_owner(self) -> bool:
        """Whether the answers and rules of shop.toml apply. The challenge's score must not depend on them."""
        return not self.hears_script

    def search(
        self, catalog: Catalog, request: Request, meaning: MeaningSource | None, switched_off: frozenset[Part]
    ) -> Search:
        return Search(catalog, request, meaning, switched_off)

    def retrieve(self, search: Search) -> Candidates:
        suggested = suggested_products(search.suggestions)
        fitting = suggested[search.limits.lenient.fits[suggested]]
        return retrieve(
            search, {"need": most_popular(search.catalog, fitting, _NEED_DEPTH)} if len(fitting) else None
        )

    def invert(self, search: Search, candidates: Numbers) -> Evidence:
        evidence = phrase_evidence(search, candidates)
        if search.firm_kind:
            # A person who names a kind wants the surest of it first, whatever else a listing says.
            evidence["surely_the_kind"] = search.firm_kind.chance_of(candidates)
            is_related = contains(
                union(search.firm_kind.of_the_head_noun, search.firm_kind.members), candidates
            )
            evidence["of_the_head_noun"] = is_related.astype(float)
            evidence |= description_evidence(search, candidates)
        if search.suggestions and search.meaning:
            evidence["meets_the_need"] = fitness(search.suggestions, candidates)
            evidence["like_what_meets_it"] = likeness(search.suggestions, search.meaning, candidates)
        return evidence

    def select(self, search: Search, belief: Belief) -> Selection:
        return select_page(search, belief)

    def plan(self, search: Search, belief: Belief, selection: Selection, situation: Situation) -> Plan:
        if selection.outcome != "matches" or selection.total < 2:
            return Plan(situation.page_size, None, "Nothing is left to narrow down.")
        return plan_question(search, belief, selection, situation, attention=1.0)
