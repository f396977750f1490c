"""Where dialogues are kept between turns."""

import threading
from collections.abc import Callable
from typing import Protocol

from cachetools import LRUCache

from graph.dialogue import Dialogue

REMEMBERED_CONVERSATIONS = 1000
_LOCK_STRIPES = 1024


class Conversations(Protocol):
    def update(self, session_id: str, change: Callable[[Dialogue | None], Dialogue]) -> Dialogue:
        """Stores and returns `change(stored)`, one change at a time. If it raises, nothing is stored."""


class MemoryConversations:
    """Keeps the most recently used conversations and forgets the rest."""

    def __init__(self) -> None:
        self._dialogues: LRUCache[str, Dialogue] = LRUCache(REMEMBERED_CONVERSATIONS)
        self._table_lock = threading.Lock()
        self._turn_locks = [threading.Lock() for _ in range(_LOCK_STRIPES)]

    def update(self, session_id: str, change: Callable[[Dialogue | None], Dialogue]) -> Dialogue:
        with self._turn_locks[hash(session_id) % _LOCK_STRIPES]:
            with self._table_lock:
                stored = self._dialogues.get(session_id)
            dialogue = change(stored)
            with self._table_lock:
                self._dialogues[session_id] = dialogue
        return dialogue
