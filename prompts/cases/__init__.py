"""The table of cases that the regex parser and the Gemini prompts are both checked against.

Each TOML file here is one kind of message. A case says what must be true afterwards, not how to get there.
"""

import tomllib
from pathlib import Path

from pydantic import BaseModel, ConfigDict

CASES = Path(__file__).parent


class Case(BaseModel):
    """A wish is written "color: blue", "not color: black", "budget: 15 to 25", or as a bare slot.

    A budget is "up to 40", "from 100", "15 to 25" or "around 40". Other values must hold these words.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: str
    after: tuple[str, ...] = ()
    """The earlier messages. Each was answered with the list in graph/reading/checking.py."""
    asked: str | None = None
    options: tuple[str, ...] = ()
    say: str

    intent: str | None = None
    wishes: tuple[str, ...] = ()
    """These stand afterwards."""
    firm: tuple[str, ...] = ()
    """These stand, and may rule products out."""
    never_firm: tuple[str, ...] = ()
    gone: tuple[str, ...] = ()
    """These do not stand. "not" alone stands for every exclusion."""
    commands: tuple[str, ...] = ()
    """Command types that must appear, with their main value if it matters: "sort: price_low"."""
    no_commands: tuple[str, ...] = ()
    points_at: tuple[int, ...] | None = None
    """The places on the list that the commands name."""
    searched: tuple[str, ...] = ()
    unsearched: tuple[str, ...] = ()
    same_search: bool = False
    """The search is left as it was."""

    @property
    def name(self) -> str:
        return " → ".join((*self.after, self.say))


def load_cases(folder: Path = CASES) -> list[Case]:
    return [
        Case(kind=path.stem, **fields)
        for path in sorted(folder.glob("*.toml"))
        for fields in tomllib.loads(path.read_text(encoding="utf-8"))["cases"]
    ]
