"""Putting values into a sentence."""

from collections.abc import Sequence

_MOST_LISTED = 15


def listed(values: Sequence[str]) -> str:
    """Such as "S, M and L". A long list ends with a count of the rest."""
    if len(values) > _MOST_LISTED + 1:
        values = [*values[:_MOST_LISTED], f"{len(values) - _MOST_LISTED} more"]
    return " and ".join(filter(None, (", ".join(values[:-1]), *values[-1:])))


def quoted(passages: Sequence[str]) -> str:
    return listed([f"“{passage}”" for passage in passages])
