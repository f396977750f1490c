import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date

import pytest

from agent.llm import DAILY_TOKENS_FILE
from graph.reading.gemini.caps import DailyTokens

pytestmark = pytest.mark.slow


def test_the_run_cap_sends_the_rest_to_the_regex_parser(server, new_router, read, caplog):
    read(new_router(), "a hat")
    router = new_router(llm_run_token_cap=server.prompt_tokens + server.completion_tokens)
    assert [read(router, message).router for message in ("a hat", "a bag", "a tie")] == [
        "gemini",
        "regex",
        "regex",
    ]
    assert len(server.requests) == 4
    assert router.disclosure()["fallbacks"] == {"run_cap": 2}
    assert router.status()["state"] == "capped"
    assert ["AGENT_LLM_RUN_TOKEN_CAP" in message for message in caplog.messages] == [True]


def test_the_daily_cap_survives_a_restart(server, new_router, read, tmp_path):
    read(new_router(home=tmp_path, llm_daily_token_cap=10**6), "a hat")
    spent = server.prompt_tokens + server.completion_tokens
    assert DailyTokens(tmp_path / DAILY_TOKENS_FILE).spent() == spent
    assert "DAILY_TOKEN_CAP" in read(new_router(home=tmp_path, llm_daily_token_cap=spent), "a bag").reason
    assert len(server.requests) == 2


def test_each_day_starts_from_nothing(tmp_path):
    DailyTokens(tmp_path / "count", lambda: date(2026, 3, 1)).add(70)
    assert [DailyTokens(tmp_path / "count", lambda n=n: date(2026, 3, n)).spent() for n in (1, 2)] == [70, 0]


def test_processes_share_the_days_count(tmp_path):
    script = (
        "import datetime, pathlib, sys; from graph.reading.gemini import caps; caps.LOCK_WAIT_SECONDS = 30\n"
        "days = caps.DailyTokens(pathlib.Path(sys.argv[1]), lambda: datetime.date(2026, 3, 1))\n"
        "for _ in range(100): days.add(3)"
    )
    workers = [subprocess.Popen([sys.executable, "-c", script, tmp_path / "count"]) for _ in range(2)]
    assert [worker.wait() for worker in workers] == [0, 0]
    assert DailyTokens(tmp_path / "count", lambda: date(2026, 3, 1)).spent() == 600


def damage(path):
    path.write_text("not a database, and long enough to be told from an empty one" * 10)


def write_newer(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize("spoil", [damage, write_newer])
def test_a_count_that_cannot_be_read_spends_nothing_and_is_left_alone(
    server, new_router, read, tmp_path, spoil
):
    path = tmp_path / DAILY_TOKENS_FILE
    spoil(path)
    before = path.read_bytes()
    assert str(path) in read(new_router(home=tmp_path, llm_daily_token_cap=10**6), "a hat").reason
    assert (server.requests, path.read_bytes()) == ([], before)
