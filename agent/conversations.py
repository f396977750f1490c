"""Where dialogues are kept between turns."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Protocol

from graph.dialogue import Dialogue

REMEMBERED_CONVERSATIONS = 1000
_LOCK_STRIPES = 1024


class Conversations(Protocol):
    def update(self, session_id: str, change: Callable[[Dialogue | None], Dialogue]) -> Dialogue:
        """Stores and returns `change(stored)`, one change at a time. If it raises, nothing is stored."""


class MemoryConversations:
    """Keeps the most recently used conversations and forgets the rest."""

    def __init__(self) -> None:
        self._dialogues: OrderedDict[str, Dialogue] = OrderedDict()
        self._table_lock = threading.Lock()
        self._turn_locks = [threading.Lock() for _ in range(_LOCK_STRIPES)]

    def update(self, session_id: str, change: Callable[[Dialogue | None], Dialogue]) -> Dialogue:
        with self._turn_locks[hash(session_id) % _LOCK_STRIPES]:
            dialogue = change(self._dialogues.get(session_id))
            with self._table_lock:
                self._dialogues[session_id] = dialogue
                self._dialogues.move_to_end(session_id)
                if len(self._dialogues) > REMEMBERED_CONVERSATIONS:
                    self._dialogues.popitem(last=False)
        return dialogue
