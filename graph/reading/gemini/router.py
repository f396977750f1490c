"""All that Gemini does for an agent, under one breaker and one ledger."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from graph.reading.fallback import ReadingFailed, Utterance, WithFallback
from graph.reading.gemini.failures import BREAKER_OPEN
from graph.reading.gemini.prompting import report_unknown_prompts
from graph.reading.gemini.reader import GeminiReader
from graph.reading.outcome import Reading
from tools.notices import warn_once

if TYPE_CHECKING:
    from graph.reading.gemini.caller import Caller


class GeminiRouter:
    """Thread-safe."""

    def __init__(
        self,
        caller: "Caller",
        deadline_seconds: float,
        prompts_dir: Path | None = None,
        *,
        sees_listings: bool = False,
    ) -> None:
        self.caller = caller
        self.prompts_dir = prompts_dir
        self.sees_listings = sees_listings
        self.reader = WithFallback(GeminiReader(caller, deadline_seconds, prompts_dir), self._note_fallback)
        report_unknown_prompts(prompts_dir)

    def read(self, utterance: Utterance) -> Reading:
        """Both steps, for use outside the graph."""
        return self.reader.extract_slots(self.reader.classify_intent(utterance), utterance)

    def status(self) -> dict[str, Any]:
        """/healthz shows this to anyone, so it holds no text from Gemini or from a shopper."""
        return {"model": self.caller.model, **self.caller.status()}

    def disclosure(self) -> dict[str, Any]:
        return self.caller.ledger.disclosure()

    def _note_fallback(self, failure: ReadingFailed) -> None:
        self.caller.ledger.record_fallback(failure.reason)
        if failure.reason != BREAKER_OPEN:
            warn_once(f"Reading with the regex parser: {failure.detail}.")
