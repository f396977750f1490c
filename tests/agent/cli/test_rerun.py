import json
import shutil
from pathlib import Path

import pytest

import prompts
from tests.agent.cli.running import assert_refused, mug_shop, row, run
from tests.gemini_server import KEY, GeminiServer, want

pytestmark = pytest.mark.slow

MESSAGE = "a dress the colour of a ripe tomato"


@pytest.fixture
def server():
    with GeminiServer() as running:
        running.understands(MESSAGE, "buying", want("category", "dress"), want("color", "red", "ripe tomato"))
        yield running


@pytest.fixture
def gemini(server):
    return {**server.environment, "AGENT_LLM_DEADLINE_SECONDS": "30", "AGENT_LLM_SEES_LISTINGS": "0"}


@pytest.fixture
def saved(server, gemini, tmp_path):
    path = tmp_path / "talk.json"
    result = run("ask", MESSAGE, "--save", path, **gemini)
    assert f"{server.prompt_tokens:,} prompt, {server.completion_tokens:,} completion" in result.stderr
    server.requests.clear()
    return path


def test_recorded_answers_replay_without_a_request(server, gemini, saved):
    for environment in ({}, gemini):
        result = run("replay", saved, "--trace", **environment)
        assert "0 of 1 turns differ" in result.stdout
        assert "Raw answer (0 + 0 tokens" in result.stdout
    assert server.requests == []
    assert KEY not in saved.read_text(encoding="utf-8")


def test_fresh_answers_show_what_changed(server, gemini, saved):
    server.understands(MESSAGE, "buying", want("category", "dress"), want("color", "green", "ripe tomato"))
    output = run("replay", saved, "--fresh", **gemini).stdout
    assert "color: red color: green" in " ".join(output.split())
    assert "1 of 1 turns differ" in output
    assert len(server.requests) == 2


def test_an_edited_prompt_has_no_recorded_answer(server, gemini, saved, tmp_path):
    edited = shutil.copytree(Path(prompts.__file__).parent, tmp_path / "prompts")
    with (edited / "classify_intent.md").open("a") as file:
        file.write("\nBe brief.\n")
    result = run("replay", saved, AGENT_PROMPTS_DIR=str(edited), **gemini)
    assert "read by gemini regex" in " ".join(result.stdout.split())
    assert "--fresh" in result.stderr
    assert "GEMINI_API_KEY" not in result.stderr
    assert server.requests == []


def test_a_changed_catalog_shows_in_the_products(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("ask", "--catalog", mug_shop(tmp_path).name, "--save", "talk.json", "hello", "cheapest mug")
    mug_shop(tmp_path, row("M3", "Paper Mug", 1))
    monkeypatch.chdir(tmp_path.parent)
    assert "M2 Blue Enamel Mug M3 Paper Mug" in " ".join(run("replay", tmp_path / "talk.json").stdout.split())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not a conversation"),
        ("[" * 10_000, "not a conversation"),
        (json.dumps({"version": 2}), "has version 2"),
        (json.dumps({"version": 1, "catalog": None, "shop": None, "turns": [{}]}), "turns.0.message"),
    ],
    ids=["empty", "nested", "newer", "incomplete"],
)
def test_a_file_that_is_no_recording_is_one_line(content, cause, tmp_path):
    (tmp_path / "talk.json").write_text(content)
    assert_refused(run("replay", tmp_path / "talk.json"), "talk.json", cause)


def test_a_conversation_saved_by_the_first_release_replays_with_its_answers():
    result = run("replay", Path(__file__).with_name("saved-by-the-first-release.json"))
    assert (result.exit_code, "regex" in result.stdout + result.stderr) == (0, False)
    assert ("of 2 turns" in result.stdout, "understood" in result.stdout) == (True, False)
