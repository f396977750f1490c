"""What a run spent on a language model and how long its turns took. Every evaluation ends with this."""

from collections.abc import Sequence
from typing import Any

from evaluator.evaluation import Evaluation
from evaluator.metrics import latency_ms, token_usage
from evaluator.tables import Cell, FigureTable


def disclosure(evaluation: Evaluation) -> dict[str, Any]:
    usage = token_usage(evaluation.results)
    router = getattr(evaluation.clerk, "router", None)
    # Of another agent's model we know only the tokens that it reports.
    unknown = usage["total_tokens"] > 0
    spent = {
        "model": "not stated" if unknown else "none",
        "calls": None if unknown else 0,
        "prompt_tokens": usage["prompt_tokens"],
        "completion_tokens": usage["completion_tokens"],
        "estimated_cost_usd": None if unknown else 0.0,
        "fallbacks": {},
        "prompt_digests": {},
        **(router.disclosure() if router else {}),
    }
    return {
        **spent,
        "turn_latency_ms": latency_ms(evaluation.results),
        "exceptions": dict(evaluation.exceptions()),
    }


def disclosure_table(evaluations: Sequence[Evaluation]) -> FigureTable:
    columns = [_cells(disclosure(evaluation)) for evaluation in evaluations]
    return FigureTable(
        title="Disclosure",
        columns=["", *(evaluation.name for evaluation in evaluations)],
        rows=[[label, *(column[label] for column in columns)] for label in columns[0]],
    )


def _cells(figures: dict[str, Any]) -> dict[str, Cell]:
    cost = figures["estimated_cost_usd"]
    return {
        "model": figures["model"],
        "model calls": figures["calls"],
        "prompt tokens": figures["prompt_tokens"],
        "completion tokens": figures["completion_tokens"],
        "estimated cost": None if cost is None else f"${cost:.4f}",
        "fallbacks": _tally(figures["fallbacks"]),
        "model latency, median / p95": _spread(figures.get("latency_ms")),
        "turn latency, median / p95": _spread(figures["turn_latency_ms"]),
        "exceptions": _tally(figures["exceptions"]),
    }


def _spread(latency: dict[str, float | None] | None) -> str:
    if not latency or latency["median"] is None:
        return "-"
    return f"{latency['median']:.1f} / {latency['p95']:.1f} ms"


def _tally(counts: dict[str, int], most: int = 5) -> str:
    commonest = sorted(counts, key=lambda reason: -counts[reason])[:most]
    reasons = "; ".join(f"{counts[reason]} × {reason[:120]}" for reason in commonest)
    return f"{sum(counts.values())} ({reasons})" if counts else "0"
