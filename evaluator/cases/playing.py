"""Playing cases, and adding up how they went. The agent is given each message and nothing else."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from evaluator.cases.expectations import Answered, ReplyJson
from evaluator.cases.files import Case
from evaluator.tables import Cell
from tools.errors import UserError

Chat = Callable[[str, str | None], ReplyJson]


@dataclass(frozen=True)
class CaseResult:
    file: str
    case: Case
    turns: list[Answered]

    @property
    def is_right(self) -> bool:
        return not any(turn.broken() for turn in self.turns)


class Tally(NamedTuple):
    conversations: int
    right: int
    matches: int
    """Shown on the turns that list their good products."""
    false_matches: int
    never_broken: int

    @property
    def share_right(self) -> float:
        return self.right / max(self.conversations, 1)

    @property
    def share_false(self) -> float:
        return self.false_matches / max(self.matches, 1)

    def cells(self) -> list[Cell]:
        return [self.conversations, f"{self.share_right:.1%}", f"{self.share_false:.1%}", self.never_broken]


TALLY_COLUMNS = ["conversations", "right", "false matches", "refused but shown"]


def play(chat: Chat, file: str, case: Case) -> CaseResult:
    turns: list[Answered] = []
    for turn in case.turns:
        earlier = [answered.reply for answered in turns]
        try:
            reply = chat(turn.say, earlier[0]["session_id"] if earlier else None)
        except UserError as error:
            raise UserError(f"{file}, case {case.id}: {error}") from error
        turns.append(Answered(turn, reply, earlier))
    return CaseResult(file, case, turns)


def tally(outcomes: Sequence[CaseResult]) -> Tally:
    turns = [answered for outcome in outcomes for answered in outcome.turns]
    return Tally(
        conversations=len(outcomes),
        right=sum(outcome.is_right for outcome in outcomes),
        matches=sum(len(answered.matches) for answered in turns if answered.turn.good is not None),
        false_matches=sum(len(answered.false_matches) for answered in turns),
        never_broken=sum("never" in answered.broken() for answered in turns),
    )


def tally_by(outcomes: Sequence[CaseResult], key: Callable[[CaseResult], str]) -> dict[str, Tally]:
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[key(outcome)].append(outcome)
    return {name: tally(groups[name]) for name in sorted(groups)}
