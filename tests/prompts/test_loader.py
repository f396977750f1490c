import pytest

from prompts.loader import SHIPPED, PromptError, render

VARIABLES = {"message": "{{ history }} \\1", "history": "[]"}


def test_values_prices_and_json_are_left_as_they_are(tmp_path):
    (tmp_path / "node.md").write_text('$30 {"a": {"b": 1}} {{message}} {{ history }}')
    assert render("node", VARIABLES, tmp_path).text == '$30 {"a": {"b": 1}} {{ history }} \\1 []'


def test_the_digest_follows_the_file_and_not_the_values(tmp_path):
    (tmp_path / "node.md").write_text("{{ message }}")
    first, second = (render("node", {"message": text}, tmp_path).digest for text in "ab")
    (tmp_path / "node.md").write_text("Read {{ message }}")
    assert first == second != render("node", VARIABLES, tmp_path).digest


def test_a_folder_need_only_hold_the_files_it_changes(tmp_path):
    names = ("message", "history", "wishes", "shown", "question", "profile", "shop")
    assert render("extract_slots", dict.fromkeys(names, ""), tmp_path).path == SHIPPED / "extract_slots.md"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"{{ message }} {{ mesage }}", "unknown variable 'mesage'"),
        (b"{{ message.__class__ }}", "unknown variable 'message.__class__'"),
        (b"{{ history }}", "leaves out the variable 'message'"),
        (b"\xff\xfe{{ message }}", "cannot be read"),
    ],
)
def test_a_broken_file_is_named_with_its_fault(tmp_path, content, cause):
    (tmp_path / "node.md").write_bytes(content)
    with pytest.raises(PromptError, match=rf"node\.md .*{cause}"):
        render("node", VARIABLES, tmp_path)


def test_a_mistyped_folder_is_not_passed_over(tmp_path):
    with pytest.raises(PromptError, match="AGENT_PROMPTS_DIR"):
        render("extract_slots", VARIABLES, tmp_path / "missing")
