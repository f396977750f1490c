"""The JSON that each of the contributors' tools leaves in docs/results/, for `report` to render."""

import argparse
import shlex
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from evaluator.manifest import CHECKOUT, provenance, write_json
from evaluator.tables import FigureTable
from evaluator.terminal import console

RESULTS = CHECKOUT / "docs" / "results"


class Findings(BaseModel):
    version: int = 1
    command: str
    tables: list[FigureTable]
    run: dict[str, Any] = Field(default_factory=dict)
    """The commit and the hardware, as `provenance` gives them."""


def save_findings(path: Path, command: str, tables: Iterable[FigureTable]) -> None:
    findings = Findings(command=command, tables=list(tables), run=provenance())
    path.parent.mkdir(parents=True, exist_ok=True)
    write_json(path, findings.model_dump())
    for table in findings.tables:
        table.show(console)
    console.print(f"\nWrote {path}. `python -m evaluator.report` puts it in the docs.", soft_wrap=True)


def tool_parser(tool: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"python -m evaluator.{tool}", description=description)
    parser.add_argument("--results", type=Path, default=RESULTS, help="the folder of figures (docs/results)")
    return parser


def command_line(parser: argparse.ArgumentParser, arguments: Sequence[str] | None) -> str:
    return f"{parser.prog} {shlex.join(sys.argv[1:] if arguments is None else arguments)}".strip()
