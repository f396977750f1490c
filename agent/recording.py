"""A conversation saved to a file with its Gemini answers, and how a second run of it differs."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import ValidationError

from graph.reply import Reply
from graph.usage import ModelCall
from tools.errors import UserError
from tools.wishes import Frozen

MAX_RECORDING_BYTES = 64 << 20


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

    def calls(self) -> list[ModelCall]:
        return [call for turn in self.turns for call in turn.calls]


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
