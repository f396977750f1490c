"""All that is remembered of a conversation. It is stored as plain JSON, so its shape is versioned."""

from typing import Literal

from graph.reply import Question, Reply, ShownProduct
from tools.challenge import Attribute
from tools.wishes import Frozen, SortOrder, Span, Wish


class Exchange(Frozen):
    message: str
    """As the shopper wrote it. For a pressed button, the button's words."""
    muted: tuple[Span, ...] = ()
    """Words that are not searched: commands, prices, negations and what was taken back."""
    reply: Reply | None = None
    """None only while its turn is being taken."""

    def search_text(self) -> str:
        """The message with its muted spans blanked, so that offsets still hold."""
        text = self.message
        for start, end in self.muted:
            text = text[:start] + " " * len(text[start:end]) + text[end:]
        return text


class Dialogue(Frozen):
    version: Literal[1] = 1
    session_id: str
    profile: tuple[str, ...] = ()
    """What this shopper tends to care about, such as "comfort"."""
    exchanges: tuple[Exchange, ...] = ()
    wishes: tuple[Wish, ...] = ()
    """The standing ones."""
    wishes_made: int = 0
    """Numbers the wishes, so that an id is never used twice."""
    search_start: int = 0
    """The index of the exchange that began the current search."""
    last_override: int = 0
    """The index of the latest exchange in which the shopper changed their mind."""
    page_start: int = 0
    """The index of the latest exchange that changed the search. Later ones turn its pages."""
    declined: tuple[Attribute, ...] = ()
    rejected: tuple[str, ...] = ()
    like: str | None = None
    sort: SortOrder | None = None
    page_size: int | None = None

    @property
    def turn(self) -> int:
        return len(self.exchanges)

    def replies(self, start: int = 0) -> list[Reply]:
        return [exchange.reply for exchange in self.exchanges[start:] if exchange.reply]

    def latest_list(self) -> list[ShownProduct]:
        """What "the second one" refers to. An answer about a product does not replace the list."""
        lists = (reply for reply in reversed(self.replies()) if reply.kind in ("results", "no_match"))
        return next((reply.products for reply in lists if reply.products), [])

    def open_question(self) -> Question | None:
        replies = self.replies()
        return replies[-1].question if replies else None
