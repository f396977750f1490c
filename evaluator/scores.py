"""Score Shopclerk on every benchmark set, beside the baselines."""

from collections.abc import Iterator, Sequence

from evaluator.benchmarks import DATA_NOTE, Benchmark, CustomerKind, benchmarks_matching
from evaluator.findings import command_line, save_findings, tool_parser
from evaluator.jobs import Played, Player, play_all
from evaluator.metrics import by_scenario, score, share_found_by
from evaluator.tables import Cell, FigureTable
from evaluator.terminal import progress_bars, run_command

PLANNED, FULL = Player(), Player(full_pages=True)
QUOTING = {
    "Shopclerk": PLANNED,
    "replay": Player("replay"),
    "Shopclerk, full pages": FULL,
    "replay, ten shown": Player("replay-ten"),
    "starter": Player("starter"),
}
FREE = {
    "Shopclerk": PLANNED,
    "Shopclerk, no vectors": Player(vectors=False),
    "Shopclerk, full pages": FULL,
    **{name: Player(name) for name in ("hybrid", "keywords", "starter")},
}
BY_KIND = ("Shopclerk", "hybrid", "keywords")
# The starter is slow on 50,000 products, and one such set shows where it stands.
WITHOUT_STARTER = ("scripted-standin-next", "scripted-standin-uniform")
EARLY_TURN = 3


def main(arguments: Sequence[str] | None = None) -> None:
    parser = tool_parser("scores", __doc__)
    parser.add_argument("--sets", nargs="+", default=["*"], metavar="PATTERN")
    parser.add_argument("--sessions", type=int, help="at most this many from each set")
    options = parser.parse_args(arguments)

    sets = benchmarks_matching(options.sets)
    jobs = [
        (benchmark, player)
        for benchmark in sets
        for player in (FREE if benchmark.voice is CustomerKind.FREE else QUOTING).values()
        if not (player.agent == "starter" and benchmark.name in WITHOUT_STARTER)
    ]
    with progress_bars() as progress:
        played = play_all(jobs, options.sessions, progress)
    tables = [table for table in _tables(sets, played) if table.rows]
    save_findings(options.results / "scores.json", command_line(parser, arguments), tables)


def _tables(sets: list[Benchmark], played: Played) -> Iterator[FigureTable]:
    quoting = [benchmark for benchmark in sets if benchmark.voice is not CustomerKind.FREE]
    yield _by_set(
        "Customers who quote the listing", f"No vectors are used. {DATA_NOTE}", quoting, QUOTING, played
    )

    free = [benchmark for benchmark in sets if benchmark.voice is CustomerKind.FREE]
    held_out = [benchmark for benchmark in free if benchmark.held_out]
    seen = [benchmark for benchmark in free if not benchmark.held_out]
    yield _by_set("Free language, held out", "Never trained or tuned on.", held_out, FREE, played)
    yield _by_kind("Free language by kind, held out", held_out, played)
    yield _by_set("Free language, in-sample", "Open to training and tuning.", seen, FREE, played)
    for written_here, which in ((False, "the benchmark's dialogues"), (True, "further dialogues")):
        group = [benchmark for benchmark in seen if benchmark.written_here == written_here]
        yield _by_kind(f"Free language by kind, in-sample: {which}", group, played)


def _by_set(
    title: str, note: str, sets: list[Benchmark], players: dict[str, Player], played: Played
) -> FigureTable:
    rows: list[list[Cell]] = []
    for benchmark in sets:
        runs = [played.get((benchmark, player)) for player in players.values()]
        full = played[benchmark, FULL]
        scores = [f"{score(results):.4f}" if results else None for results in runs]
        rows.append([benchmark.name, len(full), *scores, f"{share_found_by(full, EARLY_TURN):.1%}"])
    columns = ["set", "sessions", *players, f"on a full page by turn {EARLY_TURN}"]
    return FigureTable(title=title, note=note, columns=columns, rows=rows)


def _by_kind(title: str, sets: list[Benchmark], played: Played) -> FigureTable:
    runs = [
        by_scenario([result for benchmark in sets for result in played[benchmark, FREE[name]]])
        for name in BY_KIND
    ]
    return FigureTable(
        title=title,
        note=f"Over {', '.join(benchmark.name for benchmark in sets)}.",
        columns=["kind", "sessions", *BY_KIND],
        rows=[
            [kind, len(results), *(f"{score(run[kind]):.4f}" for run in runs)]
            for kind, results in runs[0].items()
        ],
    )


if __name__ == "__main__":
    run_command(main)
