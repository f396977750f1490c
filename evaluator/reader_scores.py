"""How well the regex parser tells what a message does, on wordings that were written after it was built."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from evaluator.chatting import Shopclerk
from evaluator.tables import Cell, FigureTable
from tools.language.words import stem, words

WORDINGS = Path(__file__).with_name("cases") / "written" / "wordings.jsonl"

# A message that gives several commands counts as the first of these.
_ACTS = {
    "buy": "buy", "compare": "compare", "advise": "advice", "ask_range": "ask_range",
    "ask_about": "ask_product", "go_back": "back", "start_over": "switch", "avoid": "refuse",
}  # fmt: skip
_REMARKS = {"service": "ask_shop", "complaint": "complain"}


class LabelledMessage(BaseModel):
    after: list[str]
    say: str
    act: str
    refuses: str = ""


def act_of(commands: Sequence[Any], is_opening: bool) -> str:
    given = {command.type: command for command in commands}
    if act := next((act for command, act in _ACTS.items() if command in given), None):
        return act
    if "small_talk" in given:
        return _REMARKS.get(given["small_talk"].topic, "chat")
    if "reject" in given:
        return "reject" if 0 < len(given["reject"].product_ids) < 3 else "more"
    if is_opening:
        return "search"
    if replacing := [command for command in commands if command.type == "want" and command.replaces]:
        return "switch" if replacing[0].slot == "category" else "correct"
    return "lift" if "retract" in given and "want" not in given else "refine"


def reading_table(path: Path = WORDINGS) -> FigureTable:
    wordings = [
        LabelledMessage.model_validate_json(line) for line in path.read_text(encoding="utf-8").splitlines()
    ]
    runs = [
        [_read(shop, each) for each in wordings] for shop in (Shopclerk(None), Shopclerk(None, vectors=False))
    ]
    rows: list[list[Cell]] = []
    for act in dict.fromkeys(each.act for each in wordings):
        meant = sum(each.act == act for each in wordings)
        rows.append([act, meant])
        for run in runs:
            read_so = [each.act for each, (read, _) in zip(wordings, run, strict=True) if read == act]
            rows[-1] += [
                f"{read_so.count(act) / max(len(read_so), 1):.2f}",
                f"{read_so.count(act) / meant:.2f}",
            ]
    with_it, without = (sum(is_reversed for _, is_reversed in run) for run in runs)
    return FigureTable(
        title="Reading what a message does",
        note="Model-written and model-labelled wordings on the demo catalog, never trained or tuned on. "
        f"Refusals that became a wish for the thing refused: {with_it} with the tagger, "
        f"and {without} without.",
        columns=[
            "act",
            "messages",
            "precision",
            "recall",
            "precision, no tagger",
            "recall, no tagger",
        ],
        rows=rows,
    )


def _read(shop: Shopclerk, wording: LabelledMessage) -> tuple[str, bool]:
    """The act, and whether what is refused was taken for a wish."""
    session_id = None
    for message in (*wording.after, wording.say):
        session_id = shop.chat(message, session_id)["session_id"]
    commands = shop.record.state["reading"].commands
    wished = {stem(word) for each in commands if each.type == "want" for word in words(each.value)}
    refused = set(map(stem, words(wording.refuses)))
    return act_of(commands, not wording.after), bool(refused) and refused <= wished
