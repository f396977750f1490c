"""Dialogues for tests of reading, built without a search."""

from functools import cache

from graph.apply import apply
from graph.dialogue import Dialogue
from graph.reading.checking import dialogue_before
from prompts.cases import ReadingCase
from tools.catalog.demo import DEMO_CATALOG
from tools.catalog.index import open_catalog

EMPTY = Dialogue(session_id="test")


@cache
def demo_catalog(home):
    return open_catalog(DEMO_CATALOG, home)


def after(home, *messages, asked=None):
    """Each message was answered with the five jackets of the table of cases."""
    return dialogue_before(ReadingCase(kind="test", after=messages, asked=asked, say=""), demo_catalog(home))


def said(*turns, dialogue=EMPTY):
    """Each turn is a message followed by its commands."""
    for message, *commands in turns:
        dialogue = apply(dialogue, message, commands)
    return dialogue


def searched(dialogue):
    return " ".join(dialogue.searched_texts().values()).split()


def values(dialogue):
    return [wish.value if wish.wanted else f"not {wish.value}" for wish in dialogue.wishes]
