"""One agent in a new process: reads a task from standard input and prints what it measured.

Only the standard library is imported before the agent's first answer, so the start-up time is its own.
"""

import json
import pkgutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any


def measure(task: dict[str, Any]) -> dict[str, Any]:
    agent_class = pkgutil.resolve_name(task["agent"])
    started = time.perf_counter()
    agent = agent_class(task["catalog"])
    figures: dict[str, Any] = {"load_seconds": time.perf_counter() - started}
    if task.get("build_vectors"):
        figures |= _build_vectors(agent.clerk)
    if queries := task.get("queries"):
        _ask(agent, "a present")  # Not timed: it loads the model.
        figures["turn_seconds"] = [_ask(agent, query) for query in queries]
    if messages := task.get("long_messages"):
        figures["slowest_cpu_seconds"] = max(_ask(agent, message, time.process_time) for message in messages)
    if task.get("sessions"):
        agent.reset("first", {})
        agent.respond("first", task["first_message"], 1, 10)
        figures["start_seconds"] = time.time() - task["spawned_at"]
        figures["turn_seconds"] = _play_for(task["seconds"], agent, task["sessions"])
    # A turn that fails is quick, and would flatter the figures.
    if hasattr(agent, "clerk") and agent.clerk.failures:
        sys.exit(f"Turns failed: {dict(agent.clerk.failures)}")
    figures["peak_mb"] = _peak_mb()
    if task.get("empty_graph"):
        from evaluator.bench.empty_graph import time_empty_twin

        figures["empty_graph"] = time_empty_twin(agent, task["first_message"])
    return figures


def _build_vectors(clerk: Any) -> dict[str, float]:
    usable_at: list[float] = []

    def look(*_: int) -> None:
        if clerk.status()["vectors"]["state"] in ("partial", "ready"):
            usable_at.append(time.perf_counter())

    started = time.perf_counter()
    _ = clerk.catalog.attributes  # As `shopclerk index` does. A large catalog's would wait for a turn.
    if not clerk.build_vectors(look):
        sys.exit("The vectors could not be built.")
    look()
    return {"first_vectors_seconds": usable_at[0] - started, "vector_seconds": usable_at[-1] - started}


def _ask(agent: Any, message: str, clock: Callable[[], float] = time.perf_counter) -> float:
    """The seconds to a full page, in a new conversation."""
    started = clock()
    if hasattr(agent, "chat"):
        agent.chat(message)
    else:
        agent.reset("", {})
        agent.respond("", message, 10, 10)  # A baseline shows a full page on the last turn.
    return clock() - started


def _play_for(seconds: float, agent: Any, sessions: list[dict[str, Any]]) -> list[float]:
    times: list[float] = []
    for entry in sessions:
        times += _turn_times(agent, entry)
        if sum(times) > seconds:
            break
    return times


def _turn_times(agent: Any, entry: dict[str, Any]) -> Iterator[float]:
    from evaluator.catalog import Facts
    from evaluator.runner import run_session
    from evaluator.sessions import Session
    from tools.catalog.card import Card

    session = Session.model_validate(entry["session"])
    if session.scripted:
        for turn in run_session(agent, session, {session.target: Facts(Card(*entry["card"]), 0)}).turns:
            if turn.error:
                sys.exit(f"A turn failed: {turn.error}")
            yield turn.seconds
        return
    # Every fact, whatever is asked: each agent then reads the same words, and on any catalog.
    messages = filter(None, [session.opener, session.twist, *(message for _, message in session.facts)])
    agent.reset(session_id := f"session-{time.perf_counter_ns()}", session.user_profile)
    for number, message in enumerate(messages, start=1):
        started = time.perf_counter()
        agent.respond(session_id, message, number, 10)
        yield time.perf_counter() - started


def _peak_mb() -> float | None:
    # Not getrusage, whose peak a process inherits from its parent.
    status = Path("/proc/self/status")
    return int(status.read_text().split("VmHWM:")[1].split()[0]) / 1024 if status.exists() else None


if __name__ == "__main__":
    asked = json.load(sys.stdin)
    with ExitStack() as patches:
        if asked.get("quick_vectors"):
            from evaluator.bench.quick_vectors import summing_words

            patches.enter_context(summing_words())
        print(json.dumps(measure(asked)))
