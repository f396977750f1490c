"""Getting a valid answer to a prompt: from the cache, or past the caps and the breaker, with retries."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel, ValidationError
from tenacity import RetryCallState, Retrying, retry_if_result, stop_after_attempt, wait_random_exponential

from graph.reading.gemini import failures
from graph.reading.gemini.breaker import Breaker, Permit
from graph.reading.gemini.cache import AnswerCache
from graph.reading.gemini.caps import TokenCaps
from graph.reading.gemini.failures import Failure, Meaning
from graph.usage import Ledger, ModelCall
from prompts.loader import Prompt

if TYPE_CHECKING:
    from graph.reading.gemini.client import GeminiClient

MAX_ATTEMPTS = 3
SHORTEST_USEFUL_SECONDS = 0.3
"""A retry with less time than this would be paid for and never read."""
_JITTER = wait_random_exponential(multiplier=0.2, max=1.0)

AnswerT = TypeVar("AnswerT", bound=BaseModel)


@dataclass
class Caller:
    model: str
    client: "GeminiClient | Failure"
    """Or why there is none. Recorded answers are still served."""
    ledger: Ledger
    caps: TokenCaps
    breaker: Breaker = field(default_factory=Breaker)
    cache: AnswerCache = field(default_factory=AnswerCache)

    def ask(
        self, prompt: Prompt, schema: type[AnswerT], due: float
    ) -> tuple[AnswerT | Failure, list[ModelCall]]:
        """The answer or why there is none, and each call made. `due` is on the monotonic clock."""
        if (known := self.cache.get(prompt.text)) and (answer := _parsed(known.answer, schema)):
            self.ledger.record(known)
            return answer, [known]
        if isinstance(self.client, Failure):
            return self.client, []
        if cap := self.caps.reached():
            return cap, []
        if time.monotonic() >= due:
            return failures.TIMEOUT, []
        permit = self.breaker.admit()
        if isinstance(permit, Failure):
            return permit, []
        return self._persist(self.client, permit, prompt, schema, due)

    def preload(self, calls: Iterable[ModelCall]) -> None:
        for call in calls:
            if call.failure is None:
                self.cache.put(call)

    def status(self) -> dict[str, Any]:
        if isinstance(self.client, Failure):
            return {"state": "disabled", "reason": self.client.reason}
        if cap := self.caps.reached():
            return {"state": "capped", "reason": cap.reason}
        return self.breaker.status()

    def _persist(
        self, client: "GeminiClient", permit: Permit, prompt: Prompt, schema: type[AnswerT], due: float
    ) -> tuple[AnswerT | Failure, list[ModelCall]]:
        calls: list[ModelCall] = []
        outcome: AnswerT | Failure = failures.TIMEOUT

        def attempt() -> AnswerT | Failure:
            nonlocal outcome
            # Another shopper's call may have opened the breaker during the pause.
            if not calls or self.breaker.allows_retry(permit):
                outcome, call = self._send(client, prompt, schema, due)
                calls.append(call)
            return outcome

        def worth_retrying(result: AnswerT | Failure) -> bool:
            passing = isinstance(result, Failure) and result.meaning is Meaning.OUTAGE
            return passing and self.breaker.allows_retry(permit)

        def pause(state: RetryCallState) -> float:
            return _JITTER(state) + (outcome.wait if isinstance(outcome, Failure) else 0.0)

        def give_up(state: RetryCallState) -> bool:
            too_late = time.monotonic() + state.upcoming_sleep + SHORTEST_USEFUL_SECONDS > due
            return too_late or stop_after_attempt(MAX_ATTEMPTS)(state)

        retrying = Retrying(
            retry=retry_if_result(worth_retrying),
            wait=pause,
            stop=give_up,
            retry_error_callback=lambda _: None,
        )
        try:
            retrying(attempt)
        finally:
            self.breaker.report(permit, outcome if isinstance(outcome, Failure) else None)
        return outcome, calls

    def _send(
        self, client: "GeminiClient", prompt: Prompt, schema: type[AnswerT], due: float
    ) -> tuple[AnswerT | Failure, ModelCall]:
        started = time.monotonic()
        response = client.generate(prompt.text, schema, due - started)
        outcome = response.failure or _parsed(response.text, schema) or failures.INVALID
        call = ModelCall(
            node=prompt.node,
            model=self.model,
            prompt_digest=prompt.digest,
            prompt=prompt.text,
            answer=response.text,
            prompt_tokens=response.prompt_tokens,
            completion_tokens=response.completion_tokens,
            seconds=time.monotonic() - started,
            failure=outcome.reason if isinstance(outcome, Failure) else None,
        )
        self.ledger.record(call)
        self.caps.spend(call.prompt_tokens + call.completion_tokens)
        if call.failure is None:
            self.cache.put(call)
        return outcome, call


def _parsed(text: str, schema: type[AnswerT]) -> AnswerT | None:
    try:
        return schema.model_validate_json(text)
    except ValidationError:
        return None
