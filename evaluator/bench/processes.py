"""Starting a probe in a new process, and summing up what it measured."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from statistics import median_high
from typing import Any

import numpy as np

from evaluator.agents import SHORT_NAMES
from tools.errors import UserError

Measurements = dict[str, Any]


def run_probe(
    agent: str, catalog: Path, home: Path, settings: Mapping[str, str], **asked: Any
) -> Measurements:
    task = {**asked, "agent": SHORT_NAMES[agent], "catalog": str(catalog), "spawned_at": time.time()}
    done = subprocess.run(
        [sys.executable, "-m", "evaluator.bench.probe"],
        input=json.dumps(task),
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, **settings, "AGENT_HOME": str(home)},
    )
    if done.returncode:
        raise UserError(f"Measuring {agent} on {catalog.name} failed with exit code {done.returncode}.")
    figures: Measurements = json.loads(done.stdout)
    if times := figures.pop("turn_seconds", None):
        figures |= turn_figures(times)
    return figures


def turn_figures(seconds: list[float]) -> Measurements:
    median, p95 = (1000 * np.percentile(seconds, [50, 95])).tolist()
    return {"turns": len(seconds), "median_ms": median, "p95_ms": p95}


def medians(rounds: list[Any]) -> Any:
    """The median of each figure, in the shape of one round."""
    if isinstance(rounds[0], dict):
        return {key: medians([each[key] for each in rounds]) for key in rounds[0]}
    return None if None in rounds else median_high(rounds)
