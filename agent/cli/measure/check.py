"""`shopclerk check`: play conversations, and say which replies are not what they must be."""

import json
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from agent.clerk import Clerk
from agent.cli.common import (
    build_vectors,
    catalog_file,
    check_outputs,
    load_clerk,
    load_settings,
    one_line,
    out,
    progress_bar,
)
from agent.llm import make_router, replaying_router
from agent.recording import load_answers, save_answers
from agent.settings import Settings
from graph.reading.gemini import GeminiRouter
from graph.turn import model_calls_in
from graph.usage import ModelCall
from tools.errors import UserError

if TYPE_CHECKING:
    from evaluator.cases.playing import CaseResult


class _Run(NamedTuple):
    """All the cases, played with one reader."""

    name: str
    router: GeminiRouter | None
    results: "list[CaseResult]"


def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Files of cases, in JSON Lines.")],
    catalog: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", parser=catalog_file, help="Play on this export, not the one each file names."
        ),
    ] = None,
    shop: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Use this shop file, not the one each file names.")
    ] = None,
    gemini: Annotated[
        bool, typer.Option("--gemini", help="Play without Gemini and with it, and compare.")
    ] = False,
    prompts: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", help="Compare these prompts with the shipped ones, or give it twice."),
    ] = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the model's answers here.")
    ] = None,
    replay: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Use the answers saved here. It needs no key.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Play your own conversations, and report the replies that go wrong. Exits with 1 if any does."""
    from agent.cli.case_check import check_prompt_files
    from evaluator.cases import printing
    from evaluator.cases.files import load_cases
    from evaluator.cases.playing import play

    case_files = [load_cases(path) for path in files]
    readers = _readers(load_settings(), gemini, prompts or [], uses_answers=bool(record or replay))
    runs = [_Run(name, _router(settings, replay), []) for name, settings in readers]
    calls: list[ModelCall] = []
    named_in_files = [path for file in case_files for path in (file.catalog, file.shop)]
    check_outputs(record, inputs=[*files, catalog, shop, *named_in_files])
    try:
        for file in case_files:
            clerk = load_clerk(catalog or file.catalog, load_settings(shop or file.shop, use_llm=False))
            build_vectors(clerk)
            if record:
                clerk.observers.append(lambda turn: calls.extend(model_calls_in(turn.state)))
            for run, (_, settings) in zip(runs, readers, strict=True):
                if run.router:
                    check_prompt_files(settings, clerk.catalog)
                clerk.router = run.router
                with progress_bar(f"Playing {one_line(file.name)}") as advance:
                    for done, case in enumerate(file.cases, 1):
                        run.results.append(play(partial(_chat, clerk), file.name, case))
                        advance(done, len(file.cases))
    finally:
        if record and calls:
            save_answers(record, calls)
    played = [
        printing.ReaderRun(run.name, run.results, run.router.disclosure() if run.router else None)
        for run in runs
    ]
    if as_json:
        print(json.dumps(printing.as_data(runs[-1].results) | printing.runs_as_data(played)))
    else:
        printing.show(runs[-1].results, out)
        printing.show_runs(played, out)
    raise typer.Exit(0 if all(result.is_right for result in runs[-1].results) else 1)


def _readers(
    settings: Settings, gemini: bool, prompts: list[Path], *, uses_answers: bool
) -> list[tuple[str, Settings]]:
    """The one or two settings to play with, by name. The last is the one that is judged."""
    if len(prompts) > 2 or (prompts and gemini):
        raise UserError("Two runs are compared: give --gemini, or --prompts once or twice.")
    if missing := next((folder for folder in prompts if not folder.is_dir()), None):
        raise UserError(f"--prompts takes a folder of prompt files, and {missing} is none.")
    on, off = (settings.model_copy(update={"use_llm": use}) for use in (True, False))
    if prompts:
        folders = [None, *prompts][-2:]
        return [
            (str(each or "shipped prompts"), on.model_copy(update={"prompts_dir": each})) for each in folders
        ]
    by_parser, by_gemini = ("regex parser", off), ("Gemini", on)
    if gemini:
        return [by_parser, by_gemini]
    return [by_gemini] if uses_answers or settings.use_llm else [by_parser]


def _router(settings: Settings, replay: Path | None) -> GeminiRouter | None:
    if not settings.use_llm:
        return None
    if replay:
        return replaying_router(settings, load_answers(replay))
    if settings.gemini_api_key is None:
        raise UserError("Playing with Gemini needs GEMINI_API_KEY, or saved answers and --replay.")
    return make_router(settings)


def _chat(clerk: Clerk, message: str, session_id: str | None) -> dict[str, Any]:
    return clerk.chat(message, session_id).model_dump(mode="json")
