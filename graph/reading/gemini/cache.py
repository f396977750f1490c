"""Answers already had, so that the same request is not paid for twice."""

import hashlib
import threading
from collections import OrderedDict

from graph.usage import ModelCall

ANSWERS_KEPT = 4096


class AnswerCache:
    """Forgets the answer least recently used. It serves one router, and so one model."""

    def __init__(self, size: int = ANSWERS_KEPT) -> None:
        self._size = size
        self._lock = threading.Lock()
        self._calls: OrderedDict[bytes, ModelCall] = OrderedDict()

    def get(self, prompt: str) -> ModelCall | None:
        key = _key(prompt)
        with self._lock:
            if key not in self._calls:
                return None
            self._calls.move_to_end(key)
            return self._calls[key].model_copy(update={"prompt": prompt})

    def put(self, call: ModelCall) -> None:
        """Keeps the answer and not the prompt, which is many times longer."""
        free = {"prompt": "", "prompt_tokens": 0, "completion_tokens": 0, "seconds": 0.0, "cached": True}
        with self._lock:
            self._calls[_key(call.prompt)] = call.model_copy(update=free)
            if len(self._calls) > self._size:
                self._calls.popitem(last=False)


def _key(prompt: str) -> bytes:
    return hashlib.sha256(prompt.encode()).digest()
