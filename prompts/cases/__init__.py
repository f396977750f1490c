"""The table of cases that the regex parser and the Gemini prompts are both checked against.

Each TOML file here is one kind of message. A case says what must be true afterwards, not how to get there.
"""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

CASES = Path(__file__).parent
MAX_FILE_BYTES = 4 << 20


class ReadingCase(BaseModel):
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


class CaseError(Exception):
    """A file of cases cannot be used. The message names the file and the cause."""


def load_cases(path: Path = CASES) -> list[ReadingCase]:
    """From one file, or from those of a folder. A file's name is the kind of its cases."""
    files = sorted(path.glob("*.toml")) if path.is_dir() else [path]
    if cases := [case for file in files for case in _cases_in(file)]:
        return cases
    raise CaseError(f"{path} has no cases")


def _cases_in(file: Path) -> Iterator[ReadingCase]:
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise CaseError(f"{file} is larger than {MAX_FILE_BYTES >> 20} MB")
        content = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeDecodeError, RecursionError, tomllib.TOMLDecodeError) as error:
        raise CaseError(f"{file} cannot be read as TOML in UTF-8: {error}") from error
    tables = content.get("cases")
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise CaseError(f"{file} must have a list of tables called cases")
    for number, fields in enumerate(tables, 1):
        try:
            yield ReadingCase.model_validate({"kind": file.stem} | fields)
        except ValidationError as error:
            problem = error.errors()[0]
            raise CaseError(f"{file}, case {number}, {problem['loc'][0]}: {problem['msg']}") from error
