"""Every error as {"error": {"code", "message"}}."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from agent.clerk import InvalidAction, MessageTooLong, TooManyTurns, UnknownConversation
from agent.service import UnknownProduct
from agent.store.errors import ConversationBusy, DatabaseDown, UnreadableConversation
from tools.notices import warn_once

MAX_BODY_BYTES = 64 * 1024
_PROBLEMS_SHOWN = 3

_REFUSALS: dict[type[Exception], tuple[int, str]] = {
    UnknownConversation: (404, "unknown_conversation"),
    UnknownProduct: (404, "unknown_product"),
    TooManyTurns: (409, "too_many_turns"),
    ConversationBusy: (409, "conversation_busy"),
    UnreadableConversation: (409, "unreadable_conversation"),
    MessageTooLong: (413, "message_too_long"),
    InvalidAction: (422, "invalid_action"),
}
_BY_STATUS = {
    400: ("invalid_request", "The body is not readable JSON."),
    404: ("not_found", "There is no such route."),
    405: ("method_not_allowed", "This route does not take that method."),
    413: ("body_too_large", f"A request's body may hold at most {MAX_BODY_BYTES:,} bytes."),
}


class Error(BaseModel):
    code: str
    message: str


class ErrorBody(BaseModel):
    error: Error


ERROR_RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": ErrorBody, "description": "The request is refused"},
    "5XX": {"model": ErrorBody, "description": "The database is down, or the turn failed"},
}
DATABASE_DOWN = Error(code="database_down", message="Conversations are unavailable for a moment.")


def error_response(
    status: int, code: str, message: str, headers: Mapping[str, str] | None = None
) -> Response:
    # A message may quote the request, and UTF-8 has no place for a lone surrogate.
    error = Error(code=code, message=message.encode(errors="replace").decode())
    return Response(ErrorBody(error=error).model_dump_json(), status, headers, "application/json")


def status_response(status: int, headers: Mapping[str, str] | None = None) -> Response:
    known = HTTPStatus(status)
    code, message = _BY_STATUS.get(status, (known.name.lower(), known.phrase))
    return error_response(status, code, message, headers)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(HTTPException)
    async def by_status(_: Request, error: HTTPException) -> Response:
        return status_response(error.status_code, error.headers)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        problems = "; ".join(map(_explain, error.errors()[:_PROBLEMS_SHOWN]))
        return error_response(422, "invalid_request", f"{problems}.")

    @app.exception_handler(DatabaseDown)
    async def database_down(_: Request, error: DatabaseDown) -> Response:
        warn_once(str(error))
        return error_response(503, DATABASE_DOWN.code, DATABASE_DOWN.message, {"Retry-After": "2"})

    async def refused(_: Request, error: Exception) -> Response:
        return error_response(*_REFUSALS[type(error)], str(error))

    for refusal in _REFUSALS:
        app.add_exception_handler(refusal, refused)

    @app.exception_handler(Exception)
    async def failed(_: Request, _error: Exception) -> Response:
        return error_response(500, "internal_error", "Something went wrong. The conversation is as it was.")


def _explain(problem: Mapping[str, Any]) -> str:
    if isinstance(problem.get("input"), bytes):
        return "Send the body as JSON, with Content-Type: application/json"
    place = ".".join(map(str, problem["loc"]))
    return f"{place:.80}: {problem['msg'].removeprefix('Value error, '):.200}"
