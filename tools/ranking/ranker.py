"""Weighing evidence. The weights for a shopper's own words are learned; see `make train`."""

from pathlib import Path
from typing import Literal, Protocol, Self

from pydantic import BaseModel, ValidationError

from tools.errors import UserError
from tools.ranking.belief import Evidence
from tools.search.search import Voice

LEARNED_WEIGHTS = Path(__file__).with_name("learned.json")
HAND_SET_WEIGHTS = Path(__file__).with_name("hand-set.json")

# These are set by reasoning and never learned. Each exact step is wider than the whole range of the prior.
FIXED_WEIGHTS = {
    "tier_exact": 50.0,
    "code": 50.0,
    "shelf_read_out": 6.0,
    "phrases": 0.4,
    "profile": 0.1,
    "surely_the_kind": 4.0,
    "meets_the_need": 8.0,
}
_WHEN_QUOTING = {"shelf_read_out": 25.0, "tier_values": 4.0, "popularity": 1.0}


class Ranker(Protocol):
    def weigh(self, evidence: Evidence, voice: Voice) -> Evidence:
        """Terms whose sum is a log-probability, up to a constant."""


class LinearRanker(BaseModel):
    version: Literal[1] = 1
    origin: str
    meaning: dict[str, float]
    words: dict[str, float]

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            return cls.model_validate_json(path.read_bytes())
        except OSError as error:
            raise UserError(f"Cannot read the ranker file {path}: {error.strerror}") from error
        except ValidationError as error:
            raise UserError(f"{path} is not a version 1 ranker file: {error.errors()[0]['msg']}") from error

    def weigh(self, evidence: Evidence, voice: Voice) -> Evidence:
        weights = (self.meaning if voice == "meaning" else self.words) | FIXED_WEIGHTS
        if voice in ("scripted", "quoting"):
            weights |= _WHEN_QUOTING
        return {name: weights[name] * values for name, values in evidence.items() if name in weights}
