"""The tables that `shopclerk eval` prints."""

from collections import Counter
from collections.abc import Iterator, Sequence

from evaluator.compare import INTERVAL_NOTE, paired_difference
from evaluator.disclosure import disclosure_table
from evaluator.evaluation import Evaluation
from evaluator.metrics import Results, by_scenario, rates, score, session_scores
from evaluator.tables import Cell, FigureTable
from tools.challenge.scoring import MAX_TURNS

MISSES_LISTED = 20
BAR_WIDTH = 40


def summary(evaluations: Sequence[Evaluation]) -> Iterator[FigureTable]:
    """The first agent in detail, and the others beside it."""
    first = evaluations[0]
    yield _scenarios(first)
    yield _first_hits(first.results)
    if first.miss_causes:
        yield _misses(first)
    if len(evaluations) > 1:
        yield _side_by_side(evaluations)
    yield disclosure_table(evaluations)


def _scenarios(evaluation: Evaluation) -> FigureTable:
    def row(name: str, results: Results) -> list[Cell]:
        figures = rates(results)
        shares = f"{figures['hit_rate_at_10']:.3f}", f"{figures['mrr']:.3f}"
        return [name, len(results), *shares, f"{figures['mttc']:.2f}", f"{score(results):.4f}"]

    groups = [*by_scenario(evaluation.results).items(), ("all", evaluation.results)]
    return FigureTable(
        title=f"Score of {evaluation.name}: {score(evaluation.results):.4f}",
        note="" if evaluation.clerk is None else f"Vectors {evaluation.vectors}.",
        columns=["scenario", "sessions", "Hit@10", "MRR", "MTTC", "score"],
        rows=[row(name, results) for name, results in groups],
    )


def _first_hits(results: Results) -> FigureTable:
    counts = Counter(result.hit_turn for result in results)
    tallest = max(counts.values())
    return FigureTable(
        title="First hit",
        columns=["turn", "sessions", ""],
        rows=[
            [turn or "miss", counts[turn], "#" * round(BAR_WIDTH * counts[turn] / tallest)]
            for turn in [*range(1, MAX_TURNS + 1), None]
        ],
    )


def _misses(evaluation: Evaluation) -> FigureTable:
    causes = evaluation.miss_causes
    missed = [result.session for result in evaluation.results if result.session.sample_id in causes]
    tally = ", ".join(f"{count} {cause}" for cause, count in Counter(causes.values()).most_common())
    unlisted = len(missed) - MISSES_LISTED
    return FigureTable(
        title=f"Misses: {tally}",
        note=f"And {unlisted} more. With --output, the manifest lists them all." if unlisted > 0 else "",
        columns=["session", "scenario", "target", "cause"],
        rows=[
            [session.sample_id, session.scenario_type, session.target, causes[session.sample_id].value]
            for session in missed[:MISSES_LISTED]
        ],
    )


def _side_by_side(evaluations: Sequence[Evaluation]) -> FigureTable:
    first, *others = evaluations
    rows: list[list[Cell]] = [[first.name, f"{score(first.results):.4f}", None]]
    for other in others:
        difference = paired_difference(session_scores(first.results), session_scores(other.results))
        rows.append([other.name, f"{score(other.results):.4f}", str(difference)])
    return FigureTable(
        title="Side by side",
        note=INTERVAL_NOTE,
        columns=["agent", "score", f"against {first.name}"],
        rows=rows,
    )
