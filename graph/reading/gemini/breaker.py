"""The circuit breaker that every node and every shopper shares."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from graph.reading.gemini.failures import BREAKER_OPEN, Failure, Severity

FIRST_COOL_DOWN_SECONDS = 5.0
LONGEST_COOL_DOWN_SECONDS = 300.0
DOUBTS_TO_OPEN = 3


@dataclass(frozen=True)
class Permit:
    openings: int
    """How often the breaker had opened by then, so that calls in flight together open it only once."""
    probe: bool = False


class Breaker:
    """Lets all calls through while closed, and none while open. After the cool-down one probe decides."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._cause: Failure | None = None
        self._openings = 0
        self._failures_in_a_row = 0
        self._cool_down = FIRST_COOL_DOWN_SECONDS
        self._open_until = 0.0
        self._probing = False

    def admit(self) -> Permit | Failure:
        """Every permit must be given back through `report` or `release`."""
        with self._lock:
            if self._cause is None:
                return Permit(self._openings)
            if self._disabled() or self._probing or self._clock() < self._open_until:
                return Failure(BREAKER_OPEN, self._cause.detail)
            self._probing = True
            return Permit(self._openings, probe=True)

    def allows_retry(self, permit: Permit) -> bool:
        with self._lock:
            return self._cause is None and permit.openings == self._openings

    def report(self, permit: Permit, failure: Failure | None) -> None:
        with self._lock:
            if permit.probe:
                self._probing = False
            if self._disabled():
                return
            if failure and failure.severity is Severity.MISCONFIGURED:
                self._cause = failure
            elif permit.openings == self._openings:
                self._judge(failure)
            elif failure and failure.wait and self._clock() + failure.wait > self._open_until:
                # A call from before the opening does not double the cool-down, but its retry delay holds.
                self._open(failure, failure.wait)

    def release(self, permit: Permit) -> None:
        """For a call that showed nothing either way. If it was the probe, the next call is."""
        with self._lock:
            if permit.probe:
                self._probing = False

    def status(self) -> dict[str, Any]:
        with self._lock:
            if self._cause is None:
                return {"state": "closed"}
            if self._disabled():
                return {"state": "disabled", "reason": self._cause.reason}
            left = max(0.0, self._open_until - self._clock())
            state = "open" if left else "half_open"
            return {"state": state, "reason": self._cause.reason, "retry_in_seconds": round(left, 1)}

    def _disabled(self) -> bool:
        return self._cause is not None and self._cause.severity is Severity.MISCONFIGURED

    def _judge(self, failure: Failure | None) -> None:
        if failure is None or failure.severity is Severity.THIS_TURN:
            self._cause, self._failures_in_a_row, self._cool_down = None, 0, FIRST_COOL_DOWN_SECONDS
            return
        self._failures_in_a_row += 1
        if failure.severity is Severity.OUTAGE or self._cause or self._failures_in_a_row >= DOUBTS_TO_OPEN:
            self._open(failure, max(self._cool_down, failure.wait))
            self._cool_down = min(2 * self._cool_down, LONGEST_COOL_DOWN_SECONDS)

    def _open(self, failure: Failure, seconds: float) -> None:
        self._cause = failure
        self._openings += 1
        self._open_until = self._clock() + seconds
