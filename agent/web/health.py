"""/healthz, for load balancers and for people."""

from typing import Any, Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field

from agent.clerk import Clerk
from agent.store.errors import DatabaseDown
from agent.store.sql import SqlConversations
from agent.web.errors import DATABASE_DOWN, Error
from graph.reading.gemini import GeminiRouter
from graph.reply import Usage
from tools.notices import warn_once


class Health(BaseModel):
    """Also the state of the index, the catalog and the vectors. Counts are the answering worker's."""

    model_config = ConfigDict(extra="allow")

    status: Literal["ok", "unavailable"]
    database: str
    breaker: dict[str, Any]
    tokens: Usage
    fallbacks: dict[str, int] = Field(
        description="Turns that went from Gemini to the regex parser, by reason."
    )
    error: Error | None = Field(default=None, exclude_if=lambda error: error is None)


def health_routes(clerk: Clerk, store: SqlConversations) -> APIRouter:
    routes = APIRouter()

    @routes.get("/healthz", responses={503: {"model": Health, "description": "The database is down"}})
    def health(response: Response) -> Health:
        state = {**clerk.status(), **_gemini_state(clerk.router), "database": store.backend}
        try:
            store.check()
        except DatabaseDown as error:
            warn_once(str(error))
            response.status_code = 503
            return Health(status="unavailable", error=DATABASE_DOWN, **state)
        return Health(status="ok", **state)

    return routes


def _gemini_state(router: GeminiRouter | None) -> dict[str, Any]:
    if router is None:
        return {"breaker": {"state": "off"}, "tokens": Usage(), "fallbacks": {}}
    spent = router.disclosure()
    return {
        "breaker": router.status(),
        "tokens": Usage.model_validate(spent),
        "fallbacks": spent["fallbacks"],
    }
