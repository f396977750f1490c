"""A wish in a few words."""

from graph.budgets import budget_label
from tools.wishes import Wish

_PREFIXES = {"size": "size ", "gender": "for "}


def wish_label(wish: Wish, currency: str | None, *, with_slot: bool = False) -> str:
    """`with_slot` is for where the value stands alone: "size 9", not "9"."""
    if wish.budget and currency:
        return budget_label(wish.budget, currency)
    return _PREFIXES.get(wish.slot, "") + wish.value if with_slot else wish.value
