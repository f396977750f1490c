"""How far apart two runs on the same sessions are, and how sure that is."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from evaluator.runner import session_score
from evaluator.sessions import first_problem
from evaluator.tables import Cell, FigureTable
from tools.challenge.scoring import MAX_LIST, MAX_TURNS
from tools.errors import UserError

RESAMPLES = 2000
INTERVAL_NOTE = "Intervals are 95%, from a paired bootstrap over sessions."


class PairedDifference(NamedTuple):
    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.mean:+.4f} [{self.low:+.4f}, {self.high:+.4f}]"


def paired_difference(before: Sequence[float], after: Sequence[float]) -> PairedDifference:
    gains = np.subtract(after, before)
    chance = np.random.default_rng(0)
    means = [chance.choice(gains, len(gains)).mean() for _ in range(RESAMPLES)]
    return PairedDifference(float(gains.mean()), *np.percentile(means, [2.5, 97.5]).tolist())


class _Outcome(BaseModel):
    sample_id: str
    scenario_type: str
    first_hit_turn: int | None = Field(ge=1, le=MAX_TURNS)
    best_rank: int | None = Field(ge=1, le=MAX_LIST)


class _ResultsFile(BaseModel):
    sessions: list[_Outcome] = Field(min_length=1)


def compare_files(first: Path, second: Path) -> FigureTable:
    """Either may come from the organizer's evaluator."""
    before, after = _outcomes(first), _outcomes(second)
    if [outcome.sample_id for outcome in before] != [outcome.sample_id for outcome in after]:
        raise UserError(f"{first} and {second} hold different sessions, so they cannot be paired.")
    scenarios = sorted({outcome.scenario_type for outcome in before})
    pairs = list(zip(before, after, strict=True))
    groups = [(name, [pair for pair in pairs if pair[0].scenario_type == name]) for name in scenarios]
    return FigureTable(
        title=f"From {first} to {second}",
        note=INTERVAL_NOTE,
        columns=["scenario", "sessions", "first", "second", "difference"],
        rows=[_row(name, group) for name, group in [("all", pairs), *groups]],
    )


def _row(name: str, pairs: list[tuple[_Outcome, _Outcome]]) -> list[Cell]:
    before, after = (
        [session_score(outcome.best_rank, outcome.first_hit_turn) for outcome in run]
        for run in zip(*pairs, strict=True)
    )
    means = f"{fmean(before):.4f}", f"{fmean(after):.4f}"
    return [name, len(pairs), *means, str(paired_difference(before, after))]


def _outcomes(path: Path) -> list[_Outcome]:
    try:
        outcomes = _ResultsFile.model_validate_json(path.read_bytes()).sessions
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}") from error
    except ValidationError as error:
        raise UserError(f"{path} is not a results file: {first_problem(error)}") from error
    return sorted(outcomes, key=lambda outcome: outcome.sample_id)


# As named in release 0.1.
Difference = PairedDifference
