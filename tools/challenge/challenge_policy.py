"""The policy that plays for the challenge's score."""

from dataclasses import dataclass, replace

import numpy as np

from tools.arrays import Numbers, Scores, softmax
from tools.catalog.catalog import Catalog
from tools.challenge.challenge_search import ChallengeSearch
from tools.challenge.exact_replay import ScriptReplay
from tools.challenge.guesses import select_guesses
from tools.challenge.list_length import best_list_length
from tools.challenge.lookahead import can_be_split, expected_scores
from tools.challenge.quoted_routes import retrieve_quoted
from tools.challenge.scoring import MAX_TURNS
from tools.challenge.tiers import tier_evidence
from tools.meaning.meaning import MeaningSource
from tools.parts import Part
from tools.planner.plan import Plan, Situation, plan_question
from tools.policy import Policy
from tools.ranking.belief import Belief, Evidence
from tools.request import Request
from tools.search.needs import fitness
from tools.search.retrieval import Candidates
from tools.search.search import Search
from tools.selection.ordering import scores_of
from tools.selection.select import Selection

_ATTENTION_WITHOUT_OPTIONS = 0.3
_MOST_CANDIDATES = 300
_LEAST_IMPROVEMENT = 0.0005
"""A narrower question must beat the open one by this much, since playing forward is only an estimate."""


@dataclass(frozen=True)
class ChallengePolicy(Policy):
    hears_script: bool = True
    short_lists: bool = True
    offers_options: bool = False

    def search(
        self, catalog: Catalog, request: Request, meaning: MeaningSource | None, switched_off: frozenset[Part]
    ) -> Search:
        search = ChallengeSearch(
            catalog, request, meaning, switched_off, self.hears_script, has_one_in_mind=self.short_lists
        )
        is_the_last_chance = self.short_lists and len(request.transcript) == MAX_TURNS and request.is_stalled
        return (
            replace(search, request=_unread(request)) if is_the_last_chance and not search.quotes else search
        )

    def retrieve(self, search: Search) -> Candidates:
        return retrieve_quoted(_as_challenge_search(search))

    def invert(self, search: Search, candidates: Numbers) -> Evidence:
        evidence = tier_evidence(_as_challenge_search(search), candidates)
        if search.suggestions:
            evidence["suggested"] = fitness(search.suggestions, candidates)
        return evidence

    def select(self, search: Search, belief: Belief) -> Selection:
        search = _as_challenge_search(search)
        if self.short_lists or search.quotes:
            return select_guesses(search, belief)
        return super().select(search, belief)

    def plan(self, search: Search, belief: Belief, selection: Selection, situation: Situation) -> Plan:
        numbers = selection.numbers[:_MOST_CANDIDATES]
        chances = softmax(np.minimum.accumulate(scores_of(belief, numbers)))
        if (replay := _as_challenge_search(search).replay) and selection.outcome == "matches":
            return self._for_the_script(search, replay, numbers, chances, situation)
        attention = 1.0 if self.offers_options else _ATTENTION_WITHOUT_OPTIONS
        question = plan_question(search, belief, selection, situation, attention)
        length = self._length(search, chances, situation, more_to_learn="other" not in situation.settled)
        last_resort = "other" if self.short_lists else None
        return replace(question, length=length, attribute=question.attribute or last_resort)

    def _length(self, search: Search, chances: Scores, situation: Situation, more_to_learn: bool) -> int:
        if not self.short_lists or not search.is_on(Part.SHORT_LISTS):
            return situation.page_size
        # Second place costs 0.15 of a hit and waiting a turn costs 0.02, so it pays to wait for the answer.
        if more_to_learn and situation.turn < MAX_TURNS - 1:
            return 1
        return min(best_list_length(chances, situation.turn), situation.page_size)

    def _for_the_script(
        self, search: Search, replay: ScriptReplay, numbers: Numbers, chances: Scores, situation: Situation
    ) -> Plan:
        cards = replay.cards.only(replay.cards.numbers.searchsorted(numbers))
        splittable = can_be_split(cards)
        length = self._length(search, chances, situation, splittable or replay.counts_from is None)
        has_choice = splittable and len(numbers) > length + 1 and search.is_on(Part.QUESTION_CHOICE)
        if not has_choice or replay.counts_from is None:
            return Plan(length, "other", "The open question tells all that is left to tell.")
        waiting = np.arange(length, len(numbers))
        worth = expected_scores(cards.only(waiting), chances[length:], situation.turn, length)
        topic = max(worth, key=lambda name: worth[name] + _LEAST_IMPROVEMENT * (name == "other"))
        return Plan(
            length, topic, "Its answers lead to the highest expected score.", [], worth, "expected score"
        )


def _unread(request: Request) -> Request:
    """The messages as they were written. When every guess has failed, one of them was probably misread."""
    # A price, a department and a refused colour are seldom misread.
    kept = [
        wish
        for wish in request.wishes
        if wish.budget or wish.slot == "gender" or (not wish.wanted and wish.slot != "feature")
    ]
    refusing = {wish.turn for wish in kept if not wish.wanted}
    transcript = tuple(
        said._replace(searchable=said.message) if said.searchable.strip() and turn not in refusing else said
        for turn, said in enumerate(request.transcript, 1)
    )
    return replace(request, transcript=transcript, wishes=tuple(kept))


def _as_challenge_search(search: Search) -> ChallengeSearch:
    assert isinstance(search, ChallengeSearch), "a policy is given back the search that it made"
    return search
