import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph.dialogue import Dialogue, Exchange
from graph.reading.gemini.prompting import SCHEMAS, prompt_for
from graph.reading.gemini.schema import json_schema_of
from prompts.loader import SHIPPED
from tests.gemini_server import want

FRESH = Dialogue(session_id="s")


@given(st.lists(st.sampled_from(["\n", "\r", "\u2028", "\x85", '"', "\\", "## x", "{{ profile }}", "é"])))
def test_a_shoppers_text_stays_on_its_own_line_of_data(catalog, pieces):
    message = "".join(pieces)
    dialogue = Dialogue(session_id="s", profile=(message,), exchanges=(Exchange(message=message),))
    lines = prompt_for("extract_slots", message, dialogue, catalog).text.splitlines()
    assert len(lines) == len(prompt_for("extract_slots", "", FRESH, catalog).text.splitlines())
    assert json.loads(lines[-1].removeprefix("Message: ")) == message


def test_text_that_is_not_unicode_is_still_read(server, new_router, read):
    assert read(new_router(), "a hat \ud83d").router == "gemini"
    assert server.requests[0].message == "a hat ?"


def test_a_long_conversation_does_not_grow_the_prompt(catalog):
    def length(turns):
        dialogue = Dialogue(session_id="s", exchanges=(Exchange(message="hat " * 500),) * turns)
        return len(prompt_for("classify_intent", "more", dialogue, catalog).text)

    assert length(10) == length(100) < 10_000


@pytest.mark.parametrize(("node", "schema"), SCHEMAS.items())
def test_each_prompt_explains_its_schema_and_its_examples_fit_it(node, schema):
    text = (SHIPPED / f"{node}.md").read_text()
    examples = [schema.model_validate_json(line) for line in text.splitlines() if line.startswith('{"')]
    assert examples or node == "read_listings"
    entries = [entry["properties"] for entry in json_schema_of(schema)["$defs"].values()]
    names = {name for entry in entries for name in (*entry, *entry.get("type", {}).get("enum", ()))}
    assert [name for name in names if f"`{name}`" not in text] == []


def test_an_edit_shows_on_the_next_turn(server, new_router, read, tmp_path):
    router = new_router(prompts_dir=tmp_path)
    before = read(router, "a hat")
    (tmp_path / "extract_slots.md").write_text("Be brief.\nMessage: {{ message }}")
    after = read(router, "a hat")

    assert server.asked("extract_slots")[-1].prompt == 'Be brief.\nMessage: "a hat"'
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


def test_an_ordinary_search_stays_within_its_token_budget_and_is_told_of_the_shop(server, new_agent):
    agent = new_agent()
    agent.chat("under 80", agent.chat("a jacket for men")["session_id"])
    sent = [request.prompt + json.dumps(request.body["generationConfig"]) for request in server.requests[-2:]]
    assert len("".join(sent)) / 4 < 2500
    shop = server.asked("extract_slots")[0].variable("Shop")
    assert ("jackets" in shop["sells"], "size (" in shop["attributes"]) == (True, True)


def test_a_prompt_with_only_the_first_releases_variables_still_works(server, new_router, read, tmp_path):
    variables = "{{ profile }} {{ history }} {{ wishes }} {{ shown }} {{ question }}\nMessage: {{ message }}"
    for node in ("classify_intent", "extract_slots"):
        (tmp_path / f"{node}.md").write_text(f"{node} {variables}")
    server.understands("my hands go numb", "browsing", want("category", "gloves", "go numb", firm=False))
    reading = read(new_router(prompts_dir=tmp_path), "my hands go numb")
    assert (reading.router, reading.commands[-1].value) == ("gemini", "gloves")


def test_a_file_that_matches_no_prompt_is_reported(new_router, tmp_path, caplog):
    (tmp_path / "extract-slots.md").write_text("{{ message }}")
    new_router(prompts_dir=tmp_path)
    (warning,) = caplog.messages
    assert "extract-slots.md is not used" in warning
