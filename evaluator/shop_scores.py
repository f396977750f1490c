"""Score conversations with real shops, and the queries that people judged, beside the hybrid baseline."""

import tomllib
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, repeat
from pathlib import Path

from evaluator.benchmarks import data_folder
from evaluator.cases.files import CaseFile, load_cases
from evaluator.cases.playing import TALLY_COLUMNS, CaseResult, play, tally, tally_by
from evaluator.chatting import SearchBox, Shopclerk
from evaluator.findings import command_line, save_findings, tool_parser
from evaluator.jobs import worker_pool
from evaluator.judged import QUESTION_SET, SEARCH_SETS, load_judged, score_queries, score_questions
from evaluator.reader_scores import reading_table
from evaluator.tables import Cell, FigureTable
from evaluator.terminal import run_command

WRITTEN = Path(__file__).with_name("cases") / "written"
SEARCHING_KINDS = ("plain", "spec", "refusal", "absent", "lookup")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = tool_parser("shop_scores", __doc__)
    options = parser.parse_args(arguments)
    tables = [
        _cases("The benchmark's cases", "Open to training and tuning.", benchmark_cases()),
        _cases("Further cases", "Open to tuning.", written_cases("tuning")),
        _cases("Held-out cases", "Never trained or tuned on.", written_cases("held_out")),
        *_judged(),
        reading_table(),
    ]
    save_findings(options.results / "shops.json", command_line(parser, arguments), tables)


def benchmark_cases() -> list[CaseFile]:
    return [load_cases(path) for path in sorted((data_folder() / "cases").glob("*.jsonl"))]


def written_cases(use: str) -> list[CaseFile]:
    """Those written for this project. index.toml lists them by their use."""
    names = tomllib.loads((WRITTEN / "index.toml").read_text(encoding="utf-8"))[use]
    return [_with_its_catalog(WRITTEN / f"{name}.jsonl") for name in names]


def _with_its_catalog(path: Path) -> CaseFile:
    """An invented shop lies beside its cases, and the others are the benchmark's."""
    file = load_cases(path)
    return file if file.catalog and file.catalog.exists() else load_cases(path, data_folder())


def outcomes_of(
    files: Sequence[CaseFile], open_shop: Callable[[CaseFile], Shopclerk | SearchBox]
) -> list[CaseResult]:
    shops = ((file, open_shop(file)) for file in files)
    return [play(shop.chat, file.name, case) for file, shop in shops for case in file.cases]


def outcomes_on_every_core(
    files: Sequence[CaseFile], open_shop: Callable[[CaseFile], Shopclerk | SearchBox]
) -> list[CaseResult]:
    with worker_pool() as pool:
        return list(chain(*pool.map(outcomes_of, ([file] for file in files), repeat(open_shop))))


def _ours(file: CaseFile) -> Shopclerk:
    return Shopclerk(file.catalog, file.shop)


def _by_words(file: CaseFile) -> Shopclerk:
    return Shopclerk(file.catalog, file.shop, vectors=False)


def _hybrid(file: CaseFile) -> SearchBox:
    return SearchBox(file.catalog, file.shop)


def _cases(title: str, note: str, files: list[CaseFile]) -> FigureTable:
    def groups(results: list[CaseResult]) -> dict[str, list[Cell]]:
        searching = tally([each for each in results if each.case.kind in SEARCHING_KINDS])
        by_kind, by_file = (
            tally_by(results, lambda each: each.case.kind),
            tally_by(results, lambda each: each.file),
        )
        tallies = {"all": tally(results), "the five searching kinds": searching, **by_kind, **by_file}
        return {name: each.cells() for name, each in tallies.items()}

    ours, by_words, hybrid = (
        groups(outcomes_on_every_core(files, open_shop)) for open_shop in (_ours, _by_words, _hybrid)
    )
    return FigureTable(
        title=title,
        note=f"Model-written and model-labelled. {note}",
        columns=["", *TALLY_COLUMNS, "right, no vectors", "hybrid: right", "hybrid: false matches"],
        rows=[[name, *cells, by_words[name][1], *hybrid[name][1:3]] for name, cells in ours.items()],
    )


def _judged() -> Iterator[FigureTable]:
    rows: list[list[Cell]] = []
    for name in SEARCH_SETS:
        catalog, queries = load_judged(name)
        shops = (Shopclerk(catalog), Shopclerk(catalog, vectors=False), SearchBox(catalog))
        rows.append([name, len(queries), *(f"{score_queries(shop.chat, queries):.3f}" for shop in shops)])
    yield FigureTable(
        title="Queries that people judged",
        note="nDCG@10 of the page. The queries were open to tuning, and four weights are fitted on them: "
        "“The order of what is described” has those cross-validated. The cross-encoder has seen half of the "
        "listings, with model-written labels.",
        columns=["set", "queries", "Shopclerk", "no vectors", "hybrid"],
        rows=rows,
    )
    catalog, questions = load_judged(QUESTION_SET)
    halves = {"held out": questions[1::2], "open to training and tuning": questions[::2]}
    answers = {name: score_questions(Shopclerk(catalog).chat, half) for name, half in halves.items()}
    yield FigureTable(
        title="Questions that people judged",
        note=f"{QUESTION_SET}, in two halves of alternate lines.",
        columns=["half", "searched", "answered", "admitted", "balanced"],
        rows=[
            [name, *(f"{share:.3f}" for share in (*each, each.balanced))] for name, each in answers.items()
        ],
    )


if __name__ == "__main__":
    run_command(main)
