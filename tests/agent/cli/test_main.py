import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.agent.cli.running import assert_refused, mug_shop, row, run

pytestmark = pytest.mark.slow

SLOW_TO_IMPORT = {
    "google.genai",
    "onnxruntime",
    "fastapi",
    "sqlalchemy",
    "mcp",
    "pyarrow",
    "openpyxl",
    "evaluator",
}


def test_version():
    assert run("--version").stdout == f"shopclerk {version('shopclerk')}\n"


def test_starting_imports_no_optional_machinery():
    code = "import sys, agent.cli.main; print(*sys.modules)"
    assert not SLOW_TO_IMPORT & set(subprocess.check_output([sys.executable, "-c", code], text=True).split())


@pytest.mark.parametrize(
    "command", [["index"], ["chat", "--catalog"], ["ask", "hat", "--catalog"], ["replay"]]
)
def test_a_missing_file_is_one_line(command, tmp_path):
    assert_refused(run(*command, tmp_path / "[red]gone.jsonl"), "[red]gone.jsonl")


def test_bad_settings_are_named_without_their_values():
    result = run("ask", "hat", AGENT_USE_LLM="secret-by-mistake", AGENT_MAX_TURNS="0")
    assert_refused(result, "AGENT_USE_LLM", "AGENT_MAX_TURNS")
    assert "secret-by-mistake" not in result.stderr


def test_a_home_that_cannot_be_made_is_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert_refused(run("ask", "hat", AGENT_HOME=str(tmp_path / "file" / "home")), str(tmp_path / "file"))


def test_a_real_process_survives_stray_bytes_and_an_ascii_terminal(tmp_path):
    catalog = mug_shop(tmp_path, row("M3", "Café Mug ☕", 5))
    done = subprocess.run(
        [sys.executable, "-c", "from agent.cli.main import main; main()", "chat", "--catalog", catalog],
        input=b"mug \xff\xfe\n",
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Caf? Mug" in done.stdout
