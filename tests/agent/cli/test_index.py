import json

from tests.agent.cli.running import assert_refused, mug_shop, row, run


def test_the_report_gives_shares_and_each_skipped_row(tmp_path):
    lines = run("index", mug_shop(tmp_path, "{broken", row("M3", "Plain Mug"), "[1")).stdout.splitlines()
    facts = [" ".join(line.split()) for line in lines]
    assert {"Products 3", "With a price 66% (2)", "With an image 0% (0)", "Skipped rows 2"} <= set(facts)
    assert [line.split(":")[0] for line in lines if "line" in line] == ["Skipped line 3", "Skipped line 5"]


def test_json_is_the_same_from_the_cached_index(tmp_path):
    catalog = mug_shop(tmp_path, "{broken")
    first, again = (json.loads(run("index", catalog, "--json").stdout) for _ in range(2))
    assert first == again
    assert (first["products"], first["warnings"], first["vectors"]) == (2, [], False)
    assert [skipped["line"] for skipped in first["skipped"]] == [3]


def test_without_the_model_it_still_indexes_and_says_why(tmp_path):
    no_model = {"AGENT_USE_VECTORS": "1", "AGENT_EMBEDDING_MODEL": str(tmp_path)}
    result = run("index", mug_shop(tmp_path), "--json", **no_model)
    assert (result.exit_code, json.loads(result.stdout)["vectors"]) == (0, False)
    assert "words alone" in result.stderr
    assert run("index", mug_shop(tmp_path), "--no-vectors", **no_model).stderr == ""


def test_an_empty_file_is_one_line(tmp_path):
    (tmp_path / "empty.csv").touch()
    assert_refused(run("index", tmp_path / "empty.csv", "--json"), "empty.csv")
