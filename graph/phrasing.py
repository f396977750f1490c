"""Putting values into a sentence."""

from collections.abc import Sequence

_MOST_LISTED = 15


def listed(values: Sequence[str], link: str = "and", most: int = _MOST_LISTED) -> str:
    """Such as "S, M and L". A long list ends with a count of the rest."""
    if len(values) > most + 1:
        values = [*values[:most], f"{len(values) - most} more"]
    return f" {link} ".join(filter(None, (", ".join(values[:-1]), *values[-1:])))


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or f'{noun}s'}"


def quoted(passages: Sequence[str]) -> str:
    return listed([f"“{passage}”" for passage in passages])
