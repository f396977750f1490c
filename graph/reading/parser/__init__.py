"""The regex parser: from a message to commands, with no language model.

tokens → spans → clauses, with a role for each phrase → commands, held against the kind's listings
"""

from graph.commands import Aside, Avoid, Command, Want
from graph.dialogue import Dialogue
from graph.reading.parser.asking import read_question
from graph.reading.parser.clauses import clauses_of
from graph.reading.parser.ellipsis import asked_again, spelt_out
from graph.reading.parser.idle_questions import read_idle_question
from graph.reading.parser.message import Message
from graph.reading.parser.remarks import read_remark
from graph.reading.parser.search_commands import read_search
from graph.reading.parser.spans import pieces_of
from tools.catalog.catalog import Catalog
from tools.meaning.meaning import Meaning


def parse(
    text: str, dialogue: Dialogue, catalog: Catalog, meaning: Meaning | None = None, is_grounded: bool = True
) -> list[Command]:
    """`dialogue` is the one before the message. With `meaning`, the tagger helps the rules.

    Unless it `is_grounded`, what the shopper describes in their own words is only searched for.
    """
    message = Message(text, dialogue, catalog, meaning, is_grounded)
    if is_grounded and (commands := _read_ellipsis(message)):
        return commands
    clauses = clauses_of(message, pieces_of(message))
    if (
        commands := asked_again(message, clauses)
        or read_question(message, clauses)
        or read_remark(message, clauses)
    ):
        return commands
    commands = read_search(message, clauses)
    return read_idle_question(message, clauses, commands) or commands


def _read_ellipsis(message: Message) -> list[Command]:
    """The wishes have no spans, since their words are not in this message."""
    if not (text := spelt_out(message)):
        return []
    dialogue, focus = message.dialogue, message.dialogue.focus()
    kind = focus[0].product_kind if focus and not dialogue.kinds else None
    full = Message(f"{kind}, {text}" if kind else text, dialogue, message.catalog, message.meaning)
    commands = read_search(full, clauses_of(full, pieces_of(full)))
    wishes = [each.model_copy(update={"span": None}) for each in commands if isinstance(each, Want | Avoid)]
    return [*wishes, Aside(span=(0, len(message.written)))] if wishes else []
