import json

import pytest

from tests.agent.cli.running import HOSTILE, assert_refused, mug_shop, row, run, write_catalog
from tests.gemini_server import GeminiServer, want

pytestmark = pytest.mark.slow

CHEAPEST = {"say": "cheapest mug"}


def write_cases(folder, *conversations, heading=None):
    heading = {"catalog": mug_shop(folder).name} if heading is None else heading
    cases = [{"id": f"c{n}", "kind": "plain", "turns": turns} for n, turns in enumerate(conversations, 1)]
    path = folder / "cases.jsonl"
    path.write_text("\n".join(json.dumps(line) for line in [heading, *cases] if line))
    return path


@pytest.mark.parametrize(
    ("name", "turn", "wrong"),
    [
        ("good", {"say": "green mug", "good": ["M1"]}, ["M2"]),
        ("first", {"say": "green mug", "first": ["M1"]}, ["M2"]),
        ("ideas", {"say": "mugs", "ideas": ["M1", "M2"]}, ["M1", "M9"]),
        ("each", {"say": "mugs", "each": [["M1"], ["M2"]]}, [["M1"], ["M9"]]),
        ("never", {"say": "not blue", "never": ["M2"]}, ["M1"]),
        ("says", {"say": "how much is the first one?", "says": [r"\$9\b"]}, ["free"]),
        ("not_says", {"say": "how much is the first one?", "not_says": ["free"]}, [r"\$9\b"]),
        ("about", {"say": "the second one", "about": [1, 2]}, [1, 1]),
        ("drops", {"say": "not the first one", "drops": [1, 1]}, [1, 2]),
        ("cheaper_than", {"say": "under $10", "cheaper_than": [1, 2]}, [1, 1]),
    ],
)
def test_an_expectation_holds_or_is_named_as_broken(tmp_path, name, turn, wrong):
    result = run("check", write_cases(tmp_path, [CHEAPEST, turn], [CHEAPEST, turn | {name: wrong}]), "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["kinds"]["plain"]["right"]) == (1, 1)
    [failure] = report["failures"]
    assert (failure["id"], failure["turns"][1]["broken"]) == ("c2", [name])


def test_it_counts_false_matches_and_shows_each_failure(tmp_path):
    result = run(
        "check", write_cases(tmp_path, [{"say": "mugs", "good": ["M1"], "why": "Only one is a mug."}])
    )
    assert "Breaks good. Only one is a mug." in result.stdout
    assert "WRONG M2" in result.stdout
    assert "50.0%" in result.stdout


def test_another_catalog_takes_the_place_of_the_one_named(tmp_path):
    cases = write_cases(tmp_path, [{"say": "mugs", "first": ["X"]}], heading={"catalog": "gone.csv"})
    assert run("check", cases, "--catalog", write_catalog(tmp_path, row("X", "Mug"))).exit_code == 0


def test_listings_and_cases_stay_text_in_the_terminal(tmp_path):
    catalog = write_catalog(tmp_path, row("X", HOSTILE))
    cases = write_cases(tmp_path, [{"say": "mug\x1b[2J", "first": ["Y"]}], heading={})
    assert "\x1b" not in run("check", cases, "--catalog", catalog).stdout


@pytest.mark.parametrize(
    ("turn", "words"),
    [({"say": "a", "godo": []}, ["line 2", "godo"]), ({"say": "a", "says": ["("]}, ["regular expression"])],
)
def test_a_fault_in_the_file_is_named_with_its_line(tmp_path, turn, words):
    assert_refused(run("check", write_cases(tmp_path, [turn])), *words)


@pytest.fixture
def gemini():
    with GeminiServer() as server:
        server.understands("one the colour of grass", "buying", want("color", "green", "grass"))
        server.understands("a blue mug", "buying", want("category", "mug"), want("color", "green", "blue"))
        yield server


def two_cases(folder):
    return write_cases(
        folder, [{"say": "one the colour of grass", "good": ["M1"]}], [{"say": "a blue mug", "good": ["M2"]}]
    )


def test_it_shows_what_gemini_makes_better_and_worse_and_replays_its_answers_with_no_key(tmp_path, gemini):
    cases, answers = two_cases(tmp_path), tmp_path / "answers.json"
    live = run(
        "check", cases, "--gemini", "--record", answers, AGENT_LLM_DEADLINE_SECONDS="30", **gemini.environment
    )
    assert "Better with Gemini: 1\n  c1: one the colour of grass" in live.stdout
    assert "Worse with Gemini: 1\n  c2: a blue mug" in live.stdout
    assert f"{gemini.prompt_tokens:,}" in live.stdout

    sent = len(gemini.requests)
    again = run("check", cases, "--gemini", "--replay", answers)
    assert (again.stdout, len(gemini.requests)) == (live.stdout, sent)


def test_it_compares_a_folder_of_prompts_with_the_shipped_ones(tmp_path, gemini):
    (folder := tmp_path / "terse").mkdir()
    (folder / "extract_slots.md").write_text("Message: {{ message }}")
    gemini.fail("empty", when=lambda request: request.prompt.startswith("Message"))
    options = ("--prompts", folder, "--json")
    result = run(
        "check", two_cases(tmp_path), *options, AGENT_LLM_DEADLINE_SECONDS="30", **gemini.environment
    )
    report = json.loads(result.stdout)
    assert [(each["name"], each["model"]["fallbacks"]) for each in report["runs"]] == [
        ("shipped prompts", {}), (str(folder), {"empty": 2}),
    ]  # fmt: skip
    assert [[case["id"] for case in report[name]] for name in ("better", "worse")] == [["c2"], ["c1"]]


def test_comparing_needs_a_key_or_saved_answers_and_at_most_two_runs(tmp_path):
    cases = two_cases(tmp_path)
    assert_refused(run("check", cases, "--gemini"), "GEMINI_API_KEY", "--replay")
    assert_refused(run("check", cases, "--gemini", "--prompts", tmp_path), "Two runs")
    assert_refused(run("check", cases, "--replay", cases), "cases.jsonl", "--record")


@pytest.mark.parametrize("name", ["cases.jsonl", "catalog.jsonl"])
def test_answers_are_not_recorded_over_a_file_that_it_reads(tmp_path, gemini, name):
    cases = two_cases(tmp_path)
    before = (tmp_path / name).read_text()
    result = run("check", cases, "--record", tmp_path / name, **gemini.environment)
    assert (tmp_path / name).read_text() == before
    assert_refused(result, "Will not write", name)
