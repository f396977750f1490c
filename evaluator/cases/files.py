"""Reading a file of cases. Its first line names the shop, and each further line is one conversation."""

import re
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError, field_validator

from evaluator.sessions import first_problem
from tools.errors import UserError

MAX_FILE_BYTES = 64 << 20

Place = tuple[PositiveInt, PositiveInt]
"""A turn and a place on its list, both from 1."""


class _Line(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)


class CaseTurn(_Line):
    """What the shopper says, and the expectations of the reply. docs/checking.md defines each."""

    say: str
    why: str = ""
    good: list[str] | None = None
    okay: list[str] = []
    first: list[str] | None = None
    ideas: list[str] | None = None
    each: list[list[str]] | None = None
    never: list[str] | None = None
    variant: dict[str, str] | None = None
    says: list[str] | None = None
    not_says: list[str] | None = None
    no_search: Literal[True] | None = None
    about: Place | str | None = None
    same_list: PositiveInt | None = None
    drops: Place | None = None
    cheaper_than: Place | None = None

    @field_validator("says", "not_says", "variant")
    @classmethod
    def _patterns_compile(cls, patterns: list[str] | dict[str, str]) -> list[str] | dict[str, str]:
        for pattern in patterns.values() if isinstance(patterns, dict) else patterns or ():
            try:
                re.compile(pattern)
            except re.error as error:
                raise ValueError(f"{pattern!r} is not a regular expression ({error})") from None
        return patterns


class Case(_Line):
    id: str
    kind: str
    turns: list[CaseTurn] = Field(min_length=1)


class _Heading(_Line):
    version: Literal[1] = 1
    catalog: Path | None = None
    shop: Path | None = None


class CaseFile(NamedTuple):
    name: str
    catalog: Path | None
    """None for the demo catalog."""
    shop: Path | None
    cases: list[Case]


LineT = TypeVar("LineT", bound=_Line)


def load_cases(path: Path, beside: Path | None = None) -> CaseFile:
    """The catalog is looked for in `beside`, or else beside the file. The first line may be left out."""
    if path.stat().st_size > MAX_FILE_BYTES:
        raise UserError(f"{path} is too large for a file of cases (over {MAX_FILE_BYTES >> 20} MB).")
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    has_heading = bool(lines) and '"turns"' not in lines[0][1]
    heading = _parsed(_Heading, path, *lines.pop(0)) if has_heading else _Heading()
    if not lines:
        raise UserError(f"{path} holds no case.")
    return CaseFile(
        path.stem,
        heading.catalog and (beside or path.parent) / heading.catalog,
        heading.shop and path.parent / heading.shop,
        [_parsed(Case, path, *line) for line in lines],
    )


def _parsed(model: type[LineT], path: Path, number: int, line: str) -> LineT:
    try:
        return model.model_validate_json(line)
    except ValidationError as error:
        raise UserError(f"{path}, line {number}: {first_problem(error)}") from None
