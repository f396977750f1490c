"""How cases went, as data and as text."""

from collections.abc import Iterator
from typing import Any

from rich.console import Console

from evaluator.cases.expectations import Answered
from evaluator.cases.playing import TALLY_COLUMNS, Outcome, tally, tally_by
from evaluator.tables import Table, cell_text


def as_data(outcomes: list[Outcome]) -> dict[str, Any]:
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


def show(outcomes: list[Outcome], out: Console) -> None:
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
    Table(title="Cases", columns=["", *TALLY_COLUMNS], rows=rows).show(out)


def _account(answered: Answered) -> Iterator[tuple[int, str]]:
    yield 2, f"> {answered.turn.say}"
    yield 4, f"{answered.reply['kind']}: {answered.reply['message']}"
    if broken := answered.broken():
        yield 4, f"Breaks {', '.join(broken)}. {answered.turn.why}"
        wrong = {*answered.false_matches, *(answered.turn.never or ())}
        for product in answered.reply["products"]:
            mark = "WRONG" if product["id"] in wrong else "match" if product["meets_all"] else "other"
            yield 6, f"{mark} {product['id']}: {product['title'][:70]}"
