"""Render docs/results.md from the JSON that the other tools leave in docs/results/."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from evaluator.findings import Findings, tool_parser
from evaluator.manifest import describe_run
from evaluator.sessions import first_problem
from evaluator.terminal import console, run_command
from tools.errors import UserError

HEADINGS = {
    "shops": "Real shops",
    "model": "With a language model",
    "fitting": "The learned parts of the parser and the judges",
    "scores": "The challenge",
    "ablation": "What each part adds",
    "training": "The ranker",
    "bench": "Speed",
}
"""In the page's order. Any other file follows, under its own name."""

INTRODUCTION = """# Results

`python -m evaluator.report` writes this page from the JSON in [results/](results/). To change a figure, run
its command again. [benchmark.md](benchmark.md) explains the challenge's customers, its score and the
baselines. [checking.md](checking.md) explains the cases and the judged sets."""


def main(arguments: Sequence[str] | None = None) -> None:
    folder = tool_parser("report", __doc__).parse_args(arguments).results
    page = folder.with_suffix(".md")
    page.write_text(render(folder), encoding="utf-8")
    console.print(f"Wrote {page}.", soft_wrap=True)


def render(folder: Path) -> str:
    files = {path.stem: path for path in sorted(folder.glob("*.json"))}
    if not files:
        raise UserError(f"{folder} holds no figures. Run `python -m evaluator.scores` first.")
    names = [name for name in dict.fromkeys([*HEADINGS, *files]) if name in files]
    return "\n\n".join([INTRODUCTION, *(_section(files[name]) for name in names)]) + "\n"


def _section(path: Path) -> str:
    try:
        findings = Findings.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise UserError(f"{path} is not a file of figures: {first_problem(error)}") from error
    heading = HEADINGS.get(path.stem, path.stem.replace("-", " ").capitalize())
    origin = f"From `{findings.command}`" + (f", {describe_run(findings.run)}." if findings.run else ".")
    blocks = [f"## {heading}", origin, *(table.markdown() for table in findings.tables)]
    if (chart := path.with_suffix(".svg")).exists():
        blocks.insert(2, f"![{heading}]({path.parent.name}/{chart.name})")
    return "\n\n".join(blocks)


if __name__ == "__main__":
    run_command(main)
