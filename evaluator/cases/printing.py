"""How cases went, as data and as text."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rich.console import Console

from evaluator.cases.expectations import Answered
from evaluator.cases.playing import TALLY_COLUMNS, CaseResult, tally, tally_by
from evaluator.tables import FigureTable, cell_text


class ReaderRun(NamedTuple):
    """The cases as one reader played them."""

    name: str
    outcomes: list[CaseResult]
    disclosure: dict[str, Any] | None
    """Of its model calls, if it made any."""


def as_data(outcomes: list[CaseResult]) -> dict[str, Any]:
    def turn(answered: Answered) -> dict[str, Any]:
        faults = {"broken": answered.broken(), "false_matches": answered.false_matches}
        return {"say": answered.turn.say, **faults, "reply": answered.reply}

    return {
        "version": 1,
        "all": tally(outcomes)._asdict(),
        "kinds": {name: each._asdict() for name, each in tally_by(outcomes, lambda o: o.case.kind).items()},
        "files": {name: each._asdict() for name, each in tally_by(outcomes, lambda o: o.file).items()},
        "failures": [
            {"file": each.file, "id": each.case.id, "kind": each.case.kind, "turns": [*map(turn, each.turns)]}
            for each in outcomes
            if not each.is_right
        ],
    }


def show(outcomes: list[CaseResult], out: Console) -> None:
    for outcome in (each for each in outcomes if not each.is_right):
        out.print(cell_text(f"{outcome.file}: {outcome.case.id} ({outcome.case.kind})"), style="bold")
        for answered in outcome.turns:
            for indent, line in _account(answered):
                out.print(" " * indent + cell_text(line), soft_wrap=True)
    by_file = tally_by(outcomes, lambda outcome: outcome.file)
    groups = [
        *(by_file.items() if len(by_file) > 1 else ()),
        *tally_by(outcomes, lambda outcome: outcome.case.kind).items(),
        ("all", tally(outcomes)),
    ]
    rows = [[name, *each.cells()] for name, each in groups]
    FigureTable(title="Cases", columns=["", *TALLY_COLUMNS], rows=rows).show(out)


def runs_as_data(runs: list[ReaderRun]) -> dict[str, Any]:
    each = [{"name": run.name, **tally(run.outcomes)._asdict(), "model": run.disclosure} for run in runs]
    changes = {
        name: [{"file": o.file, "id": o.case.id} for o in found] for name, found in _changes(runs).items()
    }
    return {"runs": each, **changes}


def show_runs(runs: list[ReaderRun], out: Console) -> None:
    """What got better and worse from the first run to the last, and what each cost."""
    if not any(run.disclosure for run in runs):
        return
    for name, outcomes in _changes(runs).items() if len(runs) > 1 else ():
        out.print(cell_text(f"{name.capitalize()} with {runs[-1].name}: {len(outcomes)}"), style="bold")
        for outcome in outcomes:
            said = " → ".join(turn.say for turn in outcome.case.turns)
            out.print("  " + cell_text(f"{outcome.case.id}: {said}"), soft_wrap=True)
    rows = [[run.name, *tally(run.outcomes).cells(), *_spent(run.disclosure)] for run in runs]
    FigureTable(title="Runs", columns=["", *TALLY_COLUMNS, "tokens in", "out", "cost"], rows=rows).show(out)
    for run in runs:
        if fallbacks := run.disclosure and run.disclosure["fallbacks"]:
            counts = ", ".join(f"{count} for {reason}" for reason, count in fallbacks.items())
            out.print(cell_text(f"{run.name}: some turns went without the model ({counts})."), soft_wrap=True)


def _changes(runs: list[ReaderRun]) -> dict[str, list[CaseResult]]:
    pairs = zip(runs[0].outcomes, runs[-1].outcomes, strict=True)
    changed = [now for before, now in pairs if before.is_right != now.is_right]
    return {"better": [o for o in changed if o.is_right], "worse": [o for o in changed if not o.is_right]}


def _spent(disclosure: dict[str, Any] | None) -> list[str]:
    if disclosure is None:
        return ["0", "0", "$0"]
    tokens = (f"{disclosure[name]:,}" for name in ("prompt_tokens", "completion_tokens"))
    return [*tokens, f"${disclosure['estimated_cost_usd']:.4f}"]


def _account(answered: Answered) -> Iterator[tuple[int, str]]:
    yield 2, f"> {answered.turn.say}"
    yield 4, f"{answered.reply['kind']}: {answered.reply['message']}"
    if broken := answered.broken():
        yield 4, f"Breaks {', '.join(broken)}. {answered.turn.why}"
        wrong = {*answered.false_matches, *(answered.turn.never or ())}
        for product in answered.reply["products"]:
            mark = "WRONG" if product["id"] in wrong else "match" if product["meets_all"] else "other"
            yield 6, f"{mark} {product['id']}: {product['title'][:70]}"
