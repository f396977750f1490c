"""A wish in a few words."""

from tools.attributes.judges import Verdict
from tools.wishes import Wish

_PREFIXES = {"size": "size ", "gender": "for "}


def wish_label(wish: Wish) -> str:
    """For where the value stands alone: "size 9", "no wool"."""
    if wish.wanted:
        return ("" if wish.amount else _PREFIXES.get(wish.slot, "")) + wish.value
    return f"free of {wish.value}" if wish.free_from else f"no {wish.value}"


def verdict_label(verdict: Verdict) -> str:
    return " or ".join(map(wish_label, verdict.wishes))
