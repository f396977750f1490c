import hashlib
import json
import subprocess
import sys

import pytest

from evaluator.local_evaluator import main
from tests.evaluator.doubles import session, write_lines
from tests.gemini_server import KEY, GeminiServer
from tools.errors import UserError

pytestmark = pytest.mark.slow


@pytest.fixture
def run(tmp_path, tiny_catalog):
    dataset = write_lines(tmp_path / "sessions.jsonl", [session().model_dump()])
    output = tmp_path / "out.json"

    def run(*flags):
        main(["--catalog", str(tiny_catalog), "--dataset", str(dataset), "--output", str(output), *flags])
        return json.loads(output.read_text()), json.loads((tmp_path / "out.manifest.json").read_text())

    return run


def test_it_scores_shopclerk_the_same_twice_and_says_whose_evaluator_it_is(run, capsys, tiny_catalog):
    results, manifest = run()
    printed = capsys.readouterr()
    assert json.loads(printed.out) | {"sessions": results["sessions"]} == results
    assert "Shopclerk's own evaluator" in printed.err
    assert "Disclosure" in printed.err
    assert results["recommended_technical_score"] == 1.0
    assert results["reported_token_usage"]["total_tokens"] == 0
    assert manifest["catalog"]["sha256"] == hashlib.sha256(tiny_catalog.read_bytes()).hexdigest()
    assert run()[0] == results


def test_another_agents_exceptions_and_tokens_are_reported_as_plain_text(run, capsys):
    results, manifest = run("--agent", "tests.evaluator.doubles:Flaky")
    assert results["reported_token_usage"]["total_tokens"] == 34
    assert manifest["disclosure"]["exceptions"] == {"RuntimeError: [red]lost\x1b[2J": 1}
    assert manifest["disclosure"]["estimated_cost_usd"] is None
    assert "[red]lost [2J" in capsys.readouterr().err


def test_the_manifest_has_the_settings_and_the_model_calls_but_no_secret(run, monkeypatch, tmp_path):
    chatty = session("plain", opener="something to keep the sleet off")
    write_lines(tmp_path / "sessions.jsonl", [chatty.model_dump()])
    monkeypatch.setenv("AGENT_DATABASE_URL", "postgresql://clerk:hunter2@127.0.0.1/shop")
    monkeypatch.setenv("AGENT_LIST_POLICY", "full")
    with GeminiServer() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        results, manifest = run()
    spent = manifest["disclosure"]
    assert manifest["settings"]["list_policy"] == "full"
    assert spent["prompt_tokens"] == results["reported_token_usage"]["prompt_tokens"] > 0
    assert spent["estimated_cost_usd"] > 0
    assert "classify_intent" in spent["prompt_digests"]
    assert not [secret for secret in (KEY, "hunter2", "postgresql") if secret in json.dumps(manifest)]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--agent", "nobody"], "Cannot load the agent 'nobody'"),
        (["--agent", "json:loads"], "not a class with reset and respond"),
        (["--output", "no/such/folder.json"], "Cannot write"),
        (["--catalog", "absent.jsonl"], "absent.jsonl"),
    ],
)
def test_a_bad_flag_names_its_cause(run, flags, cause):
    with pytest.raises(UserError, match=cause):
        run(*flags)


def test_without_the_official_files_it_exits_with_one_line_of_advice():
    done = subprocess.run([sys.executable, "-m", "evaluator.local_evaluator"], capture_output=True, text=True)
    assert done.returncode == 1
    _banner, error = done.stderr.splitlines()
    assert "shopclerk fetch" in error
