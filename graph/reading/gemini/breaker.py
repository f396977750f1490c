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
    """How often the breaker had opened when this was given. Calls in flight together fail as one."""
    probe: bool = False


class Breaker:
    """Closed, it lets all calls through. Open, none. After the cool-down it lets one probe decide."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._cause: Failure | None = None
        self._openings = 0
        self._doubts = 0
        self._cool_down = FIRST_COOL_DOWN_SECONDS
        self._open_until = 0.0
        self._probing = False

    def admit(self) -> Permit | Failure:
        """Every permit must be given back through `report`."""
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
                # A straggler does not grow the cool-down, but a longer wait that it was told of holds.
                self._open(failure, failure.wait)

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
            self._cause, self._doubts, self._cool_down = None, 0, FIRST_COOL_DOWN_SECONDS
            return
        self._doubts += 1
        if failure.severity is Severity.OUTAGE or self._cause or self._doubts >= DOUBTS_TO_OPEN:
            self._open(failure, max(self._cool_down, failure.wait))
            self._cool_down = min(2 * self._cool_down, LONGEST_COOL_DOWN_SECONDS)

    def _open(self, failure: Failure, seconds: float) -> None:
        self._cause = failure
        self._openings += 1
        self._open_until = self._clock() + seconds
