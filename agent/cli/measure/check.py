"""`shopclerk check`: play conversations, and say which replies are not what they must be."""

import json
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from agent.clerk import Clerk
from agent.cli.common import build_vectors, load_clerk, load_settings, one_line, out, progress_bar


def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Files of cases, in JSON Lines.")],
    catalog: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play on this export, not the one each file names.")
    ] = None,
    shop: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Use this shop file, not the one each file names.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Play your own conversations, and report the replies that go wrong. Exits with 1 if any does."""
    from evaluator.cases import report
    from evaluator.cases.files import load_cases
    from evaluator.cases.playing import play

    outcomes = []
    for file in [load_cases(path) for path in files]:
        clerk = load_clerk(catalog or file.catalog, load_settings(shop or file.shop))
        build_vectors(clerk)
        with progress_bar(f"Playing {one_line(file.name)}") as advance:
            for done, case in enumerate(file.cases, 1):
                outcomes.append(play(partial(_chat, clerk), file.name, case))
                advance(done, len(file.cases))
    if as_json:
        print(json.dumps(report.as_data(outcomes)))
    else:
        report.show(outcomes, out)
    raise typer.Exit(0 if all(outcome.is_right for outcome in outcomes) else 1)


def _chat(clerk: Clerk, message: str, session_id: str | None) -> dict[str, Any]:
    return clerk.chat(message, session_id).model_dump(mode="json")
