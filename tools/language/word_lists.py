"""Reads the word lists in english/: comma-separated phrases, already in `phrase()` form."""

from collections.abc import Iterator
from pathlib import Path

ENGLISH = Path(__file__).with_name("english")


def _lines(pattern: str) -> Iterator[str]:
    for path in sorted(ENGLISH.glob(pattern)):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line and not line.startswith("#"):
                yield line


def groups(pattern: str) -> list[list[str]]:
    """The phrases of each line."""
    return [line.split(", ") for line in _lines(pattern)]


def phrases(pattern: str) -> frozenset[str]:
    return frozenset(member for group in groups(pattern) for member in group)


def rules(pattern: str) -> list[tuple[list[str], list[str]]]:
    """The phrases on each side of every line's colon."""
    sides = (line.partition(": ") for line in _lines(pattern))
    return [(left.split(", "), right.split(", ") if right else []) for left, _, right in sides]


def heads(pattern: str) -> dict[str, str]:
    """From lines of "head: name, name", each name's head. A head is a name for itself."""
    return {name: head for (head,), names in rules(pattern) for name in (head, *names)}
