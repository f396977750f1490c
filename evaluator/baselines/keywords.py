"""The starter with stemming, a memory, an open question and short lists."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

from evaluator.baselines.common import WordIndex, response, rows_in
from evaluator.baselines.starter import TOKENIZER

MESSAGES_READ = 6
FIRST_FULL_PAGE = 9


class Keywords:
    """Holds one session at a time, as the evaluator plays them."""

    def __init__(self, catalog_path: str | Path) -> None:
        self._index = WordIndex(rows_in(Path(catalog_path)), f"porter {TOKENIZER}")
        self.reset("", {})

    def reset(self, session_id: str, user_profile: dict[str, Any]) -> None:
        self._messages: list[str] = []
        self._shown: set[str] = set()

    def respond(self, session_id: str, user_message: str, turn: int, top_k: int) -> dict[str, Any]:
        self._messages.append(user_message)
        length = top_k if turn >= FIRST_FULL_PAGE else 1
        ranked = self.rank(" ".join(self._messages[:MESSAGES_READ]), len(self._shown) + length)
        page = list(islice((found for found in ranked if found not in self._shown), length))
        # A hit on turn 1 may not have counted.
        if turn > 1:
            self._shown.update(page)
        return response(page, ask="other")

    def rank(self, conversation: str, depth: int) -> Iterable[str]:
        return self._index.search(conversation, depth)
