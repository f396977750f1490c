"""Real server processes: killed, doubled, cut off from their database and kept waiting by Gemini."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

import pytest
from typer.testing import CliRunner

from agent.cli.main import app
from tests.agent.web.calls import wait_until
from tests.databases import PASSWORD
from tests.gemini_server import GeminiServer

pytestmark = pytest.mark.slow

WORDS = ("boots", "in black", "under $120", "show me more")


def call(server, method, path):
    with server.connect() as client:
        return client.call(method, path)


def say(server, message, session_id=None):
    with server.connect() as client:
        return client.chat(message, session_id)


def stored_replies(server, session_id):
    _, conversation = call(server, "GET", f"/api/conversations/{session_id}")
    return [exchange["reply"] for exchange in conversation["exchanges"]]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_killed_under_load_it_has_lost_no_answered_turn(serve, database):
    environment = {"AGENT_DATABASE_URL": database, "AGENT_MAX_TURNS": "1000"}
    server = serve(**environment)
    shoppers = [[say(server, "a gift")[1]] for _ in range(8)]

    def keep_talking(replies):
        with suppress(OSError, HTTPException):
            while True:
                replies.append(say(server, WORDS[len(replies) % len(WORDS)], replies[0]["session_id"])[1])

    with ThreadPoolExecutor(len(shoppers)) as pool:
        talking = pool.map(keep_talking, shoppers)
        try:
            wait_until(lambda: min(map(len, shoppers)) >= 4)
        finally:
            server.process.kill()
        list(talking)

    server = serve(port=server.port, **environment)
    for replies in shoppers:
        stored = stored_replies(server, replies[0]["session_id"])
        assert stored[: len(replies)] == replies
        assert say(server, "hats", replies[0]["session_id"])[1]["turn"] == len(stored) + 1


def test_workers_share_conversations_and_end_with_a_killed_supervisor(serve):
    server = serve("--workers", "2")
    session_id = say(server, "boots")[1]["session_id"]
    with ThreadPoolExecutor(12) as pool:
        replies = [reply for _, reply in pool.map(lambda words: say(server, words, session_id), WORDS * 3)]
    assert sorted(replies, key=lambda reply: reply["turn"]) == stored_replies(server, session_id)[1:]
    server.process.kill()
    wait_until(lambda: not is_listening(server.port))


def test_two_servers_on_one_postgresql_take_turns(serve, postgres, tmp_path):
    url = postgres.new_database()
    servers = [serve(AGENT_DATABASE_URL=url), serve(AGENT_DATABASE_URL=url, AGENT_HOME=str(tmp_path))]
    session_id = say(servers[0], "boots")[1]["session_id"]
    say(servers[1], "in black", session_id)
    _, reply = say(servers[0], "under $120", session_id)
    assert {wish["slot"] for wish in reply["understood"]} >= {"category", "color", "budget"}
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda server: say(server, "show me more", session_id), servers * 4)
        assert sorted(reply["turn"] for _, reply in answers) == list(range(4, 12))


def test_503_while_the_database_is_down_at_start_or_later(serve, postgres):
    def assert_unavailable():
        for status, body in (say(server, "boots"), call(server, "GET", "/healthz")):
            assert (status, body["error"]["code"]) == (503, "database_down")
            assert PASSWORD not in str(body)

    url = postgres.new_database()
    with postgres.stopped():
        server = serve(AGENT_DATABASE_URL=url)
        assert_unavailable()
    session_id = say(server, "boots")[1]["session_id"]
    with postgres.stopped():
        assert_unavailable()
    assert say(server, "in black", session_id)[1]["turn"] == 2
    assert call(server, "GET", "/healthz")[0] == 200
    assert "database cannot be used" in server.output()
    assert PASSWORD not in server.output()
    assert "Traceback" not in server.output()


def test_a_hanging_gemini_holds_up_only_the_conversations_that_wait_for_it(serve):
    # More than the 40 threads that the web framework has by default.
    waiting = 50
    with ThreadPoolExecutor(waiting + 1) as pool, GeminiServer() as gemini:
        gemini.fail("hang", when=lambda request: request.message == "slow boots")
        server = serve(**gemini.environment, AGENT_LLM_DEADLINE_SECONDS="50")
        session_id = say(server, "boots")[1]["session_id"]
        slow = [
            pool.submit(say, server, "slow boots", each) for each in [session_id, *[None] * (waiting - 1)]
        ]
        wait_until(lambda: gemini.stalled == 2 * waiting)
        behind = pool.submit(say, server, "in black", session_id)

        status, reply = say(server, "a hat")
        assert (status, reply["turn"]) == (200, 1)
        assert call(server, "GET", "/healthz")[1]["tokens"]["prompt_tokens"] == gemini.prompt_tokens > 0
        assert not any(turn.done() for turn in [*slow, behind])
        gemini.fail("400")

    assert {turn.result()[1]["router"] for turn in slow} == {"regex"}
    assert (slow[0].result()[1]["turn"], behind.result()[1]["turn"]) == (2, 3)
    assert sum(call(server, "GET", "/healthz")[1]["fallbacks"].values()) >= waiting


@pytest.mark.parametrize(
    ("options", "cause"), [([], "Cannot listen on 127.0.0.1"), (["--debug", "--workers", "2"], "--workers 1")]
)
def test_what_cannot_be_served_is_one_line(demo_server, options, cause):
    result = CliRunner().invoke(app, ["serve", "--port", str(demo_server.port), *options])
    assert result.exit_code == 1
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) == 1
