"""A conversation as the tools see it."""

from dataclasses import dataclass
from typing import NamedTuple

from tools.challenge import Attribute
from tools.wishes import SortOrder, Wish


class Said(NamedTuple):
    message: str
    searchable: str
    """The message with its commands and retracted words blanked out. Offsets are the same in both."""
    asked: Attribute | None
    """The question that it answers."""


@dataclass(frozen=True)
class Request:
    transcript: tuple[Said, ...]
    search_start: int = 0
    wishes: tuple[Wish, ...] = ()
    like: int | None = None
    sort: SortOrder | None = None
    profile: tuple[str, ...] = ()
    is_stalled: bool = False
    """The latest message added nothing to the search."""

    def current(self) -> list[tuple[int, Said]]:
        """The messages of the current search, each with its turn."""
        return list(enumerate(self.transcript, start=1))[self.search_start :]
