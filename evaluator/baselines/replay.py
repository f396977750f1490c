"""How the best public entries play: keep the products that would have produced the transcript."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evaluator.baselines.common import response
from evaluator.catalog import load_facts, most_reviewed_first
from evaluator.ceiling import list_length_for_ties
from evaluator.customers import disclosure, next_values, opening
from tools.catalog.card import Card
from tools.challenge.scoring import MAX_TURNS
from tools.challenge.script import OPENING, Frame, read_reply


@dataclass
class Candidate:
    id: str
    card: Card
    told: set[str]
    awaits_override: bool

    def would_say(self, message: str) -> bool:
        """Also marks as told what the message tells."""
        frame, blank = read_reply(message) or (None, "")
        if frame is Frame.REFUSAL:
            return True
        if frame is Frame.OVERRIDE:
            self.awaits_override = False
            self.told.add(blank)
            return blank == self.card.values[0]
        values = next_values(self.card, self.told, "other")
        self.told.update(values)
        return message == disclosure(values, "other")


class Replay:
    """Holds one session at a time, as the evaluator plays them."""

    def __init__(self, catalog_path: str | Path) -> None:
        facts = load_facts(Path(catalog_path))
        self._shelves: dict[str, list[tuple[str, Card]]] = defaultdict(list)
        self._order = {product_id: place for place, product_id in enumerate(most_reviewed_first(facts))}
        for product_id, product in facts.items():
            self._shelves[product.card.shelf].append((product_id, product.card))
        self._candidates: list[Candidate] = []

    def reset(self, session_id: str, user_profile: dict[str, Any]) -> None:
        self._candidates = []

    def respond(self, session_id: str, user_message: str, turn: int, top_k: int) -> dict[str, Any]:
        if turn == 1:
            left = sorted(self._opened_with(user_message), key=lambda candidate: self._order[candidate.id])
        else:
            left = [candidate for candidate in self._candidates if candidate.would_say(user_message)]
        length = self._list_length(left, turn, top_k)
        self._candidates = [candidate for candidate in left[:length] if candidate.awaits_override]
        self._candidates += left[length:]
        return response((candidate.id for candidate in left[:length]), ask="other")

    def _opened_with(self, message: str) -> list[Candidate]:
        return [
            Candidate(product_id, card, {card.values[0]} if scenario == "buying" else set(), overrides)
            for shelf, products in self._shelves.items()
            if message.startswith(shelf, len(OPENING))
            for product_id, card in products
            for scenario, overrides in (("buying", False), ("browsing", False), ("intent_override", True))
            if opening(card, scenario) == message
        ]

    def _list_length(self, candidates: list[Candidate], turn: int, top_k: int) -> int:
        if turn == MAX_TURNS:
            return top_k
        if all(candidate.told.issuperset(candidate.card.values) for candidate in candidates):
            return list_length_for_ties(len(candidates), turn)
        return 1


class ReplayTenShown(Replay):
    def _list_length(self, candidates: list[Candidate], turn: int, top_k: int) -> int:
        return top_k
