import json

import pytest

from agent import Agent
from tests.agent.cli.running import HOSTILE, assert_refused, mug_shop, row, run

pytestmark = pytest.mark.slow


def test_json_lines_are_the_agents_own_replies_and_nothing_else():
    messages = ["a red dress", "make that blue"]
    result = run("ask", "--json", "--trace", *messages)
    replies = [json.loads(line) for line in result.stdout.splitlines()]
    agent = Agent()
    assert replies == [agent.chat(message, replies[0]["session_id"]) for message in messages]
    assert "invented" in result.stderr
    assert "rerank_popularity" in result.stderr


def test_a_list_shows_price_rating_stock_and_what_was_understood(tmp_path):
    output = run("ask", "--catalog", mug_shop(tmp_path), "a green mug").stdout
    assert "1 Green Stoneware Mug $12.50 4.5★ (1,200) in stock" in " ".join(output.split())
    assert "Understood: green · mug" in output
    assert "Alternative" not in output


def test_an_alternative_is_marked(tmp_path):
    output = run("ask", "--catalog", mug_shop(tmp_path), "a mug under $5").stdout
    assert output.count("Alternative: does not meet “under $5”") == 2


def test_a_comparison_is_side_by_side(tmp_path):
    output = run("ask", "--catalog", mug_shop(tmp_path), "cheapest mug", "compare 1 and 2").stdout
    assert "Price $9 $12.50" in " ".join(output.split())


def test_the_question_comes_with_its_options():
    question = json.loads(run("ask", "--json", "a gift for my dad").stdout)["question"]
    unwrapped = " ".join(run("ask", "a gift for my dad").stdout.split())
    assert unwrapped.endswith(f"{question['text']} [{' | '.join(question['options'])}]")


def test_listings_and_shoppers_cannot_style_or_command_the_terminal(tmp_path):
    catalog = mug_shop(tmp_path, row("M3", HOSTILE, 1))
    output = run("ask", "--trace", "--catalog", catalog, "cheapest mug", "compare 1 and 2", HOSTILE).stdout
    assert output.count("[bold red]Mug[/] :smile: [/nothing]") >= 3
    assert not {"\x1b", "\x07", "\x9b"} & set(output)


def test_skipped_rows_are_reported(tmp_path):
    assert "line 3" in run("ask", "--catalog", mug_shop(tmp_path, "{broken"), "mug").stderr


def test_the_shop_file_is_used(tmp_path):
    shop = tmp_path / "mine.toml"
    shop.write_text('name = "Mugs & Co"\nurl_template = "https://example.com/p/{id}"')
    output = run("chat", "--catalog", mug_shop(tmp_path), "--shop", shop, typed="mug\n").stdout
    assert output.startswith("Mugs & Co: 2 products.")
    assert "https://example.com/p/M1" in output


@pytest.mark.parametrize("ending", ["", "\n", "\nQuit\nnever read\n"])
def test_chat_reads_a_pipe_to_its_end(ending):
    result = run("chat", typed=f"a red dress\n\nmake that blue{ending}")
    assert result.exit_code == 0
    assert [line for line in result.stdout.splitlines() if line.startswith("you>")] == [
        "you> a red dress",
        "you> make that blue",
    ]
    assert "Understood: dress · blue" in result.stdout


def test_chat_goes_on_after_a_message_that_is_too_long():
    result = run("chat", typed="hat " * 1000 + "\nscarf\n")
    assert "characters" in result.stderr
    assert "Understood: scarf" in result.stdout


def test_ctrl_c_ends_the_chat_and_keeps_its_files(tmp_path, monkeypatch):
    lines = ["scarf"]

    def type_then_interrupt(prompt):
        if not lines:
            raise KeyboardInterrupt
        return lines.pop()

    monkeypatch.setattr("builtins.input", type_then_interrupt)
    result = run("chat", "--save", tmp_path / "talk.json", "--trace-html", tmp_path / "trace.html")
    assert result.exit_code == 0
    assert [turn["message"] for turn in json.loads((tmp_path / "talk.json").read_bytes())["turns"]] == [
        "scarf"
    ]
    assert "<dd>scarf</dd>" in (tmp_path / "trace.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("option", ["--save", "--trace-html"])
def test_a_file_that_must_not_or_cannot_be_written_is_refused_first(option, tmp_path):
    catalog = mug_shop(tmp_path)
    content = catalog.read_bytes()
    assert_refused(run("ask", "mug", "--catalog", catalog, option, catalog), "catalog.jsonl")
    assert catalog.read_bytes() == content
    assert_refused(run("ask", "mug", option, tmp_path / "absent" / "file"), "absent")


def test_an_argument_that_is_not_text_can_still_be_saved(tmp_path):
    assert run("ask", "scarf \udcff", "--save", tmp_path / "talk.json").exit_code == 0
    assert "0 of 1 turns differ" in run("replay", tmp_path / "talk.json").stdout
