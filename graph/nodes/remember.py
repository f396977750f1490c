"""Applying what was read to the dialogue, and deciding whether the turn needs a search."""

from typing import Literal

from langgraph.runtime import Runtime

from graph.answers.buying import as_a_choice
from graph.apply import apply
from graph.commands import Aside, Asking, SmallTalk
from graph.context import Context
from graph.mentions import roots
from graph.reading.scripted import as_the_challenge_hears
from graph.state import TurnState


def update_dialogue(state: TurnState, runtime: Runtime[Context]) -> TurnState:
    before, message, context = state["dialogue"], state["message"], runtime.context
    commands = state["reading"].commands if message.strip() or not state.get("pressed") else ()
    commands = as_the_challenge_hears(commands, message, before, context.catalog, context.policy)
    commands += state.get("pressed", ())
    text = message + state.get("label", "")
    if context.policy.offers_options and (choice := as_a_choice(text, commands, before, context.catalog)):
        commands = (choice,)
    return {"commands": commands, "dialogue": apply(before, text, commands), "before": before}


def after_update(state: TurnState) -> Literal["answer", "retrieve"]:
    dialogue, commands = state["dialogue"], state["commands"]
    if any(isinstance(command, Asking) for command in commands):
        return "answer"
    only_small_talk = all(isinstance(command, SmallTalk | Aside) for command in commands)
    adds_words = dialogue.page_start == dialogue.turn - 1 and bool(
        roots(dialogue.exchanges[-1].search_text())
    )
    is_chat = only_small_talk and not adds_words and any(isinstance(c, SmallTalk) for c in commands)
    return "answer" if is_chat else "retrieve"
