import json
import re
import shlex
from pathlib import Path

from tests.agent.cli.running import HOSTILE, mug_shop, row, run
from tests.gemini_server import GeminiServer, want


def test_why_explains_each_turn_without_the_whole_trace(tmp_path):
    shop = mug_shop(tmp_path, row("M3", HOSTILE, 1))
    output = run("ask", "--catalog", shop, "--why", "enamel", "--why", HOSTILE, "a mug", "green").stdout
    assert output.index("On the page as #") < output.index("Left out by select: it breaks “green”")
    assert "rerank_popularity" not in output
    assert not {"\x1b", "\x07", "\x9b"} & set(output)


def test_why_in_a_chat_is_no_turn_and_works_on_a_replay(tmp_path):
    saved = tmp_path / "talk.json"
    result = run(
        "chat", "--catalog", mug_shop(tmp_path), "--save", saved, typed="/why M2\ngreen mug\n/why M2\n"
    )
    assert "After a reply" in result.stderr
    replayed = run("replay", saved, "--why", "M2").stdout
    assert "0 of 1 turns differ" in replayed
    assert [output.count("it breaks “green”") for output in (result.stdout, replayed)] == [1, 1]


def test_a_failed_node_is_marked(tmp_path, monkeypatch):
    monkeypatch.setattr("graph.nodes.find.inversion_tiers", None)
    output = run("ask", "--catalog", mug_shop(tmp_path), "--trace", "a mug").stdout
    assert "failed in invert" in output
    assert (output.count("FAILED"), output.count("invert  FAILED")) == (1, 1)


def test_the_models_judgment_of_a_listing_is_explained_and_saved(tmp_path):
    shop = mug_shop(tmp_path, row("M3", "Travel Mug", 20, description="Not a drop gets out."))
    judgments = [
        {"product": n, "condition": 1, "verdict": "met", "quote": "Not a drop gets out"} for n in (1, 2, 3)
    ]
    judged = {"content": {"parts": [{"text": json.dumps({"judgments": judgments})}]}, "finishReason": "STOP"}
    with GeminiServer() as server:
        server.understands("a leakproof mug", "buying", want("category", "mug"), want("feature", "leakproof"))
        reads = server.answer
        server.answer = lambda request: (
            {"candidates": [judged]} if "Not a drop" in request.prompt else reads(request)
        )
        options = ["--catalog", shop, "--save", tmp_path / "talk.json", "--why", "M3", "--why", "M2"]
        result = run(
            "ask", *options, "a leakproof mug", AGENT_LLM_DEADLINE_SECONDS="30", **server.environment
        )
    borne_out, invented = result.stdout.split("Why, on turn 1")[1:]
    assert "On the page as #1: a match, by the judgment of read_listings." in borne_out
    assert ["Kept: " in borne_out, "Dropped: " in borne_out, "Dropped: " in invented] == [True, False, True]
    [turn] = json.loads((tmp_path / "talk.json").read_bytes())["turns"]
    assert [call["node"] for call in turn["calls"]] == ["classify_intent", "extract_slots", "read_listings"]


def test_the_manuals_example_prints_what_the_manual_says(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[3] / "docs" / "debugging.md").read_text(encoding="utf-8")
    example = manual.partition("### An example")[2].partition("\n## ")[0]
    script, *outputs = re.findall(r"^```\w+\n(.*?)^```", example, re.DOTALL | re.MULTILINE)
    _, *rows, _, command = script.splitlines()
    monkeypatch.chdir(tmp_path)
    Path("jackets.csv").write_text("\n".join(rows))
    printed = " ".join(run(*shlex.split(command)[1:]).stdout.replace("│", " ").split())
    lines = [" ".join(line.split()).removesuffix("…") for output in outputs for line in output.splitlines()]
    assert len(lines) > 5
    assert [line for line in lines if line not in printed] == []
