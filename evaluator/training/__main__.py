"""Refits the ranker from the benchmark's dialogues, from yours, or from queries made out of a catalog."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from evaluator.benchmarks import open_dialogues
from evaluator.catalog import products_in
from evaluator.findings import command_line, save_findings, tool_parser
from evaluator.sessions import load_sessions
from evaluator.terminal import console, progress_bars, run_command
from evaluator.training.corpus import DialogueSet, examples_in, gather
from evaluator.training.cross_validation import compare
from evaluator.training.learners import listwise
from evaluator.training.queries import sessions_from
from tools.ranking.ranker import LEARNED_WEIGHTS, LinearRanker

_QUERIES_A_CATALOG = 20


def main(arguments: Sequence[str] | None = None) -> None:
    parser = tool_parser("training", __doc__)
    parser.add_argument("--catalog", type=Path, help="train on this catalog, not on the benchmark")
    parser.add_argument("--dataset", type=Path, help="its dialogues; without them, queries are made from it")
    parser.add_argument("--queries", type=int, default=400, help="how many to make (400)")
    parser.add_argument("--output", type=Path, help="the ranker file; needed with --catalog")
    parser.add_argument("--compare", action="store_true", help="also cross-validate every learner")
    options = parser.parse_args(arguments)
    if bool(options.catalog) > bool(options.output) or bool(options.dataset) > bool(options.catalog):
        parser.error("--dataset needs --catalog, and --catalog needs --output")

    sources = _sources(options)
    with progress_bars() as progress:
        with_vectors, without = gather(sources, "meaning", progress), gather(sources, "words", progress)
        ranker = LinearRanker(
            origin=f"Listwise, on {len(without)} dialogues: {', '.join(source.name for source in sources)}.",
            meaning=listwise(examples_in(with_vectors), "meaning").meaning,
            words=listwise(examples_in(without), "words").words,
        )
        output = options.output or LEARNED_WEIGHTS
        output.write_text(ranker.model_dump_json(indent=1) + "\n", encoding="utf-8")
        console.print(f"Wrote {output}." + (" AGENT_RANKER_FILE puts it to use." if options.output else ""))
        tables = compare(with_vectors, without, progress) if options.compare else []
    if tables:
        save_findings(options.results / "training.json", command_line(parser, arguments), tables)


def _sources(options: argparse.Namespace) -> list[DialogueSet]:
    if options.dataset:
        return [DialogueSet(options.dataset.stem, options.catalog, load_sessions(options.dataset))]
    if options.catalog:
        return [_made_from(options.catalog, options.queries)]
    dialogues = [
        DialogueSet(benchmark.name, benchmark.catalog, benchmark.sessions(), benchmark.written_here)
        for benchmark in open_dialogues()
    ]
    # Those shoppers avoid the listing's words on purpose. Real ones sometimes type just those.
    catalogs = dict.fromkeys(source.catalog for source in dialogues)
    return dialogues + [_made_from(catalog, _QUERIES_A_CATALOG) for catalog in catalogs]


def _made_from(catalog: Path, count: int) -> DialogueSet:
    return DialogueSet(
        f"made from {catalog.name}", catalog, sessions_from(list(products_in(catalog)), count), is_made=True
    )


if __name__ == "__main__":
    run_command(main)
