"""Playing many benchmark runs on a few worker processes."""

import multiprocessing
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import lru_cache

from evaluator.agents import OURS, pinned_settings
from evaluator.benchmarks import Benchmark, CustomerKind
from evaluator.catalog import load_facts
from evaluator.evaluation import Progress, evaluate, prepare_agent
from evaluator.runner import SessionResult
from evaluator.sessions import Session
from evaluator.terminal import console
from tools.errors import UserError

WORKERS = 2

facts_of = lru_cache(maxsize=2)(load_facts)


@dataclass(frozen=True)
class Player:
    agent: str = OURS
    full_pages: bool = False
    vectors: bool = True
    switched_off: str = ""
    told_at_once: bool = False
    with_profile: bool = False
    reticent_customer: bool = False

    def settings(self, voice: CustomerKind) -> dict[str, str]:
        return pinned_settings(
            # A customer who quotes the listing needs no vectors, and the stand-in's take minutes to build.
            vectors=self.vectors and voice is CustomerKind.FREE,
            full_pages=self.full_pages,
            with_profile=self.with_profile,
            switched_off=self.switched_off,
        )


Job = tuple[Benchmark, Player]
Played = dict[Job, list[SessionResult]]


def worker_pool(workers: int | None = WORKERS) -> ProcessPoolExecutor:
    """With None, one for each core. They are spawned, because a fork after ONNX threads have run can hang."""
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))


def play_all(jobs: Sequence[Job], most: int | None, progress: Progress) -> Played:
    """`most` caps the sessions of each set."""
    for benchmark in dict.fromkeys(benchmark for benchmark, player in jobs if player.agent == OURS):
        _build_once(benchmark, progress)
    played: Played = {}
    with worker_pool() as pool:
        for job, results in zip(jobs, pool.map(_play, jobs, [most] * len(jobs)), strict=True):
            played[job] = results
            progress("Playing", len(played), len(jobs))
    return played


def _build_once(benchmark: Benchmark, progress: Progress) -> None:
    """Builds the index and the vectors first, so that two workers do not both build them."""
    settings = Player().settings(benchmark.voice)
    sessions = benchmark.sessions(1)
    _, vectors = prepare_agent(OURS, benchmark.catalog, sessions, settings=settings, progress=progress)
    if benchmark.voice is CustomerKind.FREE and vectors != "built":
        raise UserError(f"{benchmark.name} is measured with vectors, and they are {vectors}.")


def _play(job: Job, most: int | None) -> list[SessionResult]:
    benchmark, player = job
    sessions = benchmark.sessions(most)
    if player.told_at_once:
        sessions = [told_at_once(session) for session in sessions]
    if player.reticent_customer:
        sessions = [session.model_copy(update={"reticent": True}) for session in sessions]
    facts = facts_of(benchmark.catalog)
    settings = player.settings(benchmark.voice)
    evaluation = evaluate(benchmark.catalog, facts, sessions, player.agent, settings=settings)
    if exceptions := evaluation.exceptions():
        console.print(f"Warning: exceptions on {benchmark.name} for {player}: {dict(exceptions)}")
    return evaluation.results


def told_at_once(session: Session) -> Session:
    """A free-language session whose every fact comes with the first message on which a hit counts."""
    carrier = "twist" if session.twist else "opener"
    sentences = [getattr(session, carrier), *(message for _, message in session.facts)]
    return session.model_copy(update={carrier: ". ".join(sentences), "facts": []})
