"""Gemini's answers saved to a file, alone or with their conversation, and how a second run differs."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from agent.llm import replaying_router
from agent.settings import Settings
from graph.reading.gemini import GeminiRouter
from graph.reading.gemini.client import ReplayClient, Response
from graph.reading.gemini.failures import Failure
from graph.reading.gemini.prompting import CLASSIFY_INTENT, EXTRACT_SLOTS, READ_LISTINGS, as_data, recalled
from graph.reply import Reply
from graph.usage import ModelCall
from prompts.loader import SHIPPED, Prompt
from tools.errors import UserError
from tools.wishes import Frozen

MAX_RECORDING_BYTES = 64 << 20
NOT_RECORDED = Failure("not_recorded", "the file has no answer to this prompt; --fresh asks Gemini again")
_EARLIER_SHIPPED_PROMPTS = ("fbc0f1a4d499", "d0d1ab0f786f")
"""Their digests. The answers to them are still valid answers to the prompts shipped now."""


class RecordedTurn(Frozen):
    message: str
    calls: tuple[ModelCall, ...]
    reply: Reply


class Recording(Frozen):
    version: Literal[1]
    catalog: Path | None
    """None for the demo catalog."""
    shop: Path | None
    turns: tuple[RecordedTurn, ...]


class SavedAnswers(Frozen):
    version: Literal[1]
    calls: tuple[ModelCall, ...]


FileT = TypeVar("FileT", Recording, SavedAnswers)


class Difference(NamedTuple):
    what: str
    before: str
    now: str


def save_recording(
    path: Path, catalog: Path | None, shop: Path | None, turns: Sequence[RecordedTurn]
) -> None:
    """The paths are kept absolute, so that the file replays from any folder."""
    recording = Recording(
        version=1, catalog=catalog and catalog.resolve(), shop=shop and shop.resolve(), turns=tuple(turns)
    )
    path.write_text(recording.model_dump_json(indent=2) + "\n", encoding="utf-8")


def save_answers(path: Path, calls: Sequence[ModelCall]) -> None:
    answered = tuple(call for call in calls if call.failure is None)
    path.write_text(
        SavedAnswers(version=1, calls=answered).model_dump_json(indent=2) + "\n", encoding="utf-8"
    )


def load_answers(path: Path) -> ReplayClient:
    missing = Failure(NOT_RECORDED.reason, f"{path} has no answer to this prompt; --record saves new ones")
    return ReplayClient(_load(path, SavedAnswers, "a file of answers saved with --record").calls, missing)


def load_recording(path: Path) -> Recording:
    return _load(path, Recording, "a conversation saved with --save")


def _load(path: Path, shape: type[FileT], what: str) -> FileT:
    with path.open("rb") as file:
        content = file.read(MAX_RECORDING_BYTES + 1)
    if len(content) > MAX_RECORDING_BYTES:
        raise UserError(f"{path} is too large for {what} (over {MAX_RECORDING_BYTES >> 20} MB).")
    try:
        return shape.model_validate_json(content)
    except ValidationError as error:
        problem = error.errors()[0]
        if problem["loc"] == ("version",) and problem["type"] != "missing":
            raise UserError(
                f"{path} has version {problem['input']!r}; this Shopclerk reads version 1."
            ) from None
        place = ".".join(map(str, problem["loc"])) or "the file"
        raise UserError(f"{path} is not {what} ({place}: {problem['msg']}).") from None


def recorded_router(recording: Recording, settings: Settings) -> GeminiRouter | None:
    """It has no client, so it sends nothing whatever the settings say. None if Gemini was never asked."""
    calls = [call for turn in recording.turns for call in turn.calls]
    if not calls:
        return None
    as_recorded = {
        "llm_model": calls[0].model,
        "llm_sees_listings": any(call.node == READ_LISTINGS for call in calls),
    }
    return replaying_router(settings.model_copy(update=as_recorded), _ConversationAnswers(recording))


class _ConversationAnswers:
    """Finds an answer by its prompt, or else by its place in the conversation, unless the prompt was edited.

    What is filled into a prompt changes with the catalog and with the release.
    """

    def __init__(self, recording: Recording) -> None:
        self._exact = ReplayClient((call for turn in recording.turns for call in turn.calls), NOT_RECORDED)
        messages = [turn.message for turn in recording.turns]
        self._turns = {
            (as_data(recalled(messages[:place])), as_data(turn.message)): turn
            for place, turn in enumerate(recording.turns)
        }

    def generate(self, prompt: Prompt, schema: type[BaseModel], seconds: float) -> Response:
        response = self._exact.generate(prompt, schema, seconds)
        if response.failure is None or prompt.node == READ_LISTINGS:
            return Response(response.text, failure=response.failure)
        turn = self._turns.get((prompt.variables["history"], prompt.variables["message"]))
        calls = {call.node: call for call in turn.calls} if turn else {}
        if prompt.node == EXTRACT_SLOTS and set(calls) == {CLASSIFY_INTENT}:
            return Response('{"statements": []}')  # An earlier release asked for them only after a search.
        digests = (prompt.digest, *(_EARLIER_SHIPPED_PROMPTS if prompt.path.parent == SHIPPED else ()))
        call = calls.get(prompt.node)
        return (
            Response(call.answer) if call and not call.failure and call.prompt_digest in digests else response
        )


def differences(before: Reply, now: Reply) -> Iterator[Difference]:
    """Token usage is left out, since a recorded answer costs nothing."""
    for (what, old), new in zip(_outcome(before).items(), _outcome(now).values(), strict=True):
        if old != new:
            yield Difference(what, old, new)


def _outcome(reply: Reply) -> dict[str, str]:
    wishes = (f"{wish.slot}: {'' if wish.wanted else 'not '}{wish.value}" for wish in reply.understood)
    compared = reply.comparison.rows if reply.comparison else []
    question = reply.question
    return {
        "read by": reply.router,
        "understood": "\n".join(wishes),
        "kind": reply.kind,
        "total": str(reply.total),
        "products": "\n".join(f"{product.id} {product.title}" for product in reply.products),
        "comparison": "\n".join(f"{row.attribute}: {row.values}" for row in compared),
        "question": f"{question.attribute}: {', '.join(question.options)}" if question else "",
        "message": reply.message,
    }
