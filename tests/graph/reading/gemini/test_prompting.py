import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph.dialogue import Dialogue, Exchange
from graph.reading.gemini.prompting import SCHEMAS, prompt_for
from prompts.loader import SHIPPED

FRESH = Dialogue(session_id="s")


@given(st.lists(st.sampled_from(["\n", "\r", "\u2028", "\x85", '"', "\\", "## x", "{{ profile }}", "é"])))
def test_a_shoppers_text_stays_on_its_own_line_of_data(pieces):
    message = "".join(pieces)
    dialogue = Dialogue(session_id="s", profile=(message,), exchanges=(Exchange(message=message),))
    lines = prompt_for("extract_slots", message, dialogue).text.splitlines()
    assert len(lines) == len(prompt_for("extract_slots", "", FRESH).text.splitlines())
    assert json.loads(lines[-1].removeprefix("Message: ")) == message


def test_text_that_is_not_unicode_is_still_read(server, new_router, read):
    assert read(new_router(), "a hat \ud83d").router == "gemini"
    assert server.requests[0].message == "a hat ?"


def test_a_long_conversation_does_not_grow_the_prompt():
    def length(turns):
        dialogue = Dialogue(session_id="s", exchanges=(Exchange(message="hat " * 500),) * turns)
        return len(prompt_for("classify_intent", "more", dialogue).text)

    assert length(10) == length(100) < 10_000


@pytest.mark.parametrize(("node", "schema"), SCHEMAS.items())
def test_each_prompt_explains_its_schema_and_its_examples_fit_it(node, schema):
    text = (SHIPPED / f"{node}.md").read_text()
    assert len([schema.model_validate_json(line) for line in text.splitlines() if line.startswith('{"')]) > 2
    (entry,) = schema.model_json_schema()["$defs"].values()
    names = [*entry["properties"], *entry["properties"]["type"]["enum"]]
    assert [name for name in names if f"`{name}`" not in text] == []


def test_an_edit_shows_on_the_next_turn(server, new_router, read, tmp_path):
    router = new_router(prompts_dir=tmp_path)
    before = read(router, "a hat")
    (tmp_path / "extract_slots.md").write_text("Be brief.\nMessage: {{ message }}")
    after = read(router, "a hat")

    assert server.requests[-1].prompt == 'Be brief.\nMessage: "a hat"'
    assert [call.cached for call in after.calls] == [True, False]
    assert after.calls[1].prompt_digest != before.calls[1].prompt_digest


def test_a_broken_prompt_is_reported_once_and_can_be_mended_while_running(new_router, read, tmp_path, caplog):
    router, path = new_router(prompts_dir=tmp_path), tmp_path / "classify_intent.md"
    path.write_text("{{ message }} {{ listings }}")
    assert {read(router, message).router for message in ("a hat", "a bag")} == {"regex"}
    (warning,) = caplog.messages
    assert f"{path} uses the unknown variable 'listings'" in warning

    path.unlink()
    assert read(router, "a hat").router == "gemini"
