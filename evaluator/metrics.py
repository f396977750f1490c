"""The challenge's score, in the organizer's output format, and our own figures beside it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np

from evaluator.runner import SessionResult
from tools.challenge.scoring import MAX_TURNS

MISS_TURN = MAX_TURNS + 1
DECIMALS = 6

Results = Sequence[SessionResult]


def session_scores(results: Results) -> list[float]:
    return [result.score for result in results]


def score(results: Results) -> float:
    return fmean(session_scores(results))


def by_scenario(results: Results) -> dict[str, list[SessionResult]]:
    groups = defaultdict(list)
    for result in results:
        groups[result.session.scenario_type].append(result)
    return dict(sorted(groups.items()))


def rates(results: Results) -> dict[str, Any]:
    return {
        "sample_count": len(results),
        "hit_rate_at_10": round(fmean(result.hit for result in results), DECIMALS),
        "mrr": round(fmean(map(_reciprocal_rank, results)), DECIMALS),
        "mttc": round(fmean(result.hit_turn or MISS_TURN for result in results), DECIMALS),
    }


def official_report(results: Results) -> dict[str, Any]:
    overall = rates(results)
    return {
        **overall,
        "efficiency": round((MISS_TURN - overall["mttc"]) / MAX_TURNS, DECIMALS),
        "recommended_technical_score": round(score(results), DECIMALS),
        "reported_token_usage": token_usage(results),
        "scenario_metrics": {name: rates(group) for name, group in by_scenario(results).items()},
        "sessions": [
            {
                "sample_id": result.session.sample_id,
                "scenario_type": result.session.scenario_type,
                "hit": result.hit,
                "first_hit_turn": result.hit_turn,
                "best_rank": result.rank,
                "reciprocal_rank": _reciprocal_rank(result),
            }
            for result in results
        ],
    }


def token_usage(results: Results) -> dict[str, int]:
    usage = {
        kind: sum(turn.tokens(kind) for result in results for turn in result.turns)
        for kind in ("prompt_tokens", "completion_tokens")
    }
    return {**usage, "total_tokens": sum(usage.values())}


def share_found_by(results: Results, turn: int) -> float:
    return fmean((result.hit_turn or MISS_TURN) <= turn for result in results)


def exceptions(results: Results) -> Counter[str]:
    return Counter(turn.error for result in results for turn in result.turns if turn.error)


def latency_ms(results: Results) -> dict[str, float]:
    times = [turn.seconds * 1000 for result in results for turn in result.turns]
    median, p95, slowest = np.percentile(times, [50, 95, 100]).round(3).tolist()
    return {"median": median, "p95": p95, "max": slowest}


def _reciprocal_rank(result: SessionResult) -> float:
    return 1 / result.rank if result.rank else 0.0
