import json
import logging
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from agent.llm import replaying_router
from agent.settings import Settings
from graph.dialogue import Dialogue
from graph.reading.gemini.client import ReplayClient
from graph.reading.gemini.failures import EMPTY
from graph.reading.parser import parse
from graph.usage import ModelCall, total_usage
from tests.gemini_server import FAULTS, KEY, STALLS, item, want
from tests.graph.reading.gemini.deadlines import giving_up_on

pytestmark = pytest.mark.slow

MESSAGE = "a red dress under 30"


def is_for_slots(request):
    return request.node == "extract_slots"


def until(condition):
    for _ in range(2000):
        if condition():
            return True
        threading.Event().wait(0.01)
    return False


def test_the_request_asks_for_our_schema_with_our_key(server, new_router, read, monkeypatch):
    monkeypatch.setenv("GOOGLE_API_KEY", "somebody-else's")
    monkeypatch.setenv("GOOGLE_GENAI_USE_VERTEXAI", "1")
    read(new_router(llm_model="some-model", llm_thinking_level="low"), MESSAGE)

    assert sorted(request.node for request in server.requests) == ["classify_intent", "extract_slots"]
    for request in server.requests:
        config = request.body["generationConfig"]
        assert (request.path, request.key) == ("/v1beta/models/some-model:generateContent", KEY)
        assert config["responseMimeType"] == "application/json"
        assert list(config["thinkingConfig"].values()) == ["LOW"]


def test_small_talk_is_read_and_no_words_take_no_call(server, new_router, read):
    server.understands("cheers", "chat", item("small_talk", "cheers", kind="thanks"))
    router = new_router()
    reading = read(router, "cheers")
    assert (reading.router, reading.intent, reading.commands[0].topic) == ("gemini", "chat", "thanks")
    assert read(router, "  ").router == "regex"
    assert len(server.requests) == 2
    assert router.disclosure()["fallbacks"] == {}


def test_tokens_equal_the_servers_count_with_thoughts_and_answers_thrown_away(server, new_router, read):
    router = new_router(llm_input_price=1, llm_output_price=10)
    readings = [read(router, MESSAGE)]
    for fault in ("cut", "wrong_schema", "blocked"):
        server.fail(fault, when=is_for_slots)
        readings.append(read(router, f"a hat, {fault}"))

    usage = total_usage([call for reading in readings for call in reading.calls])
    told = json.loads(json.dumps(router.disclosure()))
    billed = (server.prompt_tokens, server.completion_tokens)
    assert (usage.prompt_tokens, usage.completion_tokens) == billed
    assert (told["prompt_tokens"], told["completion_tokens"]) == billed
    assert sum(node["completion_tokens"] for node in told["by_node"].values()) == billed[1]
    assert told["calls"] == len(server.requests) == 8
    assert told["estimated_cost_usd"] == pytest.approx((billed[0] + 10 * billed[1]) / 1e6)
    assert told["fallbacks"] == {"cut": 1, "invalid": 1, "blocked": 1}
    assert told["prompt_digests"] == {call.node: call.prompt_digest for call in readings[0].calls}
    assert 0 < told["latency_ms"]["median"] <= told["latency_ms"]["p95"]


def test_the_same_request_is_answered_from_the_cache_for_nothing(server, new_router, read):
    server.understands(MESSAGE, "buying", want("color", "red"))
    router = new_router()
    first, second = read(router, MESSAGE), read(router, MESSAGE)
    assert second.commands == first.commands
    assert [(call.cached, call.prompt_tokens) for call in second.calls] == [(True, 0), (True, 0)]
    assert {call.prompt for call in second.calls} == {request.prompt for request in server.requests}


def test_both_prompts_are_in_flight_at_once(server, new_router, read):
    both_here = threading.Barrier(2, timeout=20)
    server.read = lambda message: (both_here.wait(), ("buying", ()))[1]
    assert [call.failure for call in read(new_router(), MESSAGE).calls] == [None, None]


def test_recorded_answers_replay_with_no_key_and_no_request(server, new_router, read, caplog):
    server.understands(MESSAGE, "buying", want("color", "red"))
    recorded = read(new_router(), MESSAGE)
    saved = (ModelCall.model_validate_json(call.model_dump_json()) for call in recorded.calls)
    replaying = replaying_router(Settings(gemini_api_key=""), ReplayClient(saved, missing=EMPTY))
    replayed = read(replaying, MESSAGE)
    assert (replayed.router, replayed.commands) == ("gemini", recorded.commands)
    assert (len(server.requests), caplog.messages) == (2, [])


@pytest.mark.parametrize(("key", "reason"), [("", "no_key"), ("two\nlines", "bad_key"), ("clé", "bad_key")])
def test_without_a_usable_key_it_says_so_once_and_carries_on(server, new_router, read, caplog, key, reason):
    router = new_router(gemini_api_key=key)
    assert {read(router, message).router for message in ("a hat", "a scarf")} == {"regex"}
    assert ["GEMINI_API_KEY" in message for message in caplog.messages] == [True]
    assert (router.status()["reason"], server.requests) == (reason, [])


@pytest.mark.parametrize("fault", FAULTS)
def test_one_failed_call_voids_the_other_and_leaks_no_key(server, new_router, read, catalog, caplog, fault):
    caplog.set_level(logging.DEBUG)
    server.understands(MESSAGE, "buying", item("sort", "under", order="rating"))
    server.fail(fault, when=is_for_slots)
    router = new_router()
    with giving_up_on(fault, router):
        reading = read(router, MESSAGE)

    assert reading.router == "regex"
    assert list(reading.commands) == parse(MESSAGE, Dialogue(session_id="s"), catalog)
    assert reading.calls[-1].failure in router.disclosure()["fallbacks"]
    shown = f"{reading!r} {router.status()} {router.disclosure()} {router.caller!r} {caplog.text}"
    assert KEY not in shown
    assert "\x1b" not in reading.reason


@pytest.mark.parametrize(
    ("fault", "setting"),
    [
        ("bad_key", "GEMINI_API_KEY"),
        ("401", "GEMINI_API_KEY"),
        ("403", "GEMINI_API_KEY"),
        ("404", "LLM_MODEL"),
        ("old_version", "AGENT_LLM_API_VERSION"),
    ],
)
def test_a_wrong_setting_stops_all_calls_with_one_message(
    server, new_router, read, clock, caplog, fault, setting
):
    router = new_router()
    server.fail(fault, times=1, when=is_for_slots)
    for message in ("a hat", "a scarf", "a belt"):
        assert read(router, message).router == "regex"
        clock.now += 10**6
    assert len(server.requests) == 2
    assert [setting in message for message in caplog.messages] == [True]


@pytest.mark.parametrize(
    ("fault", "requests", "seconds"),
    [
        ("500", 3, 5),
        ("html_502", 3, 5),
        ("dropped", 3, 5),
        ("429_minute", 1, 34),
        ("hang", 1, 5),
        ("402", 1, 300),
        ("no_credit", 1, 300),
    ],
)
def test_an_outage_is_waited_out_and_then_probed(server, new_router, read, clock, fault, requests, seconds):
    router = new_router()
    server.fail(fault)
    with giving_up_on(fault, router):
        read(router, "a hat")
    clock.now += seconds - 1
    assert "the breaker is open" in read(router, "a scarf").reason
    assert len(server.asked("extract_slots")) == requests

    clock.now += 1
    server.fail("503")
    assert len(read(router, "a belt").calls) == 2
    clock.now += 10
    server.fail(None)
    assert read(router, "a bag").router == "gemini"
    assert router.status()["state"] == "closed"


def test_a_daily_quota_outweighs_the_short_delay_sent_with_it(server, new_router, read, monkeypatch):
    monkeypatch.setattr("graph.reading.gemini.failures.seconds_to_quota_reset", lambda now: 7200)
    router = new_router()
    server.fail("429_day")
    read(router, "a hat")
    assert (router.status()["retry_in_seconds"], len(server.requests)) == (7200, 2)


@pytest.mark.parametrize("fault", ["503", "dropped", "429_brief"])
def test_a_passing_fault_is_retried_within_the_turn(server, new_router, read, fault):
    server.fail(fault, times=2, when=is_for_slots)
    reading = read(new_router(), MESSAGE)
    assert reading.router == "gemini"
    assert [bool(call.failure) for call in reading.calls] == [False, True, True, False]


@pytest.mark.parametrize(
    "fault", ["blocked", "unsafe", "empty", "cut", "invalid_json", "wrong_schema", "400"]
)
def test_a_bad_answer_costs_one_turn_and_is_neither_retried_nor_cached(server, new_router, read, fault):
    router = new_router()
    server.fail(fault, times=1, when=is_for_slots)
    assert [read(router, MESSAGE).router for _ in range(2)] == ["regex", "gemini"]
    assert len(server.requests) == 3


@pytest.mark.parametrize("fault", ["402", "no_credit"])
def test_used_up_credit_is_reported_as_such(server, new_router, read, fault):
    router = new_router()
    server.fail(fault)
    assert "credit is used up" in read(router, MESSAGE).reason
    assert router.status()["reason"] == "no_credit"


@pytest.mark.parametrize("fault", STALLS)
def test_calls_given_up_on_leave_no_connection_or_thread(server, new_router, read, fault):
    router = new_router(llm_deadline_seconds=1)
    server.fail(fault)
    with ThreadPoolExecutor(12) as pool:
        assert {each.router for each in pool.map(lambda n: read(router, f"hat {n}"), range(12))} == {"regex"}
    assert until(lambda: server.stalled == 0)
    assert sum(thread.name == "gemini" for thread in threading.enumerate()) == 1


def test_a_hanging_call_holds_up_no_other_shopper(server, new_router, read):
    router = new_router()
    server.fail("hang", times=1, when=is_for_slots)
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(read, router, "a hat")
        assert until(lambda: server.stalled == 1)
        assert read(router, "a scarf").router == "gemini"
        assert not waiting.done()
        server.closing.set()
