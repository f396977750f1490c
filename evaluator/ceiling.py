"""How well the sessions could be played at all."""

from collections import defaultdict
from collections.abc import Sequence

from evaluator.catalog import CatalogFacts, most_reviewed_first
from evaluator.customers import customer_for
from evaluator.sessions import Session
from tools.catalog.card import Card
from tools.challenge.scoring import MAX_LIST, MAX_TURNS, hit_value


def hard_bounds(sessions: Sequence[Session], facts: CatalogFacts) -> list[float]:
    """The target at rank 1 on the first turn that counts: an override or a twist delays that turn."""
    return [hit_value(1, _first_turn(session, facts)) for session in sessions]


def oracle_scores(sessions: Sequence[Session], facts: CatalogFacts) -> list[float]:
    """For an agent told the shelf and the whole card on turn 1, which shows tied products by popularity."""
    twins: dict[Card, list[str]] = defaultdict(list)
    for product_id in most_reviewed_first(facts):
        twins[facts[product_id].card].append(product_id)
    scores = []
    for session in sessions:
        tie = twins[facts[session.target].card]
        scores.append(_score_in_tie(tie.index(session.target), len(tie), _first_turn(session, facts)))
    return scores


def list_length_for_ties(tied: int, turn: int) -> int:
    """The shortest list that still gets through a tie by the last turn."""
    return min(max(tied - MAX_LIST * (MAX_TURNS - turn), 1), MAX_LIST)


def _score_in_tie(ahead: int, tied: int, first_turn: int) -> float:
    for turn in range(first_turn, MAX_TURNS + 1):
        length = list_length_for_ties(tied, turn)
        if ahead < length:
            return hit_value(ahead + 1, turn)
        ahead, tied = ahead - length, tied - length
    return 0.0


def _first_turn(session: Session, facts: CatalogFacts) -> int:
    return customer_for(session, facts[session.target].card).counts_from


# As named in release 0.1.
walking_length = list_length_for_ties
