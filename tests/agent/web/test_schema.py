import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_schemathesis_finds_no_server_error_and_no_undocumented_answer(demo_server, tmp_path):
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{demo_server.url}/openapi.json"]
    options = ["--checks", CHECKS, "--max-examples", "25", "--seed", "1", "--no-color"]
    run = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "Tested: 6" in run.stdout
