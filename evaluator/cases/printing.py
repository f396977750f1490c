"""How cases went, as data and as text."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rich.console import Console

from evaluator.cases.expectations import PlayedTurn
from evaluator.cases.playing import TALLY_COLUMNS, CaseResult, tally, tally_by
from evaluator.tables import FigureTable, cell_text


class ReaderRun(NamedTuple):
    """The cases as one reader played them."""

    name: str
    results: list[CaseResult]
    disclosure: dict[str, Any] | None
    """Of its model calls, if it made any."""


def as_data(results: list[CaseResult]) -> dict[str, Any]:
    def turn(played: PlayedTurn) -> dict[str, Any]:
        faults = {"broken": played.broken(), "false_matches": played.false_matches}
        return {"say": played.turn.say, **faults, "reply": played.reply}

    return {
        "version": 1,
        "all": tally(results)._asdict(),
        "kinds": {
            name: each._asdict() for name, each in tally_by(results, lambda result: result.case.kind).items()
        },
        "files": {
            name: each._asdict() for name, each in tally_by(results, lambda result: result.file).items()
        },
        "failures": [
            {"file": each.file, "id": each.case.id, "kind": each.case.kind, "turns": [*map(turn, each.turns)]}
            for each in results
            if not each.is_right
        ],
    }


def show(results: list[CaseResult], out: Console) -> None:
    for result in (each for each in results if not each.is_right):
        out.print(cell_text(f"{result.file}: {result.case.id} ({result.case.kind})"), style="bold")
        for played in result.turns:
            for indent, line in _account(played):
                out.print(" " * indent + cell_text(line), soft_wrap=True)
    by_file = tally_by(results, lambda result: result.file)
    groups = [
        *(by_file.items() if len(by_file) > 1 else ()),
        *tally_by(results, lambda result: result.case.kind).items(),
        ("all", tally(results)),
    ]
    rows = [[name, *each.cells()] for name, each in groups]
    FigureTable(title="Cases", columns=["", *TALLY_COLUMNS], rows=rows).show(out)


def runs_as_data(runs: list[ReaderRun]) -> dict[str, Any]:
    each = [{"name": run.name, **tally(run.results)._asdict(), "model": run.disclosure} for run in runs]
    changes = {
        name: [{"file": result.file, "id": result.case.id} for result in found]
        for name, found in _changes(runs).items()
    }
    return {"runs": each, **changes}


def show_runs(runs: list[ReaderRun], out: Console) -> None:
    """What got better and worse from the first run to the last, and what each cost."""
    if not any(run.disclosure for run in runs):
        return
    for name, results in _changes(runs).items() if len(runs) > 1 else ():
        out.print(cell_text(f"{name.capitalize()} with {runs[-1].name}: {len(results)}"), style="bold")
        for result in results:
            said = " → ".join(turn.say for turn in result.case.turns)
            out.print("  " + cell_text(f"{result.case.id}: {said}"), soft_wrap=True)
    rows = [[run.name, *tally(run.results).cells(), *_spent(run.disclosure)] for run in runs]
    FigureTable(title="Runs", columns=["", *TALLY_COLUMNS, "tokens in", "out", "cost"], rows=rows).show(out)
    for run in runs:
        if fallbacks := run.disclosure and run.disclosure["fallbacks"]:
            counts = ", ".join(f"{count} for {reason}" for reason, count in fallbacks.items())
            out.print(cell_text(f"{run.name}: some turns went without the model ({counts})."), soft_wrap=True)


def _changes(runs: list[ReaderRun]) -> dict[str, list[CaseResult]]:
    pairs = zip(runs[0].results, runs[-1].results, strict=True)
    changed = [now for before, now in pairs if before.is_right != now.is_right]
    return {
        "better": [result for result in changed if result.is_right],
        "worse": [result for result in changed if not result.is_right],
    }


def _spent(disclosure: dict[str, Any] | None) -> list[str]:
    if disclosure is None:
        return ["0", "0", "$0"]
    tokens = (f"{disclosure[name]:,}" for name in ("prompt_tokens", "completion_tokens"))
    return [*tokens, f"${disclosure['estimated_cost_usd']:.4f}"]


def _account(played: PlayedTurn) -> Iterator[tuple[int, str]]:
    yield 2, f"> {played.turn.say}"
    yield 4, f"{played.reply['kind']}: {played.reply['message']}"
    if broken := played.broken():
        yield 4, f"Breaks {', '.join(broken)}. {played.turn.why}"
        wrong = {*played.false_matches, *(played.turn.never or ())}
        for product in played.reply["products"]:
            role = "match" if product["meets_all"] else "other"
            mark = "WRONG" if product["id"] in wrong else role
            yield 6, f"{mark} {product['id']}: {product['title'][:70]}"
