"""Reading a message with Gemini, and handing the whole turn to the regex parser when that fails."""

import time
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from graph.commands import Command, Intent
from graph.reading.fallback import Utterance, read_with_regex
from graph.reading.gemini import failures
from graph.reading.gemini.checks import Evidence, check_actions, check_statements, settle
from graph.reading.gemini.failures import Failure
from graph.reading.gemini.prompting import CLASSIFY_INTENT, EXTRACT_SLOTS, prompt_for
from graph.reading.gemini.schema import Answer, IntentAnswer, SlotsAnswer
from graph.reading.outcome import Reading
from graph.usage import ModelCall
from prompts.loader import PromptError
from tools.notices import warn_once

if TYPE_CHECKING:
    from graph.reading.gemini.caller import Caller

INTENTS_WITH_SLOTS: tuple[Intent, ...] = ("buying", "browsing", "override")

AnswerT = TypeVar("AnswerT", bound=Answer)


class GeminiRouter:
    """Thread-safe."""

    def __init__(self, caller: "Caller", deadline_seconds: float, prompts_dir: Path | None = None) -> None:
        self._caller = caller
        self._deadline_seconds = deadline_seconds
        self._prompts_dir = prompts_dir

    def classify_intent(self, utterance: Utterance) -> Reading:
        """A reading with `slots_due` is unfinished, and goes to `extract_slots`."""
        if not utterance.message.strip():
            return read_with_regex(utterance, because="there were no words for a model")
        due = time.monotonic() + self._deadline_seconds
        evidence = Evidence(utterance)
        answer, calls = self._ask(CLASSIFY_INTENT, IntentAnswer, evidence, due)
        if isinstance(answer, Failure):
            return self._fall_back(evidence, answer, calls)
        commands = check_actions(answer.actions, evidence)
        if answer.intent in INTENTS_WITH_SLOTS:
            reason = "Gemini found the intent, and has the slots to extract."
            return Reading(
                intent=answer.intent,
                commands=commands,
                router="gemini",
                reason=reason,
                calls=calls,
                slots_due=due,
            )
        if not commands:
            return self._fall_back(evidence, failures.UNSUPPORTED, calls)
        how = f"in one call, since the intent {answer.intent} carries no slots"
        return _finished(answer.intent, commands, evidence, calls, how)

    def extract_slots(self, so_far: Reading, utterance: Utterance) -> Reading:
        if so_far.slots_due is None:
            return so_far
        evidence = Evidence(utterance)
        answer, made = self._ask(EXTRACT_SLOTS, SlotsAnswer, evidence, so_far.slots_due)
        calls = so_far.calls + made
        if isinstance(answer, Failure):
            return self._fall_back(evidence, answer, calls)
        stated = check_statements(answer.statements, evidence)
        how = f"in two calls, and {len(stated)} of its {len(answer.statements)} statements passed the checks"
        return _finished(so_far.intent, so_far.commands + stated, evidence, calls, how)

    def read(self, utterance: Utterance) -> Reading:
        """Both steps, for use outside the graph."""
        return self.extract_slots(self.classify_intent(utterance), utterance)

    def preload(self, calls: Iterable[ModelCall]) -> None:
        """Recorded answers then serve the same prompts again, with no key and no network."""
        self._caller.preload(calls)

    def status(self) -> dict[str, Any]:
        """Fit for the public: it holds nothing that the server or a shopper wrote."""
        return {"model": self._caller.model, **self._caller.status()}

    def disclosure(self) -> dict[str, Any]:
        return self._caller.ledger.disclosure()

    def _ask(
        self, node: str, schema: type[AnswerT], evidence: Evidence, due: float
    ) -> tuple[AnswerT | Failure, tuple[ModelCall, ...]]:
        try:
            prompt = prompt_for(node, evidence.message, evidence.dialogue, self._prompts_dir)
        except PromptError as error:
            return Failure("bad_prompt", str(error)), ()
        answer, calls = self._caller.ask(prompt, schema, due)
        return answer, tuple(calls)

    def _fall_back(self, evidence: Evidence, failure: Failure, calls: tuple[ModelCall, ...]) -> Reading:
        self._caller.ledger.record_fallback(failure.reason)
        because = failure.detail
        if failure.reason == failures.BREAKER_OPEN:
            because = f"the breaker is open, since {because}"
        else:
            warn_once(f"Reading with the regex parser: {because}.")
        return read_with_regex(evidence.utterance, because=because, calls=calls)


def _finished(
    intent: Intent, commands: tuple[Command, ...], evidence: Evidence, calls: tuple[ModelCall, ...], how: str
) -> Reading:
    reason = f"Gemini read it {how}."
    if evidence.scripted is not None:
        reason += " The sentence is scripted and its meaning known, so Gemini could only add soft wishes."
    intent, commands = settle(intent, commands, evidence)
    return Reading(intent=intent, commands=commands, router="gemini", reason=reason, calls=calls)
