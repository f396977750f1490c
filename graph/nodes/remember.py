"""Applying what was read to the dialogue, and deciding whether the turn needs a search."""

from typing import Literal

from langgraph.runtime import Runtime

from graph.apply import apply
from graph.commands import Aside, AskAbout, Command, Compare, Decline, Reject, SmallTalk, Want
from graph.context import Context
from graph.mentions import roots
from graph.state import TurnState
from tools.catalog.catalog import Catalog
from tools.inversion.quotes import quotes_in
from tools.inversion.replay import is_scripted

_REMARKS = AskAbout | Compare | SmallTalk


def update_dialogue(state: TurnState, runtime: Runtime[Context]) -> TurnState:
    before, message, context = state["dialogue"], state["message"], runtime.context
    commands = state["reading"].commands if message.strip() or not state.get("pressed") else ()
    if is_scripted(context.catalog, [*(exchange.message for exchange in before.exchanges), message]):
        commands = tuple(command for command in commands if not isinstance(command, _REMARKS))
    else:
        commands = _outside_quotes(commands, message, context.catalog)
    if context.presentation == "planned" and not before.latest_list():
        # A planned list is never empty, and there is none yet to show again.
        commands = tuple(command for command in commands if not isinstance(command, _REMARKS))
    commands += state.get("pressed", ())
    return {"commands": commands, "dialogue": apply(before, message + state.get("label", ""), commands)}


def after_update(state: TurnState) -> Literal["answer", "retrieve"]:
    dialogue, commands = state["dialogue"], state["commands"]
    if any(isinstance(command, AskAbout | Compare) for command in commands):
        return "answer"
    only_small_talk = all(isinstance(command, SmallTalk | Aside) for command in commands)
    adds_words = dialogue.page_start == dialogue.turn - 1 and bool(
        roots(dialogue.exchanges[-1].search_text())
    )
    is_chat = only_small_talk and not adds_words and any(isinstance(c, SmallTalk) for c in commands)
    return "answer" if is_chat else "retrieve"


def _outside_quotes(commands: tuple[Command, ...], message: str, catalog: Catalog) -> tuple[Command, ...]:
    """Listing text that a shopper quotes ("Forget the rest, try...") gives no orders."""
    if all(isinstance(command, Want | Decline | Reject) for command in commands):
        return commands
    quotes = [quote for quote in quotes_in(catalog, message).values if quote.is_long]
    return tuple(
        command
        for command in commands
        if isinstance(command, Want)
        or not any(command.span and quote.overlaps(command.span) for quote in quotes)
    )
