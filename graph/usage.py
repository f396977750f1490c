"""What was asked of the model and what it cost: for one call, one turn and the whole run."""

import statistics
import threading
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from typing import Any

from graph.reply import Usage
from tools.wishes import Frozen

LATENCIES_KEPT = 20_000
"""A server runs for months, so its latency figures cover only the latest calls."""


class ModelCall(Frozen):
    """One attempt to get an answer for a node. A retry is another call."""

    node: str
    model: str
    prompt_digest: str
    """Of the template, so that it changes only when the prompt file is edited."""
    prompt: str
    answer: str = ""
    prompt_tokens: int = 0
    completion_tokens: int = 0
    """Thoughts included. An answer that is thrown away is still paid for; one from the cache is not."""
    seconds: float = 0.0
    cached: bool = False
    failure: str | None = None


def total_usage(spent: Sequence[ModelCall | Usage]) -> Usage:
    """Of a turn, given its calls, or of a conversation, given its replies' usage."""
    return Usage(
        prompt_tokens=sum(item.prompt_tokens for item in spent),
        completion_tokens=sum(item.completion_tokens for item in spent),
    )


class Ledger:
    """The run's totals. It keeps no prompt and no answer. Prices are dollars a million tokens."""

    def __init__(self, model: str, input_price: float, output_price: float) -> None:
        self._model = model
        self._prices = (input_price, output_price)
        self._lock = threading.Lock()
        self._by_node: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._fallbacks: Counter[str] = Counter()
        self._digests: dict[str, str] = {}
        self._latencies: deque[float] = deque(maxlen=LATENCIES_KEPT)

    def record(self, call: ModelCall) -> None:
        with self._lock:
            self._digests[call.node] = call.prompt_digest
            self._by_node[call.node].update(
                calls=int(not call.cached),
                cached_calls=int(call.cached),
                prompt_tokens=call.prompt_tokens,
                completion_tokens=call.completion_tokens,
            )
            if not call.cached:
                self._latencies.append(call.seconds * 1000)

    def record_fallback(self, reason: str) -> None:
        with self._lock:
            self._fallbacks[reason] += 1

    def tokens(self) -> int:
        with self._lock:
            return self._total("prompt_tokens") + self._total("completion_tokens")

    def disclosure(self) -> dict[str, Any]:
        """`calls` counts requests sent, and `fallbacks` the turns that went to the regex parser."""
        input_price, output_price = self._prices
        with self._lock:
            prompt, completion = self._total("prompt_tokens"), self._total("completion_tokens")
            return {
                "model": self._model,
                "calls": self._total("calls"),
                "cached_calls": self._total("cached_calls"),
                "prompt_tokens": prompt,
                "completion_tokens": completion,
                "by_node": {node: dict(counts) for node, counts in self._by_node.items()},
                "estimated_cost_usd": round((prompt * input_price + completion * output_price) / 1e6, 6),
                "fallbacks": dict(self._fallbacks),
                "latency_ms": _median_and_p95(self._latencies),
                "prompt_digests": dict(self._digests),
            }

    def _total(self, count: str) -> int:
        return sum(counts[count] for counts in self._by_node.values())


def _median_and_p95(latencies: Iterable[float]) -> dict[str, float | None]:
    ordered = sorted(latencies)
    if not ordered:
        return {"median": None, "p95": None}
    return {
        "median": round(statistics.median(ordered), 1),
        "p95": round(ordered[int(0.95 * len(ordered))], 1),
    }
