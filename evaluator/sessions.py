"""Benchmark sessions: read from a file, or drawn from a catalog."""

import heapq
import random
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from evaluator.catalog import CatalogFacts
from tools.errors import UserError

SCENARIO_SHARES = {"buying": 8, "browsing": 8, "intent_override": 3, "boundary": 1}
POPULARITY_POWER = 1.2
_PROFILE_TAGS = ("fit", "comfort", "material", "style", "durability", "performance", "warmth", "weather")


class GroundTruth(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    parent_asin: str


class Session(BaseModel):
    """With an `opener` the customer speaks freely; without one it follows the challenge's script."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    sample_id: str
    scenario_type: str
    ground_truth: GroundTruth
    user_profile: dict[str, Any] = Field(default_factory=dict)
    opener: str | None = None
    twist: str | None = None
    facts: list[tuple[str, str]] = Field(default_factory=list)
    reticent: bool = Field(default=False, exclude=True)
    """This free customer shrugs at the open question, and tells a fact only when asked for its attribute."""

    @property
    def target(self) -> str:
        return self.ground_truth.parent_asin

    @property
    def scripted(self) -> bool:
        return self.opener is None

    @model_validator(mode="after")
    def _has_a_customer(self) -> Self:
        if self.scripted and self.scenario_type not in SCENARIO_SHARES:
            raise ValueError(f"without an opener, scenario_type must be one of {', '.join(SCENARIO_SHARES)}")
        return self


class Targets(StrEnum):
    POPULAR = "popular"
    UNIFORM = "uniform"


def load_sessions(path: Path) -> list[Session]:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeDecodeError) as error:
        raise UserError(f"Cannot read the sessions in {path}: {error}") from error
    sessions = []
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                sessions.append(Session.model_validate_json(line))
        except ValidationError as error:
            raise UserError(f"{path}, line {number}, is not a session: {first_problem(error)}") from error
    if not sessions:
        raise UserError(f"{path} holds no sessions.")
    return sessions


def first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    return ": ".join(filter(None, [".".join(map(str, problem["loc"])), problem["msg"]]))


def check_targets(sessions: Sequence[Session], facts: CatalogFacts) -> None:
    if strays := [session for session in sessions if session.target not in facts]:
        raise UserError(
            f"{len(strays)} of {len(sessions)} sessions want a product that is not in the catalog (first: "
            f"{strays[0].sample_id} wants {strays[0].target}). Are they meant for another catalog?"
        )


def draw_sessions(
    facts: CatalogFacts, count: int = 200, *, seed: int = 0, targets: Targets = Targets.POPULAR
) -> list[Session]:
    """Scripted sessions in the challenge's mix, each for another product that is in stock."""
    chance = random.Random(seed)
    power = POPULARITY_POWER if targets is Targets.POPULAR else 0
    # The smallest of these exponential draws are a weighted sample without replacement.
    draws = [
        (chance.expovariate((1 + max(0, product.reviews)) ** power), product_id)
        for product_id, product in facts.items()
        if product.available
    ]
    if not draws:
        raise UserError("No sessions can be drawn: the catalog has no product in stock.")
    mix = [scenario for scenario, share in SCENARIO_SHARES.items() for _ in range(share)]
    chance.shuffle(mix)
    return [
        Session(
            sample_id=f"drawn_{seed}_{number:04d}",
            scenario_type=mix[number % len(mix)],
            ground_truth=GroundTruth(parent_asin=product_id),
            user_profile=_draw_profile(chance),
        )
        for number, (_, product_id) in enumerate(heapq.nsmallest(count, draws))
    ]


def _draw_profile(chance: random.Random) -> dict[str, Any]:
    """Drawn apart from the target, so it gives nothing away."""
    tags = chance.sample(_PROFILE_TAGS, 3)
    rating, style = chance.choice([(5.0, "usually positive"), (4.0, "mixed"), (2.0, "critical")])
    return {
        "purchase_frequency": "3-4 prior purchases",
        "average_prior_rating": rating,
        "rating_style": style,
        "preference_tags": tags,
        "summary": f"Cares about {', '.join(tags)}; {style}.",
    }
