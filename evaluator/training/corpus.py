"""The dialogues to learn from, each with its agent and its examples."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evaluator.agents import OURS
from evaluator.catalog import CatalogFacts, load_facts
from evaluator.evaluation import Progress, prepare_agent
from evaluator.runner import SessionResult, run_session
from evaluator.sessions import Session, check_targets
from evaluator.training.examples import Example, examples_of
from tools.errors import UserError
from tools.ranking.ranker import Ranker
from tools.search.search import Voice


@dataclass(frozen=True)
class DialogueSet:
    name: str
    catalog: Path
    sessions: Sequence[Session]
    written_here: bool = True
    is_made: bool = False
    """By rule, out of the catalog."""


@dataclass(frozen=True)
class Lesson:
    source: DialogueSet
    session: Session
    agent: Any
    facts: CatalogFacts
    examples: list[Example]

    def play(self, ranker: Ranker) -> SessionResult:
        self.agent.clerk.ranker = ranker
        return run_session(self.agent, self.session, self.facts)


def gather(sources: Sequence[DialogueSet], voice: Voice, progress: Progress) -> list[Lesson]:
    settings = {
        "AGENT_USE_LLM": "0",
        "AGENT_LIST_POLICY": "planned",
        "AGENT_USE_VECTORS": "1" if voice == "meaning" else "0",
    }
    lessons = []
    for source in sources:
        if any(session.scripted for session in source.sessions):
            raise UserError(f"{source.name} has scripted sessions. Training needs dialogues with an opener.")
        facts = load_facts(source.catalog)
        check_targets(source.sessions, facts)
        agent, vectors = prepare_agent(
            OURS, source.catalog, source.sessions, settings=settings, progress=progress
        )
        if voice == "meaning" and vectors != "built":
            raise UserError(f"Training needs vectors, and they are {vectors}.")
        for done, session in enumerate(source.sessions, start=1):
            lessons.append(Lesson(source, session, agent, facts, list(examples_of(agent, session))))
            progress(f"Reading {source.name} ({voice})", done, len(source.sessions))
    if not examples_in(lessons):
        raise UserError("Nothing to learn from: no dialogue's target was ever a candidate.")
    return lessons


def examples_in(lessons: Iterable[Lesson]) -> list[Example]:
    return [example for lesson in lessons for example in lesson.examples]
