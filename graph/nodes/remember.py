"""Applying what was read to the dialogue, and answering where the turn needs no search."""

from typing import Literal

from langgraph.runtime import Runtime

from graph.answers import Answer, answer_to
from graph.answers.buying import as_a_choice
from graph.answers.shop_questions import with_shop_questions
from graph.apply import apply
from graph.commands import Aside, Asking, AskShop, Command, SmallTalk
from graph.context import Context
from graph.current_search import search_of
from graph.dialogue import Dialogue
from graph.mentions import roots
from graph.reading.scripted import as_the_challenge_hears
from graph.state import TurnState
from tools.parts import Part


def update_dialogue(state: TurnState, runtime: Runtime[Context]) -> TurnState:
    before, message, context = state["dialogue"], state["message"], runtime.context
    commands = state["reading"].commands if message.strip() or not state.get("pressed") else ()
    commands = as_the_challenge_hears(commands, message, before, context.catalog, context.policy)
    commands += state.get("pressed", ())
    text = message + state.get("label", "")
    if context.policy.offers_options and (choice := as_a_choice(text, commands, before, context.catalog)):
        commands = (choice,)
    elif context.policy.heeds_owner and context.catalog.shop.answers and not state.get("pressed"):
        commands = _with_shop_questions(commands, message, before, context)
    return {"commands": commands, "dialogue": apply(before, text, commands), "before": before}


def _with_shop_questions(
    commands: tuple[Command, ...], message: str, before: Dialogue, context: Context
) -> tuple[Command, ...]:
    def from_the_listings(asked: tuple[Command, ...]) -> Answer:
        dialogue = apply(before, message, asked)
        return answer_to(asked, dialogue, search_of(dialogue, context))

    meaning = context.meaning.get() if context.meaning and Part.MEANING not in context.switched_off else None
    return with_shop_questions(commands, message, before, context.catalog, meaning, from_the_listings)


def after_update(state: TurnState) -> Literal["answer", "retrieve"]:
    dialogue, commands = state["dialogue"], state["commands"]
    if any(isinstance(command, Asking) for command in commands):
        return "answer"
    only_small_talk = all(isinstance(command, SmallTalk | AskShop | Aside) for command in commands)
    adds_words = dialogue.page_start == dialogue.turn - 1 and bool(
        roots(dialogue.exchanges[-1].search_text())
    )
    is_chat = only_small_talk and not adds_words and any(isinstance(c, SmallTalk | AskShop) for c in commands)
    return "answer" if is_chat else "retrieve"


def answer(state: TurnState, runtime: Runtime[Context]) -> TurnState:
    dialogue = state["dialogue"]
    return {"answer": answer_to(state["commands"], dialogue, search_of(dialogue, runtime.context))}
