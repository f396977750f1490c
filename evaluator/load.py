"""The load benchmark: many conversations at once against a real server."""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.client import HTTPException
from itertools import cycle
from pathlib import Path
from typing import Any

from evaluator.benchmarks import all_benchmarks
from evaluator.findings import command_line, save_findings, tool_parser
from evaluator.server_process import SHOPCLERK, ServerConnection, ServerProcess
from evaluator.sessions import load_sessions
from evaluator.tables import Cell, FigureTable
from evaluator.terminal import run_command
from tools.errors import UserError
from tools.ranking.ranker import LEARNED_WEIGHTS

Script = tuple[str, ...]

DEFAULT_SET = "free-apparel"
ROUNDS = 5
COLUMNS = ["round", "turns", "turns a second", "median ms", "p95 ms", "errors", "mixed", "memory MB"]
NOTE = (
    "{catalog}, {shoppers} shoppers who never pause, regex parser, vectors {vectors}, SQLite, no rate limit. "
    "The load generator shares the {cores} cores. A conversation is mixed if its replies differ from those "
    "that the same messages get alone, or from what the server stored."
)


@dataclass
class TimedConversation:
    script: Script
    replies: list[dict[str, Any]] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)

    @property
    def failed(self) -> bool:
        return len(self.replies) < len(self.script)

    def gist(self) -> list[dict[str, Any]]:
        """All that must be the same whoever else is talking."""
        return [{**reply, "session_id": None} for reply in self.replies]


def play(client: ServerConnection, script: Script) -> TimedConversation:
    played, session_id = TimedConversation(script), None
    for message in script:
        started = time.perf_counter()
        try:
            status, reply = client.chat(message, session_id)
        except (OSError, HTTPException, ValueError):
            client.close()
            break
        if status != 200:
            break
        played.seconds.append(time.perf_counter() - started)
        played.replies.append(reply)
        session_id = reply["session_id"]
    return played


def is_mixed(client: ServerConnection, played: TimedConversation, alone: TimedConversation) -> bool:
    _, stored = client.call("GET", f"/api/conversations/{played.replies[0]['session_id']}")
    kept = [(exchange["message"], exchange["reply"]) for exchange in stored.get("exchanges", ())]
    return kept != list(zip(played.script, played.replies, strict=True)) or played.gist() != alone.gist()


def crowd(
    server: ServerProcess, scripts: Iterator[Script], shoppers: int, seconds: float
) -> list[TimedConversation]:
    """Each shopper begins one conversation after another until the time is up."""
    end = time.monotonic() + seconds

    def shop(_: int) -> list[TimedConversation]:
        with server.connect() as client:
            conversations = [play(client, next(scripts))]
            while time.monotonic() < end:
                conversations.append(play(client, next(scripts)))
        return conversations

    with ThreadPoolExecutor(shoppers) as pool:
        return [played for conversations in pool.map(shop, range(shoppers)) for played in conversations]


def measure(
    server: ServerProcess, scripts: Sequence[Script], shoppers: int, seconds: float
) -> list[list[Cell]]:
    with server.connect() as client:
        alone = {script: play(client, script) for script in scripts}
    rows: list[list[Cell]] = []
    endless = cycle(scripts)
    for number in range(1, ROUNDS + 1):
        started = time.perf_counter()
        conversations = crowd(server, endless, shoppers, seconds / ROUNDS)
        elapsed = time.perf_counter() - started
        waits = [1000 * wait for played in conversations for wait in played.seconds]
        if len(waits) < 2:
            raise UserError(f"The server stopped answering: {server.output()}")
        finished = [played for played in conversations if not played.failed]
        with server.connect() as client:
            mixed = sum(is_mixed(client, played, alone[played.script]) for played in finished)
        median, p95 = (round(statistics.quantiles(waits, n=20)[place]) for place in (9, 18))
        errors = len(conversations) - len(finished)
        rate = round(len(waits) / elapsed, 1)
        rows.append([number, len(waits), rate, median, p95, errors, mixed, server.resident_megabytes()])
    return rows


def benchmark(options: argparse.Namespace) -> FigureTable:
    sessions = load_sessions(options.sessions)
    scripts = [(each.opener, *(fact for _, fact in each.facts)) for each in sessions if each.opener]
    if not scripts:
        raise UserError(f"{options.sessions} has no free-language dialogue.")
    # Beforehand, so that the server is not measured while it builds vectors.
    if subprocess.run([SHOPCLERK, "index", options.catalog], stdout=subprocess.DEVNULL).returncode:
        raise UserError(f"{options.catalog} could not be indexed.")
    with tempfile.TemporaryDirectory() as folder:
        environment = {
            "AGENT_DATABASE_URL": f"sqlite:///{folder}/conversations.db",
            "AGENT_RATE_LIMIT_PER_MINUTE": "0",
            "AGENT_USE_LLM": "0",
            "AGENT_RANKER_FILE": str(LEARNED_WEIGHTS),
        }
        arguments = ["--catalog", str(options.catalog), "--workers", str(options.workers)]
        with ServerProcess(arguments, environment) as server, server.connect() as client:
            vectors = client.call("GET", "/healthz")[1]["vectors"]["state"]
            rows = measure(server, scripts, options.shoppers, options.seconds)
    note = NOTE.format(
        catalog=options.catalog.name, shoppers=options.shoppers, vectors=vectors, cores=os.cpu_count()
    )
    return FigureTable(title=f"Load with --workers {options.workers}", note=note, columns=COLUMNS, rows=rows)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = tool_parser("load", __doc__)
    parser.add_argument("--catalog", type=Path, help="default: the apparel catalog")
    parser.add_argument("--sessions", type=Path, help="free-language dialogues; default: free-apparel")
    parser.add_argument("--shoppers", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=100)
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args(arguments)
    options.catalog = options.catalog or all_benchmarks()[DEFAULT_SET].catalog
    options.sessions = options.sessions or all_benchmarks()[DEFAULT_SET].file
    save_findings(options.results / "load.json", command_line(parser, arguments), [benchmark(options)])


# As named in release 0.1.
Played = TimedConversation

if __name__ == "__main__":
    run_command(main)
