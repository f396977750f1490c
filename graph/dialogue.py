"""All that is remembered of a conversation. It is stored as plain JSON, so its shape is versioned."""

from collections.abc import Iterable
from typing import Any, Literal, Self

from pydantic import model_validator

from graph.reply import Question, Reply, ShownProduct
from tools.wishes import Frozen, Order, Span, Wish

LISTS_REMEMBERED = 20


class Exchange(Frozen):
    message: str
    """As the shopper wrote it. For a pressed button, the button's words."""
    muted: tuple[Span, ...] = ()
    """Words that are never searched: commands, prices and refusals."""
    reply: Reply | None = None
    """As it was sent. None only while its turn is being taken."""
    request_id: str | None = None
    """The caller's name for this message. Sent again, it gets the same reply."""

    def search_text(self, unsaid: Iterable[Span] = ()) -> str:
        """The message with its muted spans blanked, so that offsets still hold."""
        text = self.message
        for start, end in (*self.muted, *unsaid):
            text = text[:start] + " " * len(text[start:end]) + text[end:]
        return text


class SearchState(Frozen):
    """The search for one thing. Products are named by id."""

    turns: tuple[int, ...] = ()
    """Those whose words are searched, from 1."""
    unsaid: tuple[tuple[int, Span], ...] = ()
    """Words of those turns that were taken back, or that are about another thing."""
    wishes: tuple[Wish, ...] = ()
    search_start: int = 0
    """The index of the exchange that began it."""
    last_override: int = 0
    """The index of the latest exchange in which the shopper changed their mind."""
    page_start: int = 0
    """The index of the latest exchange that changed it. Later ones turn its pages."""
    declined: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()
    like: str | None = None
    sort: Order | None = None
    sort_by: str | None = None
    page_size: int | None = None
    listed: tuple[str, ...] = ()
    """The latest list that it had to itself."""

    @property
    def kinds(self) -> list[str]:
        return [wish.value for wish in self.wishes if wish.slot == "category" and wish.wanted]


class Dialogue(SearchState):
    """The current search, and the conversation around it."""

    version: Literal[2] = 2
    session_id: str
    profile: tuple[str, ...] = ()
    """What this shopper tends to care about, such as "comfort"."""
    exchanges: tuple[Exchange, ...] = ()
    wishes_made: int = 0
    """Numbers the wishes, so that an id is never used twice."""
    opened: tuple[str, ...] = ()
    chosen: tuple[str, ...] = ()
    """The products that the shopper opened on the page, and those whose buy button they pressed."""
    history: tuple[SearchState, ...] = ()
    """The searches as they stood at each of the latest lists, oldest first."""
    waiting: tuple[SearchState, ...] = ()
    """The other things that the latest message asked for, until each has been searched."""

    @model_validator(mode="before")
    @classmethod
    def _from_version_1(cls, stored: Any) -> Any:
        """Version 1 had one search, made of every message since `search_start`."""
        if not isinstance(stored, dict) or stored.get("version") != 1:
            return stored
        old = cls.model_validate(stored | {"version": 2})
        turns = tuple(range(old.search_start + 1, old.turn + 1))
        migrated = old.model_copy(update={"turns": turns})
        return dict(
            migrated.having_listed([product.id for product in old.latest_list()])
            if old.latest_list()
            else migrated
        )

    @property
    def turn(self) -> int:
        return len(self.exchanges)

    @property
    def search(self) -> SearchState:
        return SearchState.model_construct(**{name: getattr(self, name) for name in SearchState.model_fields})

    def searching(self, search: SearchState) -> Self:
        return self.model_copy(update={name: getattr(search, name) for name in SearchState.model_fields})

    def ending_with(self, reply: Reply) -> Self:
        *earlier, latest = self.exchanges
        return self.model_copy(update={"exchanges": (*earlier, latest.model_copy(update={"reply": reply}))})

    def having_listed(self, product_ids: Iterable[str]) -> Self:
        listed = tuple(product_ids)
        history = (*self.history, self.search.model_copy(update={"listed": listed}))
        return self.model_copy(update={"listed": listed, "history": history[-LISTS_REMEMBERED:]})

    def searched_texts(self, search: SearchState | None = None) -> dict[int, str]:
        """By turn: what stands of the message, and then the words that a model found for it."""
        state = search or self
        texts = {
            turn: self.exchanges[turn - 1].search_text(span for said, span in state.unsaid if said == turn)
            for turn in state.turns
        }
        for wish in state.wishes:
            is_words = wish.wanted and not wish.range and wish.slot != "size"
            if wish.origin != "said" and is_words and wish.turn in texts:
                texts[wish.turn] += f" {wish.value}"
        return texts

    def replies(self, start: int = 0) -> list[Reply]:
        return [exchange.reply for exchange in self.exchanges[start:] if exchange.reply]

    def lists(self) -> list[list[ShownProduct]]:
        """Newest first. An answer about a product is no list."""
        replies = reversed(self.replies())
        return [
            reply.products for reply in replies if reply.kind in ("results", "no_match") and reply.products
        ]

    def latest_list(self) -> list[ShownProduct]:
        """What "the second one" refers to."""
        return next(iter(self.lists()), [])

    def focus(self) -> list[ShownProduct]:
        """The products talked about since the latest list, or that list's only match."""
        for reply in reversed(self.replies()):
            if reply.kind in ("results", "no_match"):
                matches = [product for product in reply.products if product.meets_all] or reply.products
                return matches if len(matches) == 1 else []
            if reply.products:
                return reply.products
        return []

    def open_question(self) -> Question | None:
        replies = self.replies()
        return replies[-1].question if replies else None
