"""Scoring each learner end to end, on dialogues that it was not trained on."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

from xxhash import xxh32_intdigest

from evaluator.evaluation import Progress
from evaluator.metrics import by_scenario, score
from evaluator.runner import SessionResult
from evaluator.tables import Cell, FigureTable
from evaluator.training.corpus import Lesson, examples_in
from evaluator.training.learners import LEARNERS, Learner, listwise
from tools.search.search import Voice

FOLDS = 5
SHIPPED = "listwise linear"

LessonResults = list[tuple[Lesson, SessionResult]]


def compare(
    with_vectors: Sequence[Lesson], without: Sequence[Lesson], progress: Progress
) -> list[FigureTable]:
    runs: dict[str, tuple[Sequence[Lesson], Learner, Voice, Callable[[Lesson], Hashable]]] = {
        name: (with_vectors, learner, "meaning", _by_target) for name, learner in LEARNERS.items()
    }
    if len({_by_catalog(lesson) for lesson in with_vectors}) > 1:
        runs[f"{SHIPPED}, trained on other catalogs only"] = (with_vectors, listwise, "meaning", _by_catalog)
    runs[f"{SHIPPED}, without vectors"] = (without, listwise, "words", _by_target)
    played: dict[str, LessonResults] = {}
    for name, run in runs.items():
        progress("Comparing learners", len(played), len(runs))
        played[name] = _cross_validate(*run)
    return [_by_set(played), _by_kind(played[SHIPPED])]


def _by_target(lesson: Lesson) -> int:
    """Two dialogues about one product are never on both sides."""
    return xxh32_intdigest(lesson.session.target.encode()) % FOLDS


def _by_catalog(lesson: Lesson) -> str:
    return lesson.source.catalog.name


def _cross_validate(
    lessons: Sequence[Lesson], learner: Learner, voice: Voice, fold_of: Callable[[Lesson], Hashable]
) -> LessonResults:
    rankers = {
        fold: learner(examples_in(lesson for lesson in lessons if fold_of(lesson) != fold), voice)
        for fold in dict.fromkeys(map(fold_of, lessons))
    }
    scored = [lesson for lesson in lessons if not lesson.source.is_made] or lessons
    return [(lesson, lesson.play(rankers[fold_of(lesson)])) for lesson in scored]


def _sets(played: LessonResults) -> dict[str, list[SessionResult]]:
    sets = defaultdict(list)
    for lesson, result in played:
        sets[lesson.source.name].append(result)
    return sets


def _by_set(played: dict[str, LessonResults]) -> FigureTable:
    rows: list[list[Cell]] = [
        [
            name,
            *(f"{score(results):.3f}" for results in (*_sets(run).values(), [result for _, result in run])),
        ]
        for name, run in played.items()
    ]
    return FigureTable(
        title="Rankers, cross-validated",
        note=f"The challenge's score through the whole agent, in {FOLDS} folds. The weights never saw the "
        "dialogues they are scored on, but the evidence and the parser were designed with them in view.",
        columns=["ranker", *_sets(played[SHIPPED]), "all"],
        rows=rows,
    )


def _by_kind(played: LessonResults) -> FigureTable:
    groups = {
        "free-apparel and free-electronics": [r for lesson, r in played if not lesson.source.written_here],
        "all sets": [result for _, result in played],
    }
    kinds = sorted(by_scenario(groups["all sets"]))
    scored = {name: by_scenario(results) for name, results in groups.items() if results}
    return FigureTable(
        title=f"By kind of dialogue, cross-validated ({SHIPPED})",
        columns=["sets", *kinds],
        rows=[
            [name, *(f"{score(results[kind]):.3f}" if kind in results else None for kind in kinds)]
            for name, results in scored.items()
        ],
    )
