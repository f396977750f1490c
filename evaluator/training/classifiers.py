"""Refits the classifier of acts and the test of kinds."""

from collections.abc import Sequence

from evaluator.baselines.hybrid import MODEL, MODEL_FILE
from evaluator.findings import command_line, save_findings, tool_parser
from evaluator.shop_scores import benchmark_cases, written_cases
from evaluator.terminal import run_command
from evaluator.training.act_classifier import fit_acts
from evaluator.training.kind_test import fit_kind_test, queries_in
from tools.meaning.encoder import Encoder


def main(arguments: Sequence[str] | None = None) -> None:
    parser = tool_parser("training.classifiers", __doc__)
    options = parser.parse_args(arguments)
    acts = fit_acts(Encoder(MODEL, MODEL_FILE))
    files = [*benchmark_cases(), *written_cases("tuning")]
    kinds = fit_kind_test([query for file in files for query in queries_in(file)])
    save_findings(options.results / "fitting.json", command_line(parser, arguments), [kinds, acts])


if __name__ == "__main__":
    run_command(main)
