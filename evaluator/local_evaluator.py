"""Shopclerk's own evaluator, with the flags and the output of the organizer's."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from evaluator.agents import OURS, SHORT_NAMES
from evaluator.catalog import load_facts
from evaluator.disclosure import disclosure_table
from evaluator.evaluation import evaluate
from evaluator.manifest import check_writable, save_run
from evaluator.metrics import official_report
from evaluator.sessions import load_sessions
from evaluator.terminal import console, progress_bars, run_command
from tools.errors import UserError

BANNER = "This is Shopclerk's own evaluator, not the organizer's."
OFFICIAL_CATALOG = Path("data/catalog.jsonl")
OFFICIAL_SESSIONS = Path("data/public_set.jsonl")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m evaluator.local_evaluator", description=BANNER)
    parser.add_argument("--catalog", type=Path, default=OFFICIAL_CATALOG)
    parser.add_argument("--dataset", type=Path, default=OFFICIAL_SESSIONS)
    parser.add_argument("--output", type=Path, default=Path("results.json"))
    parser.add_argument("--agent", default=OURS, help=f"{', '.join(SHORT_NAMES)} or module:Class")
    options = parser.parse_args(arguments)

    console.print(BANNER)
    for path in (options.catalog, options.dataset):
        if path in (OFFICIAL_CATALOG, OFFICIAL_SESSIONS) and not path.exists():
            raise UserError(
                f"{path} is missing. `shopclerk fetch` downloads it; `shopclerk eval` needs no download."
            )
    check_writable(options.output, options.catalog, options.dataset)
    sessions = load_sessions(options.dataset)
    with progress_bars() as progress:
        facts = load_facts(options.catalog)
        evaluation = evaluate(options.catalog, facts, sessions, options.agent, progress=progress)
    manifest = save_run(evaluation, options.output, options.catalog, options.dataset)

    report = official_report(evaluation.results)
    del report["sessions"]
    print(json.dumps(report, indent=2), flush=True)
    console.print(f"Wrote {options.output} and {manifest}. Vectors: {evaluation.vectors}.", soft_wrap=True)
    disclosure_table([evaluation]).show(console)


if __name__ == "__main__":
    run_command(main)
