"""How a dialogue is laid out in tables, so that a turn writes its own exchange and not all the earlier ones.

A conversation's row holds a head: the dialogue without its exchanges, which have a row each.
Release 0.1 kept the whole dialogue in the conversation's row. Such a row is read as it is, and is split up
by its next turn.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal

from pydantic import BaseModel, ValidationError
from sqlalchemy import Column, Double, ForeignKey, Integer, MetaData, String, Table, Text

from agent.store.errors import UnreadableConversation
from graph.dialogue import Dialogue, Exchange

tables = MetaData()
conversations = Table(
    "shopclerk_conversations",
    tables,
    Column("id_digest", String(64), primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("updated_at", Double, nullable=False, index=True),
    Column("dialogue", Text, nullable=False),
)
exchanges = Table(
    "shopclerk_exchanges",
    tables,
    Column("id_digest", ForeignKey(conversations.c.id_digest, ondelete="CASCADE"), primary_key=True),
    Column("turn", Integer, primary_key=True),
    Column("lineage", String(32), nullable=False),
    Column("exchange", Text, nullable=False),
)


class Head(BaseModel):
    version: Literal["split-1"] = "split-1"
    """Under this name, so that release 0.1 reports a format that it does not know."""
    lineage: str
    """An id that changes when exchanges are replaced rather than added, which invalidates cached ones."""
    turns: int
    state: dict[str, Any]


def head_text(dialogue: Dialogue, lineage: str) -> str:
    state = dialogue.model_dump(exclude={"exchanges"})
    return _as_ascii(dict(Head.model_construct(lineage=lineage, turns=dialogue.turn, state=state)))


def exchange_text(exchange: Exchange) -> str:
    return _as_ascii(exchange.model_dump())


def parse_row(text: str) -> Head | Dialogue:
    with _reading():
        stored = json.loads(text)
        is_split = isinstance(stored, dict) and "lineage" in stored
        return Head.model_validate(stored) if is_split else Dialogue.model_validate(stored)


def joined(head: Head, known: Sequence[Exchange], further: Sequence[str]) -> Dialogue:
    with _reading():
        whole = (*known, *(Exchange.model_validate(json.loads(text)) for text in further))
        if len(whole) != head.turns:
            raise ValueError("exchanges are missing")
        return Dialogue.model_validate(head.state | {"exchanges": whole})


def _as_ascii(value: object) -> str:
    """Neither database takes a lone surrogate."""
    return json.dumps(value, separators=(",", ":"))


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        faults = error.errors() if isinstance(error, ValidationError) else []
        versions = [fault["input"] for fault in faults if fault["loc"] == ("version",)]
        cause = f"has format version {versions[0]}, unknown to this Shopclerk" if versions else "is damaged"
        raise UnreadableConversation(f"The stored conversation {cause}. It is left as it is.") from error
