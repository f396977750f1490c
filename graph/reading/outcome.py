"""The results of reading a message or a page's listings, as the nodes and the traces use them."""

from typing import Literal

from graph.commands import Command, Intent
from graph.reply import Router
from graph.usage import ModelCall
from tools.wishes import Frozen


class Ruling(Frozen):
    """What became of one thing that the model said."""

    said: str
    verdict: Literal["kept", "softened", "dropped"]
    reason: str


class Reading(Frozen):
    intent: Intent
    commands: tuple[Command, ...]
    router: Router
    reason: str
    """Who read the message and why, as a sentence for traces."""
    calls: tuple[ModelCall, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    language: str | None = None
    """The shopper's, if a model found that it is not English."""
    due: float | None = None
    """The deadline of all the turn's model calls, on the monotonic clock."""


class ListingsReading(Frozen):
    """What came of showing the page's listings to the model."""

    reason: str
    calls: tuple[ModelCall, ...] = ()
    rulings: tuple[Ruling, ...] = ()
