"""What a message is for, judged by its commands."""

from collections.abc import Sequence

from graph.commands import Avoid, Command, Intent, Want
from graph.dialogue import Dialogue

_NAVIGATION = {"reject", "more_like", "sort", "show_count", "go_back"}


def intent_of(commands: Sequence[Command], dialogue: Dialogue) -> Intent:
    """`dialogue` is the one before the message."""
    types = {command.type for command in commands}
    wishes = [command for command in commands if isinstance(command, Want | Avoid)]
    if types & {"ask_about", "compare", "advise", "ask_range", "buy"}:
        return "question"
    if types & {"retract", "start_over"} or any(isinstance(wish, Want) and wish.replaces for wish in wishes):
        return "override"
    if not wishes:
        if types & _NAVIGATION:
            return "navigate"
        if "decline" in types:
            return "decline"
        if "small_talk" in types:
            return "chat"
    # Buying is knowing what kind of thing is wanted, and something more about it.
    slots = {wish.slot for wish in wishes} | {wish.slot for wish in dialogue.wishes}
    return "buying" if "category" in slots and len(slots) > 1 else "browsing"
