"""Playing cases, and adding up how they went. The agent is given each message and nothing else."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from evaluator.cases.expectations import PlayedTurn, ReplyJson
from evaluator.cases.files import Case
from evaluator.tables import Cell
from tools.errors import UserError

Chat = Callable[[str, str | None], ReplyJson]


@dataclass(frozen=True)
class CaseResult:
    file: str
    case: Case
    turns: list[PlayedTurn]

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
    turns: list[PlayedTurn] = []
    for turn in case.turns:
        earlier = [played.reply for played in turns]
        try:
            reply = chat(turn.say, earlier[0]["session_id"] if earlier else None)
        except UserError as error:
            raise UserError(f"{file}, case {case.id}: {error}") from error
        turns.append(PlayedTurn(turn, reply, earlier))
    return CaseResult(file, case, turns)


def tally(results: Sequence[CaseResult]) -> Tally:
    turns = [played for result in results for played in result.turns]
    return Tally(
        conversations=len(results),
        right=sum(result.is_right for result in results),
        matches=sum(len(played.matches) for played in turns if played.turn.good is not None),
        false_matches=sum(len(played.false_matches) for played in turns),
        never_broken=sum("never" in played.broken() for played in turns),
    )


def tally_by(results: Sequence[CaseResult], key: Callable[[CaseResult], str]) -> dict[str, Tally]:
    groups = defaultdict(list)
    for result in results:
        groups[key(result)].append(result)
    return {name: tally(groups[name]) for name in sorted(groups)}
