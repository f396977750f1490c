"""Playing one session between a customer and an agent."""

import copy
import time
import uuid
from dataclasses import dataclass, field
from typing import Any, Protocol

from evaluator.catalog import CatalogFacts
from evaluator.customers import customer_for
from evaluator.sessions import Session
from tools.challenge.scoring import MAX_LIST, MAX_TURNS, hit_value


class Contestant(Protocol):
    """The challenge's contract."""

    def reset(self, session_id: str, user_profile: dict[str, Any]) -> None: ...

    def respond(self, session_id: str, user_message: str, turn: int, top_k: int) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Turn:
    number: int
    message: str
    response: dict[str, Any]
    """Empty when the agent raised or broke the contract; `error` then says how."""
    seconds: float
    shown: list[str]
    """The ids that count: known, distinct, the first ten."""
    counts: bool
    """Whether a hit would count on this turn."""
    error: str | None = None

    @property
    def asked(self) -> str | None:
        attribute = self.response.get("ask_attribute")
        return attribute if isinstance(attribute, str) else None

    def tokens(self, kind: str) -> int:
        usage = self.response.get("usage")
        count = usage.get(kind) if isinstance(usage, dict) else None
        return max(count, 0) if isinstance(count, int) else 0


@dataclass
class SessionResult:
    session: Session
    turns: list[Turn] = field(default_factory=list)
    hit_turn: int | None = None
    rank: int | None = None

    @property
    def hit(self) -> bool:
        return self.hit_turn is not None

    @property
    def score(self) -> float:
        return session_score(self.rank, self.hit_turn)


def session_score(rank: int | None, turn: int | None) -> float:
    return hit_value(rank, turn) if rank and turn else 0.0


def run_session(
    agent: Contestant, session: Session, catalog_facts: CatalogFacts, *, starved: bool = False
) -> SessionResult:
    customer = customer_for(session, catalog_facts[session.target].card, starved=starved)
    # Random, because the sample id decides the turn of an override.
    session_id = uuid.uuid4().hex
    agent.reset(session_id, copy.deepcopy(session.user_profile))

    result = SessionResult(session)
    asked = None
    for number in range(1, MAX_TURNS + 1):
        message = customer.say(number, asked)
        started = time.perf_counter()
        response, error = _respond(agent, session_id, message, number)
        seconds = time.perf_counter() - started
        shown = _ids_that_count(response, catalog_facts)
        turn = Turn(number, message, response, seconds, shown, number >= customer.counts_from, error)
        result.turns.append(turn)
        if turn.counts and session.target in shown:
            result.hit_turn, result.rank = number, shown.index(session.target) + 1
            break
        asked = turn.asked
    return result


def _respond(
    agent: Contestant, session_id: str, message: str, turn: int
) -> tuple[dict[str, Any], str | None]:
    try:
        response: object = agent.respond(session_id, message, turn, MAX_LIST)
    except Exception as error:
        return {}, f"{type(error).__name__}: {error}"
    if not isinstance(response, dict) or not isinstance(response.get("message"), str):
        return {}, "the response is not a dict with a message"
    return response, None


def _ids_that_count(response: dict[str, Any], facts: CatalogFacts) -> list[str]:
    listed = response.get("recommendations")
    if not isinstance(listed, list):
        return []
    ids = (str(item.get("parent_asin") if isinstance(item, dict) else item) for item in listed)
    return [product_id for product_id in dict.fromkeys(ids) if product_id in facts][:MAX_LIST]
