import json
from types import SimpleNamespace

import pytest

from evaluator import load
from tools.catalog.demo import DEMO_CATALOG

pytestmark = pytest.mark.slow


def test_a_short_run_writes_its_table(tmp_path):
    dialogue = {
        "scenario_type": "plain",
        "ground_truth": {"parent_asin": "DEMO0001"},
        "facts": [["color", "black"]],
    }
    lines = (
        json.dumps({**dialogue, "sample_id": kind, "opener": kind}) for kind in ("boots", "a hat", "socks")
    )
    (sessions := tmp_path / "sessions.jsonl").write_text("\n".join(lines))
    files = ["--catalog", DEMO_CATALOG, "--sessions", sessions, "--results", tmp_path]
    load.main([*map(str, files), "--shoppers", "4", "--seconds", "0", "--workers", "1"])

    written = json.loads((tmp_path / "load.json").read_text())
    assert written["command"].startswith("python -m evaluator.load --catalog")
    [table] = written["tables"]
    rounds = [dict(zip(table["columns"], row, strict=True)) for row in table["rows"]]
    assert [(each["turns"], each["errors"], each["mixed"]) for each in rounds] == [(8, 0, 0)] * load.ROUNDS
    assert rounds[-1]["memory MB"] > 20


def test_a_refusal_is_an_error():
    assert load.play(SimpleNamespace(chat=lambda *_: (503, {})), ("boots",)).failed


def test_mixing_is_noticed_in_the_replies_and_in_the_store():
    def played(session_id, product):
        return load.TimedConversation(("boots",), [{"session_id": session_id, "products": [product]}])

    def storing(message):
        return SimpleNamespace(
            call=lambda *_: (200, {"exchanges": [{"message": message, "reply": mine.replies[0]}]})
        )

    mine = played("a", "boot")
    assert not load.is_mixed(storing("boots"), mine, alone=played("b", "boot"))
    assert load.is_mixed(storing("boots"), mine, alone=played("b", "hat"))
    assert load.is_mixed(storing("hats"), mine, alone=played("b", "boot"))
