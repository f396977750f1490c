"""Measure index build, start-up, turn latency and peak memory beside the baselines. Use a quiet machine."""

import json
from collections.abc import Sequence
from pathlib import Path

from evaluator.agents import OURS
from evaluator.bench.processes import Measurements
from evaluator.bench.sections import SECTIONS, USUAL_SECTIONS, Bench
from evaluator.bench.targets import targets_table
from evaluator.findings import command_line, save_findings, tool_parser
from evaluator.manifest import CHECKOUT, describe_run, provenance, write_json
from evaluator.tables import FigureTable
from evaluator.terminal import console, run_command

AGENTS = SECTIONS["scripted-50k"].agents
COLUMNS = {
    "build_seconds": ("first index build, s", ".2f"),
    "build_mb": ("its peak memory, MB", ".0f"),
    "meaning_seconds": ("meaning is on after, s", ".1f"),
    "whole_seconds": ("whole build, s", ".1f"),
    "reindex_seconds": ("re-index, s", ".2f"),
    "words_build_seconds": ("build without vectors, s", ".2f"),
    "words_reindex_seconds": ("its re-index, s", ".2f"),
    "load_seconds": ("load, s", ".2f"),
    "start_seconds": ("new process to first answer, s", ".2f"),
    "turns": ("turns timed", ","),
    "median_ms": ("median turn, ms", ".1f"),
    "p95_ms": ("p95, ms", ".1f"),
    "slowest_cpu_seconds": ("slowest long message, CPU s", ".2f"),
    "turn_10_ms": ("served turn 10, ms", ".1f"),
    "turn_100_ms": ("served turn 100, ms", ".1f"),
    "peak_mb": ("peak memory, MB", ".0f"),
}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = tool_parser("bench", __doc__)
    parser.add_argument("--sections", nargs="+", choices=list(SECTIONS), default=USUAL_SECTIONS)
    parser.add_argument("--agents", nargs="+", choices=AGENTS, default=AGENTS)
    parser.add_argument("--sessions", type=int, default=200, help="at most this many for each agent")
    parser.add_argument("--seconds", type=float, default=5, help="start no session after this much turn time")
    parser.add_argument("--rounds", type=int, default=3, help="each figure is the median of this many")
    parser.add_argument(
        "--work",
        type=Path,
        default=CHECKOUT / "runs" / "bench",
        help="keeps catalogs, vectors and the sections measured so far (runs/bench)",
    )
    options = parser.parse_args(arguments)

    options.work.mkdir(parents=True, exist_ok=True)
    bench = Bench(options.work.resolve(), options.sessions, options.seconds, options.rounds)
    store = options.work / "measured-v1.json"
    measured = json.loads(store.read_text()) if store.exists() else {}
    for name in options.sections:
        console.print(f"Measuring {name}...")
        measured[name] = {**bench.run(name, options.agents), "run": provenance()}
        write_json(store, measured)
    tables = [_section_table(name, measured[name]) for name in SECTIONS if name in measured]
    command = command_line(parser, arguments)
    save_findings(options.results / "bench.json", command, [targets_table(measured), *tables])


def _section_table(name: str, section: dict[str, Measurements]) -> FigureTable:
    agents = {agent: section[agent] for agent in AGENTS if agent in section}
    keys = [key for key in COLUMNS if any(figures.get(key) for figures in agents.values())]
    # A section can be run again alone, so one from other code or hardware says so itself.
    origin = describe_run(section["run"])
    notes = [f"Section `{name}`" + ("." if origin == describe_run(provenance()) else f", {origin}.")]
    if SECTIONS[name].note:
        notes.append(SECTIONS[name].note)
    if empty := section.get(OURS, {}).get("empty_graph"):
        notes.append(
            f"An empty LangGraph with the same {empty['nodes']} nodes and {empty['tool_calls']} tool calls "
            f"takes {empty['median_ms']:.1f} ms."
        )
    return FigureTable(
        title=SECTIONS[name].title,
        note=" ".join(notes),
        columns=["agent", *(COLUMNS[key][0] for key in keys)],
        rows=[
            [agent, *(format(figures[key], COLUMNS[key][1]) if figures.get(key) else None for key in keys)]
            for agent, figures in agents.items()
        ],
    )


if __name__ == "__main__":
    run_command(main)
