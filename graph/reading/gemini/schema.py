"""The shape of the model's answers. No field can hold a product id or a query."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema

from graph.commands import Intent
from tools.wishes import Order


class ModelAnswer(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class ModelAction(ModelAnswer):
    type: Literal[
        "decline", "reject", "more_like", "sort", "show_count", "ask_about", "compare", "advise", "ask_range",
        "buy", "small_talk", "start_over", "go_back",
    ]  # fmt: skip
    quote: str
    references: list[str] = []
    attribute: str | None = None
    order: Order | None = None
    count: int | None = None
    kind: Literal["greeting", "thanks", "goodbye", "help", "service", "complaint", "other"] | None = None
    value: str | None = None
    for_someone_else: bool = False


class IntentAnswer(ModelAnswer):
    intent: Intent
    actions: list[ModelAction]
    language: str | None = None


class ModelStatement(ModelAnswer):
    type: Literal["want", "avoid", "retract", "aside"]
    quote: str
    slot: str | None = None
    value: str | None = None
    firm: bool = True
    replaces: bool = False
    low: float | None = None
    high: float | None = None
    around: float | None = None
    unit: str | None = None
    relative: Literal["cheaper", "dearer"] | None = None
    reference: str | None = None
    thing: int | None = None
    lasting: bool = False
    free_from: bool = False


class SlotsAnswer(ModelAnswer):
    statements: list[ModelStatement]


class Judgment(ModelAnswer):
    product: int
    condition: int
    verdict: Literal["met", "broken"]
    quote: str


class Claim(ModelAnswer):
    product: int
    text: str
    quote: str


class ListingsAnswer(ModelAnswer):
    judgments: list[Judgment] = []
    claims: list[Claim] = []
    advice: str | None = None
    translation: list[str] = []


def json_schema_of(answer: type[BaseModel]) -> dict[str, Any]:
    return answer.model_json_schema(schema_generator=_Terse)


class _Terse(GenerateJsonSchema):
    """The schema goes with every request. Titles, defaults and nulls would double its tokens."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> dict[str, Any]:
        return self.generate_inner(schema["schema"])

    def nullable_schema(self, schema: core_schema.NullableSchema) -> dict[str, Any]:
        return self.generate_inner(schema["schema"])
