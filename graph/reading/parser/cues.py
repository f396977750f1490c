"""The cues of cues.toml, and the classes of words."""

import re
import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path

from tools.language import word_lists

_MACROS = {
    "{W}": "[^ ,]+",
    "{N}": r"\d+(?:\.\d+)?",
    "{START}": "(?<=, )",
    "{END}": "(?= ,)",
    "{SHOWN}": "(?:these|those|them|the above|this lot|that lot)",
}


def pattern(text: str) -> re.Pattern[str]:
    """It matches whole words of a normal form."""
    for macro, expansion in _MACROS.items():
        text = text.replace(macro, expansion)
    return re.compile(rf"(?<![^ ])(?=[^ ])(?:{text})(?![^ ])")


@cache
def examples() -> dict[str, dict[str, str]]:
    """For each label, its patterns with their examples."""
    return tomllib.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))


@cache
def cues() -> list[tuple[str, re.Pattern[str]]]:
    return [(label, pattern(text)) for label, own in examples().items() for text in own]


def _classes() -> dict[str, frozenset[str]]:
    members = defaultdict(set)
    for (name,), words in word_lists.rules("word-classes.txt"):
        members[name].update(words)
    return {name: frozenset(words) for name, words in members.items()}


WORDS = _classes()
PARTICLES = frozenset({"out", "away", "round"})
HYPHENATED_PARTICLES = frozenset({"in", "on", "up", "out"})
SAYS_NOTHING = WORDS["opinion"] | WORDS["aspect"] | WORDS["vague"] | WORDS["body"]
