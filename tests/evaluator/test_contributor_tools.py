import json
from xml.etree import ElementTree

import pytest

from evaluator import ablate, report, scores
from evaluator.benchmarks import benchmarks_matching
from tools.errors import UserError

pytestmark = pytest.mark.slow


def tables_in(path):
    return json.loads(path.read_text())["tables"]


def test_an_ablation_shows_what_a_part_adds_under_the_ceiling(small_bench_data, tmp_path):
    sets = ["--sets", "scripted-standin-head", "reframed-*"]
    ablate.main([*sets, "--parts", "short_lists", "meaning", "--results", str(tmp_path / "results")])
    changes, ceiling = tables_in(tmp_path / "results/ablation.json")
    scripted = {row[0]: row[1] for row in changes["rows"]}
    assert scripted["short_lists"].startswith("-0.")
    assert scripted["meaning"] == "+0.0000 [+0.0000, +0.0000]"
    ours, oracle, bound = map(float, ceiling["rows"][0][2:])
    assert ours <= oracle <= bound < 1
    assert "short_lists" in ElementTree.parse(tmp_path / "results/ablation.svg").getroot().itertext()


def test_scores_reach_the_page_with_their_command_and_hardware(small_bench_data, tmp_path):
    folder = ["--results", str(tmp_path / "results")]
    scores.main(["--sets", "scripted-standin-head", *folder])
    (table,) = tables_in(tmp_path / "results/scores.json")
    row = dict(zip(table["columns"], table["rows"][0], strict=True))
    assert float(row["Shopclerk"]) > float(row["Shopclerk, full pages"]) > float(row["starter"])

    report.main(folder)
    page = (tmp_path / "results.md").read_text()
    assert f"| scripted-standin-head | 12 | {row['Shopclerk']} |" in page
    assert "From `python -m evaluator.scores --sets scripted-standin-head" in page
    assert " cores of " in page


def test_the_page_takes_any_file_of_tables_and_refuses_other_json(tmp_path):
    table = {"title": "Load", "note": "Quiet machine.", "columns": ["route", "rate"], "rows": [["a|b", 1200]]}
    (tmp_path / "web-load.json").write_text(json.dumps({"command": "make load", "tables": [table]}))
    assert report.render(tmp_path).endswith(
        "## Web load\n\nFrom `make load`.\n\n### Load\n\nQuiet machine.\n\n"
        "| route | rate |\n|---|---|\n| a\\|b | 1,200 |\n"
    )
    (tmp_path / "stray.json").write_text("{}")
    with pytest.raises(UserError, match=r"stray\.json is not a file of figures"):
        report.render(tmp_path)


def test_sets_need_their_folder_and_a_known_name(small_bench_data, monkeypatch):
    assert {benchmark.held_out for benchmark in benchmarks_matching(["heldout-*"])} == {True}
    with pytest.raises(UserError, match="No set is named free-lunch"):
        benchmarks_matching(["free-lunch"])
    monkeypatch.delenv("AGENT_BENCH_DATA")
    with pytest.raises(UserError, match="AGENT_BENCH_DATA"):
        benchmarks_matching(["*"])
