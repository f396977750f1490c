"""The shape of Gemini's two answers. No field can hold a product id or a query."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from graph.commands import Intent
from tools.wishes import Slot, SortOrder, Topic


class Answer(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Action(Answer):
    type: Literal[
        "decline", "reject", "more_like", "sort", "show_count", "ask_about", "compare", "small_talk",
        "start_over",
    ]  # fmt: skip
    quote: str
    references: list[str] = []
    attribute: Topic | None = None
    order: SortOrder | None = None
    count: int | None = None
    kind: Literal["greeting", "thanks", "goodbye", "help", "service", "other"] | None = None


class IntentAnswer(Answer):
    intent: Intent
    actions: list[Action]


class Statement(Answer):
    type: Literal["want", "avoid", "retract", "aside"]
    quote: str
    slot: Slot | None = None
    value: str | None = None
    firm: bool = True
    replaces: bool = False
    low: float | None = None
    high: float | None = None
    around: float | None = None
    relative: Literal["cheaper", "dearer"] | None = None
    reference: str | None = None


class SlotsAnswer(Answer):
    statements: list[Statement]
