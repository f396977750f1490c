"""The speed and memory that Shopclerk aims for, and whether a run met each."""

from collections.abc import Mapping
from functools import reduce
from typing import Any, NamedTuple

from evaluator.tables import Cell, FigureTable


class Target(NamedTuple):
    """`figure` and `against` are paths into the measurements: section, agent, then keys."""

    name: str
    most: float
    figure: str
    against: str | None = None


def _versus_starter(name: str, most: float, ours: str, theirs: str) -> Target:
    return Target(name, most, f"scripted-50k shopclerk {ours}", f"scripted-50k starter {theirs}")


def _tenfold(name: str, most: float, key: str) -> Target:
    return Target(name, most, f"scripted-500k shopclerk {key}", f"scripted-50k shopclerk {key}")


def _versus_hybrid(name: str, section: str) -> Target:
    return Target(name, 1, f"{section} shopclerk median_ms", f"{section} hybrid median_ms")


def _on_esci(name: str, most: float, ours: str, against: str) -> Target:
    return Target(f"ESCI: {name}", most, f"real-listings shopclerk {ours}", f"real-listings {against}")


TARGETS = (
    _versus_starter("Scripted turn ÷ the starter's, median", 1 / 3, "median_ms", "median_ms"),
    _versus_starter("Scripted turn at p95 ÷ the starter's median", 1, "p95_ms", "median_ms"),
    _versus_starter("Index build ÷ the starter's load", 3, "build_seconds", "load_seconds"),
    _versus_starter("New process to first answer ÷ the starter's load", 0.5, "start_seconds", "load_seconds"),
    Target("Memory on scripted turns, MB", 250, "scripted-50k shopclerk peak_mb"),
    Target(
        "Scripted turn ÷ an empty graph's, median",
        2,
        "scripted-50k shopclerk median_ms",
        "scripted-50k shopclerk empty_graph median_ms",
    ),
    _tenfold("Index build, 500,000 ÷ 50,000 products", 12, "build_seconds"),
    _tenfold("Scripted turn, 500,000 ÷ 50,000 products, median", 3, "median_ms"),
    Target("Free-language turn on apparel, median, ms", 30, "free-apparel shopclerk median_ms"),
    Target("Free-language turn on apparel, p95, ms", 100, "free-apparel shopclerk p95_ms"),
    _versus_hybrid("Free-language turn on apparel ÷ hybrid's, median", "free-apparel"),
    Target("Free-language turn, median, ms", 60, "free-50k shopclerk median_ms"),
    _versus_hybrid("Free-language turn ÷ hybrid's, median", "free-50k"),
    Target("Memory on free-language turns, MB", 800, "free-50k shopclerk peak_mb"),
    _on_esci("Meaning is on ÷ hybrid's build", 1, "meaning_seconds", "hybrid whole_seconds"),
    _on_esci("Whole build ÷ hybrid's", 2, "whole_seconds", "hybrid whole_seconds"),
    _on_esci("A person's turn ÷ hybrid's, median", 1.5, "median_ms", "hybrid median_ms"),
    _on_esci("Re-index ÷ first build", 0.25, "reindex_seconds", "shopclerk whole_seconds"),
    _on_esci(
        "Re-index ÷ first build, no vectors", 0.25, "words_reindex_seconds", "shopclerk words_build_seconds"
    ),
    _on_esci("Turn 100 ÷ turn 10, through the server", 1.3, "turn_100_ms", "shopclerk turn_10_ms"),
    Target("ESCI: Slowest long message, CPU seconds", 0.5, "real-listings shopclerk slowest_cpu_seconds"),
    Target("Meaning's share of a turn, 500,000 random vectors, ms", 60, "meaning-500k shopclerk median_ms"),
)


def targets_table(measured: Mapping[str, Any]) -> FigureTable:
    return FigureTable(
        title="Targets",
        note="On the 50,000-product stand-in, unless the row names another catalog.",
        columns=["figure", "measured", "at most", "verdict"],
        rows=[_row(target, measured) for target in TARGETS],
    )


def _row(target: Target, measured: Mapping[str, Any]) -> list[Cell]:
    figure = _look_up(target.figure, measured)
    against = _look_up(target.against, measured) if target.against else 1
    if figure is None or against is None:
        return [target.name, None, f"{target.most:.3g}", "not measured"]
    value = figure / against
    return [target.name, f"{value:.2f}", f"{target.most:.3g}", "met" if value <= target.most else "missed"]


def _look_up(path: str, measured: Any) -> Any:
    return reduce(lambda branch, key: (branch or {}).get(key), path.split(), measured)
