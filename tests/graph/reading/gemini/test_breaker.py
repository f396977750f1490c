from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph.reading.gemini.breaker import Breaker, Permit
from graph.reading.gemini.failures import (
    BAD_KEY,
    BLOCKED,
    GARBLED,
    TIMEOUT,
    Severity,
    http_failure,
    seconds_to_quota_reset,
)


@pytest.fixture
def breaker(clock):
    return Breaker(clock)


def admits(breaker):
    return isinstance(breaker.admit(), Permit)


def test_the_cool_down_doubles_up_to_a_limit_and_success_resets_it(breaker, clock):
    waits = []
    for _ in range(8):
        breaker.report(breaker.admit(), TIMEOUT)
        waits.append(breaker.status()["retry_in_seconds"])
        clock.now += waits[-1] - 0.5
        assert not admits(breaker)
        clock.now += 0.5
    assert waits == [5, 10, 20, 40, 80, 160, 300, 300]

    breaker.report(breaker.admit(), None)
    assert breaker.status() == {"state": "closed"}
    breaker.report(breaker.admit(), TIMEOUT)
    assert breaker.status() == {"state": "open", "reason": "timeout", "retry_in_seconds": 5}


def test_one_of_many_threads_gets_the_probe(breaker, clock):
    breaker.report(breaker.admit(), TIMEOUT)
    clock.now += 5
    with ThreadPoolExecutor(16) as pool:
        assert sum(pool.map(lambda _: admits(breaker), range(200))) == 1


def test_calls_in_flight_together_fail_as_one_and_a_straggler_does_not_close_it(breaker):
    *failing, straggler = [breaker.admit() for _ in range(10)]
    for permit in failing:
        breaker.report(permit, TIMEOUT)
    breaker.report(straggler, None)
    assert breaker.status() == {"state": "open", "reason": "timeout", "retry_in_seconds": 5}
    assert not breaker.allows_retry(straggler)


def test_a_longer_wait_told_to_a_straggler_holds(breaker):
    first, second = breaker.admit(), breaker.admit()
    breaker.report(first, TIMEOUT)
    breaker.report(second, replace(TIMEOUT, wait=600))
    assert breaker.status()["retry_in_seconds"] == 600


def test_bad_answers_never_open_it(breaker):
    for _ in range(50):
        breaker.report(breaker.admit(), BLOCKED)
    assert breaker.status() == {"state": "closed"}


def test_doubtful_failures_open_it_only_three_in_a_row(breaker):
    for failure in (GARBLED, GARBLED, None, GARBLED, GARBLED):
        breaker.report(breaker.admit(), failure)
    assert breaker.status()["state"] == "closed"
    breaker.report(breaker.admit(), GARBLED)
    assert breaker.status()["state"] == "open"


@given(st.lists(st.sampled_from([None, TIMEOUT, BLOCKED, GARBLED]), max_size=8))
def test_nothing_closes_it_after_a_bad_key(later):
    now = iter(range(0, 10**9, 10**6))
    breaker = Breaker(lambda: next(now))
    first, *others = [breaker.admit() for _ in range(len(later) + 1)]
    breaker.report(first, BAD_KEY)
    for permit, failure in zip(others, later, strict=True):
        breaker.report(permit, failure)
    assert not admits(breaker)
    assert breaker.status() == {"state": "disabled", "reason": "bad_key"}


@pytest.mark.parametrize(("hour", "hours_left"), [(7, 1), (9, 23), (23, 9)])
def test_a_daily_quota_is_waited_out_until_midnight_in_california(hour, hours_left):
    assert seconds_to_quota_reset(datetime(2026, 1, 5, hour, tzinfo=UTC)) == hours_left * 3600


@pytest.mark.parametrize(
    "body", [None, [], "busy", {"error": "busy"}, {"error": {"details": [{"retryDelay": "soon"}]}}]
)
def test_an_error_with_an_odd_body_is_still_judged_by_its_status(body):
    failure = http_failure(429, body, "model")
    assert (failure.reason, failure.severity, failure.wait) == ("rate_limit", Severity.OUTAGE, 0)
