"""A shop's daily use, on real listings with the model's own vectors: building, turns, and new prices."""

import json
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from evaluator.agents import OURS
from evaluator.baselines.common import ChallengeRow, rows_in, text_of
from evaluator.bench.processes import Measurements, medians, run_probe
from evaluator.benchmarks import CustomerKind
from evaluator.evaluation import NO_VECTORS
from evaluator.jobs import Player
from evaluator.judged import load_judged
from evaluator.load import play
from evaluator.server_process import ServerProcess
from tools.errors import UserError

NOTE = (
    "Every build starts from an empty folder, uses every core and runs once. Before a re-index every price "
    "changes, and every tenth product sells out. A turn is a shopper's query in a new conversation, answered "
    "with a full page. The long messages have 2,000 characters."
)
_SETTINGS = Player(full_pages=True).settings(CustomerKind.FREE)
_LONGEST_MESSAGE = 2000
_ROUND = 10
_TURNS = 110


def measure_real_listings(
    work: Path, agents: Sequence[str], most_queries: int, rounds: int
) -> dict[str, Measurements]:
    judged = load_judged("esci")
    rows, queries = list(rows_in(judged.catalog)), [item["query"] for item in judged.items][:most_queries]
    with TemporaryDirectory(dir=work) as folder:
        catalog, home = Path(folder, "catalog.jsonl"), Path(folder, "home")
        words_home = Path(folder, "words-home")

        def probe(agent: str, **asked: object) -> Measurements:
            return run_probe(agent, catalog, home, _SETTINGS, **asked)

        def words_only_seconds() -> float:
            return float(run_probe(OURS, catalog, words_home, _SETTINGS | NO_VECTORS)["load_seconds"])

        _write(catalog, rows)
        figures = {
            agent: _build_figures(agent, probe(agent, build_vectors=agent == OURS)) for agent in agents
        }
        # The agents take turns, so that a slow spell of the machine does not fall on one of them.
        turns = medians([{agent: probe(agent, queries=queries) for agent in agents} for _ in range(rounds)])
        figures = {agent: figures[agent] | turns[agent] for agent in agents}
        if OURS in agents:
            ours = figures[OURS]
            long = probe(OURS, queries=queries, long_messages=long_messages(rows, queries))
            ours["slowest_cpu_seconds"] = long["slowest_cpu_seconds"]
            ours |= _long_conversation(catalog, home, queries)
            ours["words_build_seconds"] = words_only_seconds()
            _write(catalog, [_repriced(row, number) for number, row in enumerate(rows)])
            ours["words_reindex_seconds"] = words_only_seconds()
            ours["reindex_seconds"] = _build_figures(OURS, probe(OURS, build_vectors=True))["whole_seconds"]
    return figures


def long_messages(rows: list[ChallengeRow], queries: Sequence[str]) -> list[str]:
    """What people paste: lists of wants, listings, and figures."""
    sample = rows[:: len(rows) // 200 + 1]
    prose = " ".join(text_of(row.get("features")) for row in sample)
    messages = [
        *(joint.join(queries) for joint in (" ", ", ", " and ", " or ", ". I need ", ", but no ", "? ")),
        *(joint.join(text_of(row.get("title")) for row in sample) for joint in (" ", ". ")),
        *(prose[start:] for start in range(0, len(prose), len(prose) // 4 + 1)),
        " ".join(word for word in prose.split() if any(map(str.isdigit, word))),
        " ".join(word[::-1] for word in prose.split() if word.isalpha()),
    ]
    return [message[:_LONGEST_MESSAGE] for message in messages if message]


def _build_figures(agent: str, built: Measurements) -> Measurements:
    whole = built["load_seconds"] + built.get("vector_seconds", 0)
    if agent == OURS:
        return {
            "meaning_seconds": built["load_seconds"] + built["first_vectors_seconds"],
            "whole_seconds": whole,
        }
    return {"meaning_seconds": whole if agent == "hybrid" else None, "whole_seconds": whole}


def _long_conversation(catalog: Path, home: Path, queries: Sequence[str]) -> Measurements:
    """Ten messages over and over, so that early and late turns differ only in what lies behind them."""
    script = tuple(islice(cycle(queries[:_ROUND]), _TURNS))
    environment = _SETTINGS | {
        "AGENT_HOME": str(home),
        "AGENT_DATABASE_URL": f"sqlite:///{home}/conversations.db",
        "AGENT_RATE_LIMIT_PER_MINUTE": "0",
        "AGENT_MAX_TURNS": str(_TURNS),
    }
    with ServerProcess(["--catalog", str(catalog)], environment) as server, server.connect() as client:
        _warming, *timed = conversations = [play(client, script) for _ in range(4)]
        if any(played.failed for played in conversations):
            raise UserError(f"A long conversation failed: {server.output()}")
    return {
        f"turn_{turn}_ms": 1000
        * median(s for each in timed for s in each.seconds[turn - _ROUND // 2 :][:_ROUND])
        for turn in (10, 100)
    }


def _repriced(row: ChallengeRow, number: int) -> ChallengeRow:
    price = row.get("price")
    return row | {"price": round(price * 1.05 + 0.01, 2) if price else price, "available": number % 10 > 0}


def _write(catalog: Path, rows: list[ChallengeRow]) -> None:
    catalog.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
