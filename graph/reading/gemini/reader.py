"""Reading a message with a model: both prompts go out together, and each node checks its own answer."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from graph.reading.fallback import ReadingFailed, Utterance
from graph.reading.gemini.checks import Checked, Grounds, check_actions, foreign_language, settle
from graph.reading.gemini.failures import BREAKER_OPEN
from graph.reading.gemini.prompting import CLASSIFY_INTENT, EXTRACT_SLOTS, READING_NODES, prompt_for
from graph.reading.gemini.schema import IntentAnswer, SlotsAnswer
from graph.reading.outcome import Reading
from graph.usage import ModelCall
from prompts.loader import PromptError

if TYPE_CHECKING:
    from graph.reading.gemini.caller import Caller


@dataclass(frozen=True)
class GeminiReader:
    caller: "Caller"
    deadline_seconds: float
    prompts_dir: Path | None = None

    def classify_intent(self, utterance: Utterance) -> Reading:
        due = time.monotonic() + self.deadline_seconds
        said = utterance.message, utterance.dialogue, utterance.catalog
        try:
            prompts = [prompt_for(node, *said, self.prompts_dir) for node in READING_NODES]
        except PromptError as error:
            raise ReadingFailed("bad_prompt", str(error)) from error
        calls, failure = self.caller.ask(prompts, due)
        if failure:
            since = "the breaker is open, since " if failure.reason == BREAKER_OPEN else ""
            raise ReadingFailed(failure.reason, since + failure.detail, calls)
        answer = IntentAnswer.model_validate_json(answer_for(CLASSIFY_INTENT, calls))
        language = foreign_language(answer.language, utterance)
        steering = check_actions(answer.actions, Grounds(utterance, language))
        return Reading(
            intent=answer.intent,
            commands=tuple(steering.commands),
            router="gemini",
            reason="Gemini answered both prompts in one round trip.",
            calls=calls,
            rulings=tuple(steering.rulings),
            language=language,
            due=due,
        )

    def extract_slots(self, so_far: Reading, utterance: Utterance) -> Reading:
        answer = SlotsAnswer.model_validate_json(answer_for(EXTRACT_SLOTS, so_far.calls))
        steering = Checked(list(so_far.commands), list(so_far.rulings))
        settled = settle(so_far.intent, steering, answer.statements, Grounds(utterance, so_far.language))
        return so_far.model_copy(update=settled._asdict())


def answer_for(node: str, calls: tuple[ModelCall, ...]) -> str:
    return next(call.answer for call in reversed(calls) if call.node == node)
