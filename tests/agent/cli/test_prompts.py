import re

import pytest
from typer.testing import CliRunner

from agent import Agent
from agent.cli.main import app
from prompts.cases import ReadingCase, load_cases
from tests.gemini_server import GeminiServer, want

pytestmark = pytest.mark.slow

CASES = [
    ReadingCase(kind="colors", say="a red dress", firm=("color: red",)),
    ReadingCase(kind="colors", say="a [bold]blue[/] hat", firm=("color: blue",)),
    ReadingCase(kind="greetings", say="hello", commands=("small_talk",)),
]


def prompts(*arguments):
    return CliRunner().invoke(app, ["prompts", *arguments], env={"COLUMNS": "200"})


@pytest.fixture
def server(monkeypatch):
    with GeminiServer() as running:
        for name, value in {**running.environment, "AGENT_LLM_DEADLINE_SECONDS": "30"}.items():
            monkeypatch.setenv(name, value)
        yield running


@pytest.fixture
def few_cases(monkeypatch):
    monkeypatch.setattr("agent.cli.case_check.load_cases", lambda path: CASES)


def test_show_prints_exactly_what_a_conversation_sends(server):
    messages = ["a red dress", "[red]make that blue \x1b[H\x9b"]
    server.understands(messages[0], "buying", want("color", "red"))
    shown = prompts("show", *messages)
    assert len(server.requests) == 2

    agent = Agent()
    for message in messages:
        agent.chat(message, "shopper")
    assert shown.stdout == "".join(
        server.asked(node)[-1].prompt + "\n" for node in ("classify_intent", "extract_slots")
    )
    assert not {"\x1b", "\x9b"} & set(shown.stdout)
    assert all(
        digest in shown.stderr for digest in agent.clerk.router.disclosure()["prompt_digests"].values()
    )


def test_show_needs_no_key():
    assert 'Standing wishes: ["want' in prompts("show", "a red dress", "under 40").stdout


@pytest.mark.parametrize("command", [["show", "a hat"], ["check"]])
def test_an_unknown_variable_is_an_error_naming_file_and_variable(tmp_path, monkeypatch, command):
    (tmp_path / "extract_slots.md").write_text("{{ message }} {{ listings }}")
    monkeypatch.setenv("AGENT_PROMPTS_DIR", str(tmp_path))
    result = prompts(*command)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "extract_slots.md uses the unknown variable 'listings'" in result.stderr


def test_check_without_a_key_runs_the_whole_table_through_the_regex_parser():
    result, count = prompts("check"), len(load_cases())
    assert result.exit_code == 0, result.stdout
    assert re.search(rf"all +{count} +{count} *\n", result.stdout)
    assert "only the regex parser" in result.stderr


def test_check_shows_geminis_misses_beside_the_regex_parsers_with_their_tokens(server, few_cases):
    server.understands("a red dress", "buying", want("color", "red"))
    result = prompts("check", "colors")
    tokens = server.prompt_tokens + server.completion_tokens
    assert result.exit_code == 1
    assert re.search(r"a \[bold\]blue\[/\] hat +ok +Nothing that Gemini .* [\d,]+", result.stdout)
    assert re.search(rf"all +2 +2 +1 +{tokens:,}", result.stdout)


def test_check_does_not_credit_gemini_with_what_fell_back(server, few_cases):
    server.fail("401")
    result = prompts("check")
    assert result.exit_code == 1
    assert re.search(r"all +3 +3 +0 +0", result.stdout)


def test_check_sits_out_a_rate_limit(server, few_cases, monkeypatch):
    monkeypatch.setattr("graph.reading.gemini.breaker.FIRST_COOL_DOWN_SECONDS", 0.1)
    for case in CASES:
        server.understands(case.say, "buying", want("color", "red"), want("color", "blue"))
    server.fail("429_brief", times=3, when=lambda request: request.node == "extract_slots")
    result = prompts("check", "colors")
    assert (result.exit_code, "Waiting" in result.stderr) == (0, True)


def test_check_names_the_kinds_when_given_an_unknown_one(few_cases):
    assert "The kinds are colors, greetings." in prompts("check", "colours").stderr


def test_check_takes_a_file_of_your_own_cases(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(
        '[[cases]]\nsay = "a red hat"\nfirm = ["color: red"]\n[[cases]]\nsay = "a hat"\nfirm = ["size"]'
    )
    result = prompts("check", "--cases", str(path))
    assert (result.exit_code, 'no firm wish "size"' in result.stdout) == (1, True)
    assert re.search(r"mine +2 +1", result.stdout)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("cases = [", "TOML"),
        ("cases = 3", "list of tables"),
        ("cases = []", "no cases"),
        ('cases = [{sya = "x"}]', "case 1"),
    ],
)
def test_a_bad_file_of_cases_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "mine.toml").write_text(content)
    result = prompts("check", "--cases", str(tmp_path / "mine.toml"))
    assert (result.exit_code, "mine.toml" in result.stderr, cause in result.stderr) == (1, True, True)
