"""Refits the classifiers of acts and of stances, the ranker of things, and the test of kinds.

It also encodes the listed needs.
"""

from collections.abc import Sequence

from evaluator.baselines.hybrid import MODEL, MODEL_FILE
from evaluator.findings import command_line, save_findings, tool_parser
from evaluator.shop_scores import benchmark_cases, written_cases
from evaluator.terminal import run_command
from evaluator.training.acts_and_stances import fit_acts, fit_stances
from evaluator.training.kind_test import fit_kind_test, queries_in
from evaluator.training.thing_ranker import choices_in, fit_things
from tools.meaning.encoder import Encoder
from tools.meaning.need_vectors import save_need_vectors


def main(arguments: Sequence[str] | None = None) -> None:
    parser = tool_parser("training.classifiers", __doc__)
    options = parser.parse_args(arguments)
    encoder = Encoder(MODEL, MODEL_FILE)
    save_need_vectors(encoder)
    reading = [fit_acts(encoder), fit_stances(encoder)]
    files = [*benchmark_cases(), *written_cases("tuning")]
    reading.append(fit_things([choice for file in files for choice in choices_in(file)]))
    kinds = fit_kind_test([query for file in files for query in queries_in(file)])
    save_findings(options.results / "fitting.json", command_line(parser, arguments), [kinds, *reading])


if __name__ == "__main__":
    run_command(main)
