"""Why Shopclerk missed a target, read from its beliefs once the session is over."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from tools.challenge.scoring import MAX_LIST


class Cause(StrEnum):
    NEVER_A_CANDIDATE = "never a candidate"
    OUTRANKED = "outranked"
    TIED = "tied"


def cause_of_miss(turn_records: Iterable[Any], target: str) -> Cause:
    """Judged by the last turn on which the target was a candidate, when most had been said."""
    beliefs = [record.state.get("belief") for record in turn_records]
    for belief in reversed(beliefs):
        if belief is not None and (standing := belief.standing(target)):
            rank, tied_with = standing
            # A tie is the cause only if winning it could have put the target on the page.
            return Cause.TIED if tied_with and rank - tied_with <= MAX_LIST else Cause.OUTRANKED
    return Cause.NEVER_A_CANDIDATE
