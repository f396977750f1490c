"""Scoring one agent on a set of sessions. Shopclerk is recognised by its `clerk`; others are black boxes."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from evaluator.agents import OURS, load_agent
from evaluator.catalog import CatalogFacts
from evaluator.metrics import exceptions
from evaluator.misses import Cause, cause_of_miss
from evaluator.runner import Contestant, SessionResult, run_session
from evaluator.sessions import Session, check_targets

Progress = Callable[[str, int, int], None]
"""Called with what is being done, how much of it is done and how much there is."""

NO_VECTORS = {"AGENT_USE_VECTORS": "0"}


@dataclass
class Evaluation:
    name: str
    agent: Contestant
    vectors: str
    starved: bool
    results: list[SessionResult] = field(default_factory=list)
    miss_causes: dict[str, Cause] = field(default_factory=dict)
    """By sample id; known for Shopclerk alone."""

    @property
    def clerk(self) -> Any:
        return getattr(self.agent, "clerk", None)

    def exceptions(self) -> Counter[str]:
        """Those that spoiled a turn, and those that Shopclerk caught and went on from."""
        caught = getattr(self.clerk, "failures", {})
        return exceptions(self.results) + Counter(
            {f"caught in {node}": count for node, count in caught.items()}
        )


def _quiet(task: str, done: int, total: int) -> None:
    pass


def evaluate(
    catalog: Path,
    facts: CatalogFacts,
    sessions: Sequence[Session],
    name: str = OURS,
    *,
    settings: Mapping[str, str] | None = None,
    starved: bool = False,
    progress: Progress = _quiet,
) -> Evaluation:
    """`settings` are `AGENT_*` variables that override the environment's."""
    check_targets(sessions, facts)
    agent, vectors = prepare_agent(name, catalog, sessions, settings=settings, progress=progress)
    evaluation = Evaluation(name, agent, vectors, starved)
    records: list[Any] = []
    if evaluation.clerk is not None:
        evaluation.clerk.observers.append(records.append)
    for session in sessions:
        result = run_session(agent, session, facts, starved=starved)
        evaluation.results.append(result)
        if records and not result.hit:
            evaluation.miss_causes[session.sample_id] = cause_of_miss(records, session.target)
        records.clear()
        progress(f"Scoring {name}", len(evaluation.results), len(sessions))
    return evaluation


def prepare_agent(
    name: str,
    catalog: Path,
    sessions: Sequence[Session],
    *,
    settings: Mapping[str, str] | None = None,
    progress: Progress = _quiet,
) -> tuple[Contestant, str]:
    """The agent, and the state of its vectors. It has all or none, so that no score depends on a cache."""
    all_scripted = all(session.scripted for session in sessions)
    agent = load_agent(name, catalog, {**(settings or {}), **(NO_VECTORS if all_scripted else {})})
    clerk = getattr(agent, "clerk", None)
    if clerk is None:
        return agent, "not applicable"
    if all_scripted:
        return agent, "off: every session is scripted"
    if not clerk.settings.use_vectors:
        return agent, "off: switched off"
    if clerk.build_vectors(lambda done, total: progress("Building vectors", done, total)):
        return agent, "built"
    return load_agent(name, catalog, {**(settings or {}), **NO_VECTORS}), "off: the model is not available"
