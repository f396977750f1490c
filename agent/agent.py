"""The public Python API: the challenge's contract, and `chat`."""

import os
from pathlib import Path
from typing import Any

from agent.clerk import MAX_MESSAGE_LENGTH, Clerk
from agent.profile import tags_of
from agent.settings import Settings
from graph.dialogue import Dialogue
from graph.reply import Reply, Usage
from tools.arrays import best
from tools.challenge.scoring import MAX_LIST
from tools.notices import warn_once


class Agent:
    """Finds products in one catalog, or in the invented demo catalog if none is named."""

    def __init__(
        self, catalog_path: str | os.PathLike[str] | None = None, *, settings: Settings | None = None
    ):
        self.clerk = Clerk(None if catalog_path is None else Path(catalog_path), settings or Settings())
        """Internal: it may change in any release."""
        catalog = self.clerk.catalog
        self._popular = [catalog.at(int(number)).id for number in best(catalog.prior, MAX_LIST)]

    def reset(self, session_id: str, user_profile: dict[str, Any]) -> None:
        """Starts the conversation afresh."""
        fresh = Dialogue(session_id=_storable(session_id), profile=tags_of(user_profile))
        self.clerk.conversations.update(fresh.session_id, lambda _: fresh)

    def respond(self, session_id: str, user_message: str, turn: int, top_k: int) -> dict[str, Any]:
        """One turn of the challenge. It never raises. The agent counts the turns itself."""
        page_size = min(max(top_k, 0), MAX_LIST) if isinstance(top_k, int) else MAX_LIST
        try:
            reply = self._reply(_storable(session_id), _storable(user_message or ""), max(page_size, 1))
        except Exception as error:
            self.clerk.failures["turn"] += 1
            warn_once(f"A turn failed with {type(error).__name__}, and popular products were shown instead.")
            return _response(
                "Sorry, I didn't follow. What are you after?", "other", self._popular[:page_size], Usage()
            )
        question = reply.question
        return _response(
            f"{reply.message} {question.text}" if question else reply.message,
            question.attribute if question else None,
            [product.id for product in reply.products[:page_size]],
            reply.usage,
        )

    def chat(self, message: str, session_id: str | None = None) -> dict[str, Any]:
        """One turn with a person. Pass the reply's `session_id` to go on with the conversation."""
        return self.clerk.chat(message, session_id).model_dump(mode="json")

    def _reply(self, session_id: str, message: str, page_size: int) -> Reply:
        def continued(stored: Dialogue | None) -> Dialogue:
            if stored is None or stored.turn >= self.clerk.settings.max_turns:
                stored = Dialogue(session_id=session_id)
            context = self.clerk.context(for_the_challenge=True, page_size=page_size)
            return self.clerk.take_turn(stored, message[:MAX_MESSAGE_LENGTH], context)

        return self.clerk.conversations.update(session_id, continued).replies()[-1]


def _storable(text: object) -> str:
    """Without lone surrogates, which UTF-8 cannot encode."""
    return str(text).encode(errors="replace").decode()


def _response(message: str, attribute: str | None, ids: list[str], usage: Usage) -> dict[str, Any]:
    return {
        "message": message,
        "ask_attribute": attribute,
        "recommendations": [{"parent_asin": product_id} for product_id in ids],
        "usage": usage.model_dump(),
    }
