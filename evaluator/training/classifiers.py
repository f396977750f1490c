"""Refits the classifiers of acts and of stances, the ranker of things, and the two tests of listings.

It also encodes the listed needs.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from multiprocessing import get_context
from typing import TypeVar

from evaluator.baselines.hybrid import MODEL, MODEL_FILE
from evaluator.cases.files import CaseFile
from evaluator.findings import command_line, save_findings, tool_parser
from evaluator.shop_scores import benchmark_cases, written_cases
from evaluator.tables import FigureTable
from evaluator.terminal import run_command
from evaluator.training.acts_and_stances import fit_acts, fit_stances
from evaluator.training.kind_test import Query, fit_kind_test, queries_in
from evaluator.training.requirement_test import Example, examples_in, fit_requirement_test
from evaluator.training.thing_ranker import Choice, choices_in, fit_things
from tools.meaning.encoder import Encoder
from tools.meaning.need_vectors import save_need_vectors

Job = TypeVar("Job")
Result = TypeVar("Result")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = tool_parser("training.classifiers", __doc__)
    options = parser.parse_args(arguments)
    save_need_vectors(Encoder(MODEL, MODEL_FILE))
    files = [*benchmark_cases(), *written_cases("tuning")]
    requirements = fit_requirement_test(list(chain(*_on_every_core(_examples, files))))
    # Each step reads messages with what the steps before it have fitted, so each gets new processes.
    reading = _on_every_core(_fit_classifier, [fit_stances, fit_acts])[::-1]
    reading.append(fit_things(list(chain(*_on_every_core(_choices, files)))))
    kinds = fit_kind_test(list(chain(*_on_every_core(_queries, files))))
    save_findings(
        options.results / "fitting.json", command_line(parser, arguments), [kinds, requirements, *reading]
    )


def _on_every_core(work: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        return list(pool.map(work, jobs))


def _fit_classifier(fit: Callable[[Encoder], FigureTable]) -> FigureTable:
    return fit(Encoder(MODEL, MODEL_FILE))


def _examples(file: CaseFile) -> list[Example]:
    return list(examples_in(file))


def _choices(file: CaseFile) -> list[Choice]:
    return list(choices_in(file))


def _queries(file: CaseFile) -> list[Query]:
    return list(queries_in(file))


if __name__ == "__main__":
    run_command(main)
