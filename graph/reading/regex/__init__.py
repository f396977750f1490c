"""Reads a shopper's message into commands, with patterns and word lists and no model."""

from graph.commands import Command
from graph.dialogue import Dialogue
from graph.reading.regex.intent import intent_of
from graph.reading.regex.scripted import read_scripted
from tools.catalog.catalog import Catalog

__all__ = ["intent_of", "parse"]


def parse(message: str, dialogue: Dialogue, catalog: Catalog) -> list[Command]:
    """`dialogue` is the one before `message`."""
    return read_scripted(message, dialogue) or []
