"""The benchmark's sets. Their catalogs are not ours to ship: AGENT_BENCH_DATA names their folder."""

import os
import random
import tomllib
from dataclasses import dataclass, replace
from enum import StrEnum
from fnmatch import fnmatch
from pathlib import Path

from evaluator.sessions import Session, load_sessions
from tools.errors import UserError

DIALOGUES = Path(__file__).with_name("dialogues")
STAND_IN = "catalogs/standin-50k.jsonl.gz"
APPAREL = "catalogs/apparel.jsonl.gz"
ELECTRONICS = "catalogs/electronics.jsonl.gz"
DATA_NOTE = (
    "standin-50k is synthetic, and the free-language dialogues are model-written and model-labelled. "
    "No figure is a score on the official catalog."
)


class CustomerKind(StrEnum):
    SCRIPTED = "scripted"
    REFRAMED = "reframed"
    """The scripted customer's values, word for word, in other sentences."""
    CLIPPED = "quoted in part"
    """The reframed sessions with words left out, so that no long value is whole."""
    FREE = "free-language"


_SETS = {
    "scripted-standin-head": (CustomerKind.SCRIPTED, STAND_IN),
    "scripted-standin-next": (CustomerKind.SCRIPTED, STAND_IN),
    "scripted-standin-uniform": (CustomerKind.SCRIPTED, STAND_IN),
    "scripted-apparel": (CustomerKind.SCRIPTED, APPAREL),
    "reframed-standin": (CustomerKind.REFRAMED, STAND_IN),
    "free-apparel": (CustomerKind.FREE, APPAREL),
    "free-electronics": (CustomerKind.FREE, ELECTRONICS),
}


@dataclass(frozen=True)
class Benchmark:
    file: Path
    catalog: Path
    voice: CustomerKind
    held_out: bool = False

    @property
    def name(self) -> str:
        return (
            self.file.stem.replace("reframed", "clipped")
            if self.voice is CustomerKind.CLIPPED
            else self.file.stem
        )

    @property
    def written_here(self) -> bool:
        return self.file.parent == DIALOGUES

    def sessions(self, most: int | None = None) -> list[Session]:
        """All of them, or the same sample each time."""
        sessions = load_sessions(self.file)
        if self.voice is CustomerKind.CLIPPED:
            sessions = [
                s.model_copy(update={"facts": [(a, _clipped(m)) for a, m in s.facts]}) for s in sessions
            ]
        return random.Random(0).sample(sessions, most) if most and most < len(sessions) else sessions


def _clipped(message: str) -> str:
    """Without every seventh word."""
    return " ".join(word for place, word in enumerate(message.split(), start=1) if place % 7)


def data_folder() -> Path:
    folder = os.environ.get("AGENT_BENCH_DATA")
    if not folder:
        raise UserError(
            "Set AGENT_BENCH_DATA to the folder that holds the benchmark's catalogs/ and sessions/."
        )
    return Path(folder)


def all_benchmarks() -> dict[str, Benchmark]:
    data = data_folder()
    sets = [
        Benchmark(data / "sessions" / f"{name}.jsonl", data / catalog, voice)
        for name, (voice, catalog) in _SETS.items()
    ]
    sets += [
        replace(benchmark, voice=CustomerKind.CLIPPED)
        for benchmark in sets
        if benchmark.voice is CustomerKind.REFRAMED
    ]
    for entry in tomllib.loads((DIALOGUES / "index.toml").read_text(encoding="utf-8"))["set"]:
        sets.append(
            Benchmark(
                DIALOGUES / entry["file"], data / entry["catalog"], CustomerKind.FREE, entry["held_out"]
            )
        )
    return {benchmark.name: benchmark for benchmark in sets}


def benchmarks_matching(patterns: list[str]) -> list[Benchmark]:
    known = all_benchmarks()
    for pattern in patterns:
        if not any(fnmatch(name, pattern) for name in known):
            raise UserError(f"No set is named {pattern}. There are {', '.join(known)}.")
    return [known[name] for name in known if any(fnmatch(name, pattern) for pattern in patterns)]


def open_dialogues() -> list[Benchmark]:
    """The free-language sets that may be trained on."""
    return [
        each for each in all_benchmarks().values() if each.voice is CustomerKind.FREE and not each.held_out
    ]


# As named in release 0.1.
Voice = CustomerKind
