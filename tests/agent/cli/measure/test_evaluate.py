import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from agent.cli.main import app
from tests.evaluator.doubles import ROWS, session, write_lines

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(flags, exit_code=0):
    result = CliRunner().invoke(app, ["eval", *flags.split()], catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result


def read(name):
    return json.loads(Path(name).read_text())


def test_it_scores_agents_side_by_side_on_the_demo_and_compares_their_files():
    result = run("--sessions 20 --agent shopclerk --agent starter --output r.json")
    ours, theirs = (read(name)["recommended_technical_score"] for name in ("r.json", "r-starter.json"))
    assert ours > 0.9 > theirs
    assert "invented" in result.stderr
    titles = [f"Score of shopclerk: {ours:.4f}", "intent_override", "First hit", "Side by side", "Disclosure"]
    assert re.search(".*".join(titles), result.stdout, re.DOTALL)
    assert read("r.manifest.json")["sessions"] == {"seed": 0, "targets": "popular"}
    assert f"{ours - theirs:+.4f} [+" in run("--compare r-starter.json r.json").stdout


def test_seed_uniform_and_starve_each_change_the_run():
    outcomes = []
    for flags in ("", "--seed 1", "--uniform", "--starve"):
        run(f"--agent replay --sessions 60 --output r.json {flags}")
        outcomes.append(str([outcome["first_hit_turn"] for outcome in read("r.json")["sessions"]]))
    assert len(set(outcomes)) == 4


def test_it_draws_sessions_from_an_unrated_export_that_needs_a_shop_file():
    Path("stock.csv").write_text("ref,wares,cost\nK1,Steel Kettle,20\nM1,Clay Mug,5\n")
    Path("columns.toml").write_text('version = 1\n[columns]\nid = "ref"\ntitle = "wares"\nprice = "cost"\n')
    run("--catalog stock.csv --shop columns.toml --agent shopclerk --agent replay --output r.json")
    for name in ("r.json", "r-replay.json"):
        assert (read(name)["sample_count"], read(name)["hit_rate_at_10"]) == (2, 1.0)


def test_a_miss_is_listed_with_its_cause_and_no_vectors_is_recorded(monkeypatch):
    monkeypatch.setenv("AGENT_USE_VECTORS", "1")
    fillers = [{**ROWS[2], "parent_asin": f"SOCK{number}"} for number in range(150)]
    write_lines(Path("c.jsonl"), [*ROWS, *fillers])
    write_lines(Path("s.jsonl"), [session("plain", "PARKA", "[b]odd", opener="plain socks").model_dump()])
    result = run("--catalog c.jsonl --dataset s.jsonl --no-vectors --output r.json")
    manifest = read("r.manifest.json")
    assert re.search(rf"\[b\]odd +plain +PARKA +{manifest['miss_causes']['[b]odd']}", result.stdout)
    assert (manifest["vectors"], manifest["settings"]["use_vectors"]) == ("off: switched off", False)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--agent nobody", "Cannot load the agent"),
        ("--dataset absent.jsonl", "Cannot read the sessions"),
        ("--dataset s.jsonl --uniform", "are for drawn sessions"),
        ("--output absent/r.json", "Cannot write"),
        ("--dataset s.jsonl --output s.jsonl", "the run reads that file"),
        ("--catalog absent.csv", "absent.csv"),
    ],
)
def test_a_bad_flag_gives_one_line(flags, cause):
    (line,) = run(flags, exit_code=1).stderr.splitlines()
    assert cause in line
