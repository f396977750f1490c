"""What a prompt is told about the conversation. It is told nothing of any listing."""

import json
from pathlib import Path

from graph.dialogue import Dialogue
from graph.reading.gemini.schema import Answer, IntentAnswer, SlotsAnswer
from prompts.loader import Prompt, render

CLASSIFY_INTENT = "classify_intent"
EXTRACT_SLOTS = "extract_slots"
SCHEMAS: dict[str, type[Answer]] = {CLASSIFY_INTENT: IntentAnswer, EXTRACT_SLOTS: SlotsAnswer}

MESSAGES_RECALLED = 10
WISHES_RECALLED = 40
RECALLED_LENGTH = 400
"""With the two above, this stops a long conversation from making each turn dearer than the last."""
# The controls, line breaks and direction marks that JSON lets through.
_ESCAPES = {
    code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
}


def prompt_for(node: str, message: str, dialogue: Dialogue, folder: Path | None = None) -> Prompt:
    question = dialogue.open_question()
    variables = {
        "message": message,
        "history": [earlier.message[:RECALLED_LENGTH] for earlier in dialogue.exchanges[-MESSAGES_RECALLED:]],
        "wishes": [
            f"{'want' if wish.wanted else 'avoid'} {wish.slot}: {wish.value[:RECALLED_LENGTH]}"
            for wish in dialogue.wishes[-WISHES_RECALLED:]
        ],
        "shown": len(dialogue.latest_list()),
        "question": question.model_dump() if question else None,
        "profile": ", ".join(dialogue.profile)[:RECALLED_LENGTH],
    }
    return render(node, {name: _as_data(value) for name, value in variables.items()}, folder)


def _as_data(value: object) -> str:
    """One line of JSON, so that no text can pass for a part of the prompt. Lone surrogates become "?"."""
    return json.dumps(value, ensure_ascii=False).translate(_ESCAPES).encode(errors="replace").decode()
