"""A conversation saved to a file with its Gemini answers, and how a second run of it differs."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import ValidationError

from agent.llm import DAILY_TOKENS_FILE
from agent.settings import Settings
from graph.reading.gemini import GeminiRouter
from graph.reading.gemini.caller import Caller
from graph.reading.gemini.caps import DailyTokens, TokenCaps
from graph.reading.gemini.failures import Failure
from graph.reply import Reply
from graph.usage import Ledger, ModelCall
from tools.errors import UserError
from tools.wishes import Frozen

MAX_RECORDING_BYTES = 64 << 20
NOT_RECORDED = Failure("not_recorded", "the file has no answer to this prompt; --fresh asks Gemini again")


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


def load_recording(path: Path) -> Recording:
    with path.open("rb") as file:
        content = file.read(MAX_RECORDING_BYTES + 1)
    if len(content) > MAX_RECORDING_BYTES:
        raise UserError(
            f"{path} is too large for a saved conversation (over {MAX_RECORDING_BYTES >> 20} MB)."
        )
    try:
        return Recording.model_validate_json(content)
    except ValidationError as error:
        problem = error.errors()[0]
        if problem["loc"] == ("version",) and problem["type"] != "missing":
            raise UserError(
                f"{path} has version {problem['input']!r}; this Shopclerk reads version 1."
            ) from None
        place = ".".join(map(str, problem["loc"])) or "the file"
        raise UserError(
            f"{path} is not a conversation saved with --save ({place}: {problem['msg']})."
        ) from None


def recorded_router(recording: Recording, settings: Settings) -> GeminiRouter | None:
    """It has no client, so it sends nothing whatever the settings say. None if Gemini was never asked."""
    calls = [call for turn in recording.turns for call in turn.calls]
    if not calls:
        return None
    ledger = Ledger(calls[0].model, input_price=0, output_price=0)
    no_caps = TokenCaps(ledger, DailyTokens(settings.home / DAILY_TOKENS_FILE), run=None, daily=None)
    caller = Caller(calls[0].model, NOT_RECORDED, ledger, no_caps)
    router = GeminiRouter(caller, settings.llm_deadline_seconds, settings.prompts_dir)
    router.preload(calls)
    return router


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
