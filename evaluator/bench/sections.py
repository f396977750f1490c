"""The benchmark's sections, and running one: which agent is started when, and with what already built."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from evaluator.agents import OURS
from evaluator.bench import many_vectors, quick_vectors, real_listings
from evaluator.bench.catalogs import resized
from evaluator.bench.processes import Measurements, medians, run_probe
from evaluator.benchmarks import CustomerKind, all_benchmarks
from evaluator.customers import customer_for
from evaluator.jobs import Player, facts_of


class BenchSection(NamedTuple):
    title: str
    sessions_from: str = ""
    catalog_from: str = ""
    size: int | None = None
    """None for the catalog as it is."""
    agents: tuple[str, ...] = (OURS, "starter", "keywords", "hybrid")
    is_repeated: bool = True
    note: str = ""

    @property
    def has_quick_vectors(self) -> bool:
        return self.note == quick_vectors.NOTE


_HEAD, _FREE = "scripted-standin-head", "free-apparel"
SECTIONS = {
    "real-listings": BenchSection(
        "Daily use, on the real listings of ESCI",
        agents=(OURS, "keywords", "hybrid"),
        note=real_listings.NOTE,
    ),
    "scripted-5k": BenchSection(
        "Scripted turns, 5,000 products of the stand-in", _HEAD, _HEAD, 5_000, note=quick_vectors.NOTE
    ),
    "scripted-50k": BenchSection(
        "Scripted turns, the 50,000-product stand-in", _HEAD, _HEAD, note=quick_vectors.NOTE
    ),
    "scripted-500k": BenchSection(
        "Scripted turns, 500,000 spliced products",
        _HEAD,
        _HEAD,
        500_000,
        (OURS, "starter", "keywords"),
        is_repeated=False,
    ),
    "free-apparel": BenchSection("Free-language turns, the apparel catalog", _FREE, _FREE),
    "free-50k": BenchSection(
        "Free-language turns, the 50,000-product stand-in", _FREE, _HEAD, note=quick_vectors.NOTE
    ),
    "meaning-500k": BenchSection(
        "Search by meaning, 500,000 products", agents=(OURS,), note=many_vectors.NOTE
    ),
}
USUAL_SECTIONS = [name for name in SECTIONS if name not in ("scripted-5k", "scripted-500k", "free-apparel")]
"""The others would double the time of a run."""


@dataclass(frozen=True)
class Bench:
    work: Path
    """Keeps the resized catalogs and the vectors from run to run."""
    most_sessions: int
    most_seconds: float
    rounds: int

    def run(self, name: str, agents: Sequence[str]) -> dict[str, Measurements]:
        section = SECTIONS[name]
        agents = [agent for agent in section.agents if agent in agents]
        if name == "real-listings":
            return real_listings.measure_real_listings(self.work, agents, self.most_sessions, self.rounds)
        if name == "meaning-500k":
            return {agent: many_vectors.measure_many_vectors(self.work, 500_000) for agent in agents}
        return self._play(section, agents)

    def _play(self, section: BenchSection, agents: Sequence[str]) -> dict[str, Measurements]:
        sets = all_benchmarks()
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

        def one_round() -> dict[str, Measurements]:
            with TemporaryDirectory(dir=self.work) as empty_home:
                return {
                    agent: self._measure(
                        agent, catalog, Path(empty_home), played.voice, turns, section.has_quick_vectors
                    )
                    for agent in agents
                }

        # The agents take turns, so that a slow spell of the machine does not fall on one of them.
        rounds = [one_round() for _ in range(self.rounds if section.is_repeated else 1)]
        return dict(medians(rounds))

    def _measure(
        self,
        agent: str,
        catalog: Path,
        empty_home: Path,
        voice: CustomerKind,
        turns: Measurements,
        is_quick: bool,
    ) -> Measurements:
        if agent == OURS and voice is CustomerKind.SCRIPTED:
            build = _probe(agent, catalog, empty_home, voice)
            figures = _probe(agent, catalog, empty_home, voice, empty_graph=True, **turns)
            return {**figures, "build_seconds": build["load_seconds"], "build_mb": build["peak_mb"]}
        # Quick vectors are kept apart, so that they can never be taken for the model's own.
        home = self.work / ("quick-home" if is_quick else "home")
        if agent in (OURS, "hybrid"):
            # Not timed: it builds whatever vectors the work folder lacks.
            _probe(agent, catalog, home, voice, build_vectors=agent == OURS, quick_vectors=is_quick)
        return _probe(agent, catalog, home, voice, **turns)


def _probe(agent: str, catalog: Path, home: Path, voice: CustomerKind, **asked: Any) -> Measurements:
    return run_probe(agent, catalog, home, Player().settings(voice), **asked)


# As named in release 0.1.
Section = BenchSection
Figures = Measurements
