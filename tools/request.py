"""A conversation as the tools see it."""

from dataclasses import dataclass
from typing import NamedTuple

from tools.wishes import Order, Topic, Wish


class Said(NamedTuple):
    message: str
    searchable: str
    """The message with all that is not part of this search blanked out. Offsets are the same in both."""
    asked: Topic | None = None
    """The question that it answers."""
    shown: tuple[str, ...] = ()
    """The products in the reply to it."""


@dataclass(frozen=True)
class Request:
    transcript: tuple[Said, ...] = ()
    turns: tuple[int, ...] = ()
    """Those of the current search, from 1."""
    wishes: tuple[Wish, ...] = ()
    like: int | None = None
    sort: Order | None = None
    sort_by: str | None = None
    profile: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()
    last_override: int = 0
    page_start: int = 0
    wants_more: bool = False
    """The latest message asks for other products than those shown."""
    again: tuple[str, ...] = ()
    """An earlier list that the shopper has gone back to."""

    @property
    def is_stalled(self) -> bool:
        """The latest message added nothing to the search."""
        return self.page_start < len(self.transcript) - 1

    def current(self) -> list[tuple[int, Said]]:
        """The messages of the current search, each with its turn."""
        return [(turn, self.transcript[turn - 1]) for turn in self.turns]

    def shown_since(self, exchange: int) -> list[str]:
        return [product_id for said in self.transcript[exchange:] for product_id in said.shown]
