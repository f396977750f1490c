"""The organizer's starter: BM25 over the latest message. It shows ten and never asks."""

from pathlib import Path
from typing import Any

from evaluator.baselines.common import WordIndex, response, rows_in

TOKENIZER = "unicode61 remove_diacritics 2"


class Starter:
    def __init__(self, catalog_path: str | Path) -> None:
        self._index = WordIndex(rows_in(Path(catalog_path)), TOKENIZER)

    def reset(self, session_id: str, user_profile: dict[str, Any]) -> None:
        """It remembers nothing."""

    def respond(self, session_id: str, user_message: str, turn: int, top_k: int) -> dict[str, Any]:
        return response(self._index.search(user_message, top_k), ask=None)
