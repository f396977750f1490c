"""Weighing evidence. The weights for a shopper's own words are learned; see `make train`."""

from pathlib import Path
from typing import Literal, Protocol, Self

from pydantic import BaseModel, ValidationError

from tools.errors import UserError
from tools.notices import warn_once
from tools.ranking.belief import Evidence
from tools.search.search import Voice

LEARNED_WEIGHTS = Path(__file__).with_name("learned.json")
HAND_SET_WEIGHTS = Path(__file__).with_name("hand-set.json")
DESCRIPTION_WEIGHTS = Path(__file__).with_name("description.json")


class DescriptionWeights(BaseModel):
    version: Literal[1] = 1
    weights: dict[str, float]

    @classmethod
    def load(cls) -> Self:
        return cls.model_validate_json(DESCRIPTION_WEIGHTS.read_bytes())


# No ranker file sets these. An exact match outweighs any difference that the prior can make.
FIXED_WEIGHTS = {
    **DescriptionWeights.load().weights,
    "tier_exact": 50.0,
    "code": 50.0,
    "shelf_read_out": 6.0,
    "phrases": 0.4,
    "profile": 0.1,
    "surely_the_kind": 4.0,
    "of_the_head_noun": 2.0,
    "meets_the_need": 6.0,
    "like_what_meets_it": 15.0,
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
            ranker = cls.model_validate_json(path.read_bytes())
        except OSError as error:
            raise UserError(f"Cannot read the ranker file {path}: {error.strerror}") from error
        except ValidationError as error:
            raise UserError(f"{path} is not a version 1 ranker file: {error.errors()[0]['msg']}") from error
        if path not in (LEARNED_WEIGHTS, HAND_SET_WEIGHTS):
            shipped = cls.load(HAND_SET_WEIGHTS)
            missing = (shipped.meaning.keys() - ranker.meaning) | (shipped.words.keys() - ranker.words)
            if missing:
                warn_once(
                    f"The ranker file {path} has no weight for {', '.join(sorted(missing))}, so that "
                    "evidence counts for nothing. Train it again, or add the weights."
                )
        return ranker

    def weights(self, voice: Voice) -> dict[str, float]:
        weights = (self.meaning if voice == "meaning" else self.words) | FIXED_WEIGHTS
        return weights | _WHEN_QUOTING if voice in ("scripted", "quoting") else weights

    def weigh(self, evidence: Evidence, voice: Voice) -> Evidence:
        weights = self.weights(voice)
        return {name: weights[name] * values for name, values in evidence.items() if name in weights}
