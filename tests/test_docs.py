import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from agent import Settings
from agent.cli.main import app
from evaluator.report import render

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
VARIABLES = {
    field.validation_alias or f"AGENT_{name.upper()}" for name, field in Settings.model_fields.items()
}


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def commands(group, prefix="shopclerk"):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


@pytest.mark.skipif(not shutil.which("bash"), reason="the examples are written for bash")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")], ids=lambda page: page.name)
def test_shell_examples_run(page, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    script = "\n".join(blocks(page, "sh"))
    done = subprocess.run(
        ["bash", "-ec", script],
        cwd=tmp_path,
        env={**os.environ, "PATH": path},
        input="",
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    assert done.stdout.strip()


def test_the_python_example_runs():
    (example,) = blocks(ROOT / "docs" / "api.md", "python")
    names = {}
    exec(example, names)
    assert names["reply"]["products"]


def test_every_command_and_option_is_documented():
    found = dict(commands(get_command(app)))
    options = {
        option for command in found.values() for parameter in command.params for option in parameter.opts
    }
    assert [name for name in found if name not in MANUAL] == []
    assert [option for option in options if option.startswith("--") and option not in MANUAL] == []


def test_every_make_target_is_documented():
    targets = re.search(r"^\.PHONY: (.*)", (ROOT / "Makefile").read_text(), re.MULTILINE)[1].split()
    assert [target for target in targets if not re.search(rf"make {target}\b", MANUAL)] == []


@pytest.mark.parametrize("file", ["docs/settings.md", ".env.example"])
def test_every_setting_is_listed_and_no_other(file):
    assert (
        set(re.findall(r"\b(?:AGENT|GEMINI)_[A-Z_]+", (ROOT / file).read_text(encoding="utf-8"))) == VARIABLES
    )


def test_the_example_settings_are_the_defaults(tmp_path, monkeypatch):
    monkeypatch.delenv("AGENT_USE_VECTORS")
    uncommented = re.sub(r"^# (?=[A-Z_]+=)", "", (ROOT / ".env.example").read_text(), flags=re.MULTILINE)
    (tmp_path / ".env").write_text(uncommented)
    assert Settings(_env_file=tmp_path / ".env") == Settings(_env_file=None)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_paths_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    links = [page.parent / link for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", text)]
    paths = [ROOT / path for path in re.findall(r"`((?:agent|graph|tools|prompts|tests)/[\w/.-]+)`", text)]
    assert [target for target in links + paths if not target.exists()] == []


def test_the_results_page_is_generated():
    assert (ROOT / "docs" / "results.md").read_text(encoding="utf-8") == render(ROOT / "docs" / "results")


def test_the_readme_repeats_only_measured_scores():
    quoted = re.findall(r"\b0\.\d{3,4}\b", (ROOT / "README.md").read_text(encoding="utf-8"))
    measured = (ROOT / "docs" / "results.md").read_text(encoding="utf-8")
    assert quoted
    assert [figure for figure in quoted if figure not in measured] == []
