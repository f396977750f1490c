"""What answers a prompt: Gemini's SDK (`sdk.py`), or answers that were recorded before."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from pydantic import BaseModel

from graph.reading.gemini.failures import Failure
from graph.usage import ModelCall
from prompts.loader import Prompt


@dataclass(frozen=True)
class Response:
    text: str = ""
    prompt_tokens: int = 0
    completion_tokens: int = 0
    failure: Failure | None = None


class Client(Protocol):
    def generate(self, prompt: Prompt, schema: type[BaseModel], seconds: float) -> Response:
        """Returns within `seconds`, and never raises."""
        ...


class ReplayClient:
    """Gives each recorded answer to the very same prompt, with the tokens that it cost then."""

    def __init__(self, calls: Iterable[ModelCall], missing: Failure) -> None:
        self._missing = missing
        self._responses: dict[str, Response] = {}
        for call in calls:
            if call.failure is None and not (call.cached and call.prompt in self._responses):
                self._responses[call.prompt] = Response(
                    call.answer, call.prompt_tokens, call.completion_tokens
                )

    def generate(self, prompt: Prompt, schema: type[BaseModel], seconds: float) -> Response:
        return self._responses.get(prompt.text, Response(failure=self._missing))


def printable_line(text: str) -> str:
    """Text from the service on one line, without the characters that could command a terminal."""
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())
