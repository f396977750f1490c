"""Refits the tagger, the rankers of things and of passages, the two tests of listings and the cross-encoder.

It also fits the weights of a description's evidence, and encodes the listed needs.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain
from typing import TypeVar

from evaluator.baselines.hybrid import MODEL, MODEL_FILE
from evaluator.cases.files import CaseFile
from evaluator.findings import command_line, save_findings, tool_parser
from evaluator.jobs import worker_pool
from evaluator.shop_scores import benchmark_cases, written_cases
from evaluator.terminal import run_command
from evaluator.training.cross_encoder import Candidates, candidates_of, fit_cross_encoder, pairs_in
from evaluator.training.description_ranker import fit_description
from evaluator.training.fine_tuning import LabelledText
from evaluator.training.kind_test import Query, fit_kind_test, queries_of
from evaluator.training.labelled_kinds import labelled_kinds_in, shop_of
from evaluator.training.passage_ranker import fit_passages, labelled_questions
from evaluator.training.requirement_test import Example, examples_in, fit_requirement_test
from evaluator.training.tagger import fit_tagger, labelled_lines
from evaluator.training.thing_ranker import ThingChoice, choices_in, fit_things
from tools.meaning.encoder import Encoder
from tools.meaning.need_vectors import save_need_vectors

Job = TypeVar("Job")
Result = TypeVar("Result")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = tool_parser("training.classifiers", __doc__)
    options = parser.parse_args(arguments)
    encoder = Encoder(MODEL, MODEL_FILE)
    save_need_vectors(encoder)
    files = [*benchmark_cases(), *written_cases("tuning")]
    requirements = fit_requirement_test(list(chain(*_on_every_core(_examples, files))))
    reading = fit_tagger(encoder, list(labelled_lines()))
    # Each step reads messages with what the steps before it have fitted, so each gets new processes.
    reading.append(fit_things(list(chain(*_on_every_core(_choices, files)))))
    kinds = fit_kind_test(list(chain(*_on_every_core(_queries, files))))
    found, pairs = zip(*_on_every_core(_candidates, files), strict=True)
    by_shop: defaultdict[str, list[LabelledText]] = defaultdict(list)
    for file, each in zip(files, pairs, strict=True):
        by_shop[shop_of(file)] += each
    reading.append(fit_passages(labelled_questions(files, encoder)))
    tables = [kinds, fit_cross_encoder(encoder, list(chain(*found)), by_shop), requirements, *reading]
    with worker_pool(None) as pool:
        tables.append(pool.submit(fit_description).result())
    save_findings(options.results / "fitting.json", command_line(parser, arguments), tables)


def _on_every_core(work: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
    with worker_pool(None) as pool:
        return list(pool.map(work, jobs))


def _examples(file: CaseFile) -> list[Example]:
    return list(examples_in(file))


def _choices(file: CaseFile) -> list[ThingChoice]:
    return list(choices_in(file))


def _queries(file: CaseFile) -> list[Query]:
    return [query for labelled in labelled_kinds_in(file) for query in queries_of(labelled)]


def _candidates(file: CaseFile) -> tuple[list[Candidates], list[LabelledText]]:
    labelled = list(labelled_kinds_in(file))
    return list(map(candidates_of, labelled)), list(pairs_in(file, labelled[0].search))


if __name__ == "__main__":
    run_command(main)
