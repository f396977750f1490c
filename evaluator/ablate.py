"""Switch off each of Shopclerk's parts in turn, and measure what the score loses."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from evaluator.benchmarks import DATA_NOTE, Benchmark, CustomerKind, benchmarks_matching
from evaluator.ceiling import hard_bounds, oracle_scores
from evaluator.compare import INTERVAL_NOTE, PairedDifference, paired_difference
from evaluator.findings import command_line, save_findings, tool_parser
from evaluator.jobs import Played, Player, facts_of, play_all
from evaluator.metrics import score, session_scores
from evaluator.tables import Cell, FigureTable
from evaluator.terminal import progress_bars, run_command
from tools.parts import Part

SETS = [
    "scripted-standin-next",
    "scripted-standin-uniform",
    "reframed-*",
    "clipped-*",
    "free-apparel",
    "free-electronics",
]
WHOLE = Player()
TOLD_AT_ONCE = Player(told_at_once=True)
RETICENT = (Player(reticent_customer=True), Player(reticent_customer=True, switched_off=Part.QUESTION_CHOICE))

Changes = dict[CustomerKind, dict[Part, PairedDifference]]


def main(arguments: Sequence[str] | None = None) -> None:
    parser = tool_parser("ablate", __doc__)
    parser.add_argument("--sets", nargs="+", default=SETS, metavar="PATTERN")
    parser.add_argument("--parts", nargs="+", type=Part, choices=list(Part), default=list(Part))
    parser.add_argument("--sessions", type=int, default=200, help="at most this many from each set")
    options = parser.parse_args(arguments)

    sets = benchmarks_matching(options.sets)
    players = [WHOLE, *map(_toggling, options.parts)]
    jobs = [(benchmark, player) for benchmark in sets for player in players]
    jobs += [(benchmark, TOLD_AT_ONCE) for benchmark in sets if benchmark.voice is not CustomerKind.SCRIPTED]
    free = [benchmark for benchmark in sets if benchmark.voice is CustomerKind.FREE]
    jobs += [(benchmark, player) for benchmark in free for player in RETICENT]
    with progress_bars() as progress:
        played = play_all(jobs, options.sessions, progress)

    whole = _pooled(played, WHOLE)
    without = {part: _pooled(played, _toggling(part)) for part in options.parts}
    changes = {
        voice: {part: paired_difference(scores, without[part][voice]) for part in without}
        for voice, scores in whole.items()
    }
    reticent = [_reticent_table(free, played)] if free else []
    tables = [_changes_table(sets, whole, changes), *reticent, _ceiling_table(sets, played)]
    save_findings(options.results / "ablation.json", command_line(parser, arguments), tables)
    draw_chart(changes, options.results / "ablation.svg")


def _toggling(part: Part) -> Player:
    return Player(with_profile=True) if part is Part.PROFILE else Player(switched_off=part)


def _label(part: Part) -> str:
    return "profile (off by default; switched on)" if part is Part.PROFILE else part.value


def _pooled(played: Played, player: Player) -> dict[CustomerKind, list[float]]:
    scores: dict[CustomerKind, list[float]] = {}
    for (benchmark, played_by), results in played.items():
        if played_by == player:
            scores.setdefault(benchmark.voice, []).extend(session_scores(results))
    return scores


def _changes_table(
    sets: list[Benchmark], whole: dict[CustomerKind, list[float]], changes: Changes
) -> FigureTable:
    rows: list[list[Cell]] = [["nothing (the score)", *(f"{fmean(scores):.4f}" for scores in whole.values())]]
    for part in next(iter(changes.values())):
        rows.append([_label(part), *(str(by_part[part]) for by_part in changes.values())])
    return FigureTable(
        title="Change in score with one part switched off",
        note=f"{INTERVAL_NOTE} Sets: {', '.join(benchmark.name for benchmark in sets)}. Sets that are not "
        f"held out are in-sample. Only free-language runs use vectors. {DATA_NOTE}",
        columns=["switched off", *(f"{voice} ({len(scores)} sessions)" for voice, scores in whole.items())],
        rows=rows,
    )


def _reticent_table(sets: list[Benchmark], played: Played) -> FigureTable:
    rows: list[list[Cell]] = []
    for benchmark in sets:
        choosing, not_choosing = (session_scores(played[benchmark, player]) for player in RETICENT)
        change = paired_difference(choosing, not_choosing)
        rows.append([benchmark.name, len(choosing), f"{fmean(choosing):.4f}", str(change)])
    return FigureTable(
        title="Question choice, with a shopper who shrugs at the open question",
        note="The benchmark's customers tell everything to the open question, so no other does much better. "
        "This one tells a fact only when asked for its attribute. With question choice off, Shopclerk asks "
        "only the open question and for a feature.",
        columns=["set", "sessions", "score", "change without question choice"],
        rows=rows,
    )


def _ceiling_table(sets: list[Benchmark], played: Played) -> FigureTable:
    rows: list[list[Cell]] = []
    for benchmark in sets:
        results, facts = played[benchmark, WHOLE], facts_of(benchmark.catalog)
        sessions = [result.session for result in results]
        if benchmark.voice is CustomerKind.SCRIPTED:
            told = fmean(oracle_scores(sessions, facts))
        else:
            told = score(played[benchmark, TOLD_AT_ONCE])
        figures = score(results), told, fmean(hard_bounds(sessions, facts))
        rows.append([benchmark.name, len(sessions), *(f"{figure:.4f}" for figure in figures)])
    return FigureTable(
        title="The ceiling",
        note="Told everything: on scripted sets, an oracle that has the whole card on turn 1 and walks ties "
        "by popularity; on the others, Shopclerk given every fact in one message. Hard bound: rank 1 on the "
        "first turn that counts, which an override or a twist delays.",
        columns=["set", "sessions", "Shopclerk", "told everything", "hard bound"],
        rows=rows,
    )


def draw_chart(changes: Changes, path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(1.5 + 3 * len(changes), 5), layout="constrained")
    panels = figure.subplots(1, len(changes), sharey=True, squeeze=False)[0]
    for panel, (voice, by_part) in zip(panels, changes.items(), strict=True):
        parts = list(map(_label, by_part))
        means, lows, highs = zip(*by_part.values(), strict=True)
        panel.barh(parts, means, color=["#2b6cb0" if high < 0 else "#a0aec0" for high in highs])
        panel.hlines(parts, lows, highs, color="black", linewidth=1)
        panel.axvline(0, color="black", linewidth=0.6)
        panel.locator_params(axis="x", nbins=4)
        panel.set_title(voice.value)
    panels[0].invert_yaxis()
    figure.supxlabel(
        "Change in score with the part switched off. Blue: the 95% interval is below zero.", size=10
    )
    # With no date and no random ids, the file changes only when the figures do.
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "shopclerk"}):
        figure.savefig(path, metadata={"Date": None})


if __name__ == "__main__":
    run_command(main)
