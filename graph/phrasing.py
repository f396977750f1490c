"""Putting values and wishes into a sentence."""

from collections.abc import Sequence

from tools.attributes.judges import Verdict
from tools.wishes import Wish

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


_PREFIXES = {"size": "size ", "gender": "for "}


def wish_label(wish: Wish) -> str:
    """For where the value stands alone: "size 9", "no wool"."""
    if wish.wanted:
        return ("" if wish.amount else _PREFIXES.get(wish.slot, "")) + wish.value
    return f"free of {wish.value}" if wish.free_from else f"no {wish.value}"


def verdict_label(verdict: Verdict) -> str:
    return " or ".join(map(wish_label, verdict.wishes))
