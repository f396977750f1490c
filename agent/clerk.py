"""What the Python API, the commands and the servers share: the catalog, the conversations, and a turn."""

import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal

from agent.actions import Action, press
from agent.actions import InvalidAction as InvalidAction
from agent.conversations import Conversations, MemoryConversations
from agent.llm import make_router
from agent.reloader import Reloader
from agent.settings import Settings
from graph.context import Context
from graph.dialogue import Dialogue
from graph.reply import Reply
from graph.state import TurnState
from graph.turn import Observer, take_turn
from graph.wiring import build_graph
from tools.catalog.catalog import Catalog
from tools.catalog.demo import DEMO_CATALOG
from tools.challenge.challenge_policy import ChallengePolicy
from tools.errors import UserError
from tools.parts import Part
from tools.policy import Policy
from tools.ranking.ranker import HAND_SET_WEIGHTS, LEARNED_WEIGHTS, LinearRanker, Ranker

MAX_MESSAGE_LENGTH = 2000
PAGE_SIZE = 10
_MOST_EVENTS_KEPT = 200


class UnknownConversation(UserError):
    def __init__(self, message: str = "There is no such conversation. It may have expired.") -> None:
        super().__init__(message)


class MessageTooLong(UserError):
    pass


class TooManyTurns(UserError):
    pass


class Clerk:
    """Safe to share between threads."""

    def __init__(
        self,
        catalog_path: Path | None,
        settings: Settings,
        *,
        conversations: Conversations | None = None,
        progress: Callable[[int], None] | None = None,
        as_published: bool = False,
    ) -> None:
        self.settings = settings
        self.conversations = conversations or MemoryConversations()
        self.observers: list[Observer] = []
        self.failures: Counter[str] = Counter()
        self._switched_off = settings.switch_off | (frozenset() if settings.use_profile else {Part.PROFILE})
        shipped = HAND_SET_WEIGHTS if Part.LEARNED_RANKER in settings.switch_off else LEARNED_WEIGHTS
        self.ranker: Ranker = LinearRanker.load(settings.ranker_file or shipped)
        self.reloader = Reloader(catalog_path or DEMO_CATALOG, settings, progress, as_published=as_published)
        self.router = make_router(settings)
        build_graph()  # It is cached, so the first turn does not wait for it to compile.

    @property
    def catalog(self) -> Catalog:
        return self.reloader.current().catalog

    def chat(
        self,
        message: str,
        session_id: str | None = None,
        *,
        actions: Sequence[Action] = (),
        create: bool = True,
        request_id: str | None = None,
    ) -> Reply:
        """Without `create`, an unknown `session_id` raises. A repeated `request_id` gets its first reply."""
        if len(message) > MAX_MESSAGE_LENGTH:
            raise MessageTooLong(
                f"A message may have {MAX_MESSAGE_LENGTH:,} characters; this has {len(message):,}."
            )
        conversation = secrets.token_urlsafe(24) if session_id is None else session_id

        def continued(stored: Dialogue | None) -> Dialogue:
            if stored is None and session_id is not None and not create:
                raise UnknownConversation
            dialogue = stored or Dialogue(session_id=conversation)
            if request_id and any(exchange.request_id == request_id for exchange in dialogue.exchanges):
                return dialogue
            if dialogue.turn >= self.settings.max_turns:
                raise TooManyTurns(
                    f"A conversation may have {self.settings.max_turns} turns. Start a new one."
                )
            after = self.take_turn(dialogue, message, self.context(), actions)
            latest = after.exchanges[-1].model_copy(update={"request_id": request_id})
            return after.model_copy(update={"exchanges": (*dialogue.exchanges, latest)})

        exchanges = self.conversations.update(conversation, continued).exchanges
        return next(
            each.reply for each in reversed(exchanges) if each.reply and each.request_id == request_id
        )

    def record_event(self, session_id: str, event: Literal["opened", "chosen"], product_id: str) -> None:
        """Remembers what the shopper did on the page, for the owner's report. It does not count as a turn."""

        def with_event(stored: Dialogue | None) -> Dialogue:
            if stored is None:
                raise UnknownConversation
            products = tuple(dict.fromkeys((*getattr(stored, event), product_id)))
            return stored.model_copy(update={event: products[-_MOST_EVENTS_KEPT:]})

        self.conversations.update(session_id, with_event)

    def context(self, *, for_the_challenge: bool = False, page_size: int = PAGE_SIZE) -> Context:
        """The caller chooses the policy. AGENT_LIST_POLICY overrides only the length of its lists."""
        catalog, meaning = self.reloader.current()
        chosen = self.settings.list_policy
        short_lists = for_the_challenge if chosen is None else chosen == "planned"
        policy = Policy()
        if for_the_challenge or short_lists:
            policy = ChallengePolicy(
                hears_script=for_the_challenge, short_lists=short_lists, offers_options=not for_the_challenge
            )
        return Context(
            catalog=catalog,
            ranker=self.ranker,
            meaning=meaning,
            router=self.router,
            policy=policy,
            page_size=page_size,
            switched_off=self._switched_off,
            failures=self.failures,
        )

    def take_turn(
        self, dialogue: Dialogue, message: str, context: Context, actions: Sequence[Action] = ()
    ) -> Dialogue:
        message = message.encode(errors="replace").decode()  # A lone surrogate cannot be stored or sent.
        label, pressed = press(actions, message, dialogue, context.catalog)
        start: TurnState = {"dialogue": dialogue, "message": message, "label": label, "pressed": pressed}
        return take_turn(start, context, self.observers)

    def build_vectors(self, progress: Callable[[int, int], None] | None = None) -> bool:
        meaning = self.reloader.current().meaning
        return meaning.build(progress) if meaning else False

    def missing_vectors(self) -> int:
        meaning = self.reloader.current().meaning
        return meaning.missing() if meaning else 0

    def status(self) -> dict[str, Any]:
        catalog, meaning = self.reloader.current()
        return {
            "index": {"state": "ready", "products": catalog.size},
            "catalog": self.reloader.freshness(),
            "vectors": {"state": meaning.state if meaning else "off"},
            "failures": dict(self.failures),
        }
