"""Getting a valid answer to a prompt: from the cache, or past the caps and the breaker, with retries."""

import hashlib
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cachetools import LRUCache
from pydantic import BaseModel, ValidationError
from tenacity import RetryCallState, Retrying, retry_if_result, stop_after_attempt, wait_random_exponential

from graph.reading.gemini import failures
from graph.reading.gemini.breaker import Breaker, Permit
from graph.reading.gemini.caps import TokenCaps
from graph.reading.gemini.client import Client
from graph.reading.gemini.failures import Failure, Severity
from graph.reading.gemini.prompting import SCHEMAS
from graph.usage import Ledger, ModelCall
from prompts.loader import Prompt

ANSWERS_KEPT = 4096
MAX_ATTEMPTS = 3
SHORTEST_USEFUL_SECONDS = 0.3
"""A retry with less time than this would be paid for and never read."""
_JITTER = wait_random_exponential(multiplier=0.2, max=1.0)

_FREE = {"prompt_tokens": 0, "completion_tokens": 0, "seconds": 0.0, "cached": True}


class Asked(NamedTuple):
    calls: tuple[ModelCall, ...]
    """Without a failure, the last for each prompt holds a valid answer."""
    failure: Failure | None = None


@dataclass
class Caller:
    model: str
    client: Client | Failure
    """Or why there is none."""
    ledger: Ledger
    caps: TokenCaps
    breaker: Breaker = field(default_factory=Breaker)
    _answers: LRUCache[bytes, ModelCall] = field(default_factory=lambda: LRUCache(ANSWERS_KEPT), repr=False)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def ask(self, prompts: Sequence[Prompt], due: float, *, is_follow_up: bool = False) -> Asked:
        """Sends the prompts side by side, so that they take one round trip. `due` is on the monotonic clock.

        A follow-up has only what is left of the turn's deadline, so its time-out says nothing of the service.
        """
        known = [self._cached(prompt) for prompt in prompts]
        unknown = [prompt for prompt, call in zip(prompts, known, strict=True) if call is None]
        sent = self._send_all(unknown, due, is_follow_up) if unknown else Asked(())
        nodes = [prompt.node for prompt in prompts]
        calls = sorted([*filter(None, known), *sent.calls], key=lambda call: nodes.index(call.node))
        return Asked(tuple(calls), sent.failure)

    def status(self) -> dict[str, Any]:
        if isinstance(self.client, Failure):
            return {"state": "disabled", "reason": self.client.reason}
        if cap := self.caps.reached():
            return {"state": "capped", "reason": cap.reason}
        return self.breaker.status()

    def _cached(self, prompt: Prompt) -> ModelCall | None:
        with self._lock:
            known = self._answers.get(_key(prompt.text))
        if known is None or not _is_valid(known.answer, SCHEMAS[prompt.node]):
            return None
        self.ledger.record(known)
        return known.model_copy(update={"prompt": prompt.text})

    def _cache(self, call: ModelCall) -> None:
        """Keeps the answer and not the prompt, which is many times longer."""
        with self._lock:
            self._answers[_key(call.prompt)] = call.model_copy(update=_FREE | {"prompt": ""})

    def _send_all(self, prompts: Sequence[Prompt], due: float, is_follow_up: bool) -> Asked:
        """To the breaker they are one call, so that a probe can finish its turn."""
        if isinstance(client := self.client, Failure):
            return Asked((), client)
        if cap := self.caps.reached():
            return Asked((), cap)
        if time.monotonic() >= due:
            return Asked((), failures.TIMEOUT)
        permit = self.breaker.admit()
        if isinstance(permit, Failure):
            return Asked((), permit)
        failure: Failure | None = failures.TIMEOUT
        try:
            with ThreadPoolExecutor(len(prompts)) as pool:
                asked = list(
                    pool.map(lambda prompt: self._send_with_retries(client, permit, prompt, due), prompts)
                )
            failed = (each.failure for each in asked if each.failure)
            failure = max(failed, key=lambda each: (each.severity, each.wait), default=None)
        finally:
            if is_follow_up and failure is failures.TIMEOUT:
                self.breaker.release(permit)
            else:
                self.breaker.report(permit, failure)
        return Asked(tuple(call for each in asked for call in each.calls), failure)

    def _send_with_retries(self, client: Client, permit: Permit, prompt: Prompt, due: float) -> Asked:
        calls: list[ModelCall] = []
        failure: Failure | None = failures.TIMEOUT

        def attempt() -> Failure | None:
            nonlocal failure
            # Another shopper's call may have opened the breaker during the pause.
            if not calls or self.breaker.allows_retry(permit):
                failure, call = self._send(client, prompt, due)
                calls.append(call)
            return failure

        def worth_retrying(result: Failure | None) -> bool:
            return (
                result is not None
                and result.severity is Severity.OUTAGE
                and self.breaker.allows_retry(permit)
            )

        def pause(state: RetryCallState) -> float:
            return _JITTER(state) + (failure.wait if failure else 0.0)

        def give_up(state: RetryCallState) -> bool:
            too_late = time.monotonic() + state.upcoming_sleep + SHORTEST_USEFUL_SECONDS > due
            return too_late or stop_after_attempt(MAX_ATTEMPTS)(state)

        Retrying(
            retry=retry_if_result(worth_retrying),
            wait=pause,
            stop=give_up,
            retry_error_callback=lambda _: None,
        )(attempt)
        return Asked(tuple(calls), failure)

    def _send(self, client: Client, prompt: Prompt, due: float) -> tuple[Failure | None, ModelCall]:
        started, schema = time.monotonic(), SCHEMAS[prompt.node]
        response = client.generate(prompt, schema, due - started)
        failure = response.failure or (None if _is_valid(response.text, schema) else failures.INVALID)
        call = ModelCall(
            node=prompt.node,
            model=self.model,
            prompt_digest=prompt.digest,
            prompt=prompt.text,
            answer=response.text,
            prompt_tokens=response.prompt_tokens,
            completion_tokens=response.completion_tokens,
            seconds=time.monotonic() - started,
            failure=failure.reason if failure else None,
        )
        self.ledger.record(call)
        self.caps.spend(call.prompt_tokens + call.completion_tokens)
        if failure is None:
            self._cache(call)
        return failure, call


def _key(prompt: str) -> bytes:
    return hashlib.sha256(prompt.encode()).digest()


def _is_valid(text: str, schema: type[BaseModel]) -> bool:
    try:
        schema.model_validate_json(text)
    except ValidationError:
        return False
    return True
