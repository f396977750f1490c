"""The benchmark's sections, and running one: which agent is started when, and with what already built."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median_high
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

from evaluator.agents import OURS, SHORT_NAMES
from evaluator.bench.catalogs import resized
from evaluator.benchmarks import Voice, all_benchmarks
from evaluator.customers import customer_for
from evaluator.jobs import Player, facts_of
from tools.errors import UserError

Figures = dict[str, Any]


class Section(NamedTuple):
    title: str
    sessions_from: str
    catalog_from: str
    size: int | None = None
    """None for the catalog as it is."""
    agents: tuple[str, ...] = (OURS, "starter", "keywords", "hybrid")
    is_repeated: bool = True

    @property
    def has_quick_vectors(self) -> bool:
        return self.catalog_from != _FREE and "hybrid" in self.agents


_HEAD, _FREE = "scripted-standin-head", "free-apparel"
SECTIONS = {
    "scripted-5k": Section("Scripted turns, 5,000 products of the stand-in", _HEAD, _HEAD, 5_000),
    "scripted-50k": Section("Scripted turns, the 50,000-product stand-in", _HEAD, _HEAD),
    "scripted-500k": Section(
        "Scripted turns, 500,000 spliced products",
        _HEAD,
        _HEAD,
        500_000,
        (OURS, "starter", "keywords"),
        is_repeated=False,
    ),
    "free-apparel": Section("Free-language turns, the apparel catalog", _FREE, _FREE),
    "free-50k": Section("Free-language turns, the 50,000-product stand-in", _FREE, _HEAD),
    "vectors": Section(
        "Building the apparel catalog's vectors", _FREE, _FREE, agents=(OURS,), is_repeated=False
    ),
}


@dataclass(frozen=True)
class Bench:
    work: Path
    """Keeps the resized catalogs and the vectors from run to run."""
    most_sessions: int
    most_seconds: float
    rounds: int

    def run(self, name: str, agents: Sequence[str]) -> dict[str, Figures]:
        section, sets = SECTIONS[name], all_benchmarks()
        played = sets[section.sessions_from]
        catalog = sets[section.catalog_from].catalog
        if section.size:
            targets = {session.target for session in played.sessions()}
            catalog = resized(catalog, section.size, targets, self.work)
        sessions, facts = played.sessions(self.most_sessions), facts_of(played.catalog)
        turns = {
            "sessions": [{"session": s.model_dump(), "card": facts[s.target].card} for s in sessions],
            "first_message": customer_for(sessions[0], facts[sessions[0].target].card).say(1, None),
            "seconds": self.most_seconds,
        }

        def one_round() -> dict[str, Figures]:
            with TemporaryDirectory(dir=self.work) as empty_home:
                if name == "vectors":
                    return {OURS: _probe(OURS, catalog, Path(empty_home), played.voice, build_vectors=True)}
                return {
                    agent: self._measure(
                        agent, catalog, Path(empty_home), played.voice, turns, section.has_quick_vectors
                    )
                    for agent in section.agents
                    if agent in agents
                }

        # The agents take turns, so that a slow spell of the machine does not fall on one of them.
        rounds = [one_round() for _ in range(self.rounds if section.is_repeated else 1)]
        return {agent: medians([each[agent] for each in rounds]) for agent in rounds[0]}

    def _measure(
        self, agent: str, catalog: Path, empty_home: Path, voice: Voice, turns: Figures, is_quick: bool
    ) -> Figures:
        if agent == OURS and voice is Voice.SCRIPTED:
            build = _probe(agent, catalog, empty_home, voice)
            figures = _probe(agent, catalog, empty_home, voice, empty_graph=True, **turns)
            return {**figures, "build_seconds": build["load_seconds"], "build_mb": build["peak_mb"]}
        # Quick vectors are kept apart, so that they can never be taken for the model's own.
        home = self.work / ("quick-home" if is_quick else "home")
        if agent in (OURS, "hybrid"):
            # Not timed: it builds whatever vectors the work folder lacks.
            _probe(agent, catalog, home, voice, build_vectors=agent == OURS, quick_vectors=is_quick)
        return _probe(agent, catalog, home, voice, **turns)


def medians(rounds: list[Any]) -> Any:
    """The median of each figure, in the shape of one round."""
    if isinstance(rounds[0], dict):
        return {key: medians([each[key] for each in rounds]) for key in rounds[0]}
    return None if None in rounds else median_high(rounds)


def _probe(agent: str, catalog: Path, home: Path, voice: Voice, **asked: Any) -> Figures:
    task = {"sessions": [], "build_vectors": False, "empty_graph": False, "quick_vectors": False, **asked}
    task.update(agent=SHORT_NAMES[agent], catalog=str(catalog), spawned_at=time.time())
    done = subprocess.run(
        [sys.executable, "-m", "evaluator.bench.probe"],
        input=json.dumps(task),
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, **Player().settings(voice), "AGENT_HOME": str(home)},
    )
    if done.returncode:
        raise UserError(f"Measuring {agent} on {catalog.name} failed with exit code {done.returncode}.")
    figures: Figures = json.loads(done.stdout)
    if times := figures.pop("turn_seconds", None):
        median, p95 = (1000 * np.percentile(times, [50, 95])).tolist()
        figures.update(turns=len(times), median_ms=median, p95_ms=p95)
    return figures
