"""Holding a reply against what its turn expects."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from evaluator.cases.files import CaseTurn, Place

ReplyJson = dict[str, Any]
"""As `Agent.chat` returns it."""


@dataclass(frozen=True)
class Answered:
    turn: CaseTurn
    reply: ReplyJson
    earlier: list[ReplyJson]

    @property
    def shown(self) -> list[str]:
        return [product["id"] for product in self.reply["products"]]

    @property
    def matches(self) -> dict[str, dict[str, Any]]:
        return {product["id"]: product for product in self.reply["products"] if product["meets_all"]}

    @property
    def false_matches(self) -> list[str]:
        fitting = {*(self.turn.good or ()), *self.turn.okay}
        return [] if self.turn.good is None else [found for found in self.matches if found not in fitting]

    @property
    def text(self) -> str:
        rows = (self.reply["comparison"] or {}).get("rows", ())
        return " ".join([self.reply["message"], *(str(value) for row in rows for value in row["values"])])

    def at(self, place: Place) -> dict[str, Any]:
        product: dict[str, Any] = self.earlier[place[0] - 1]["products"][place[1] - 1]
        return product

    def broken(self) -> list[str]:
        """The names of the expectations that do not hold."""
        return [name for name in _HOLDS if getattr(self.turn, name) is not None and not self._holds(name)]

    def _holds(self, name: str) -> bool:
        try:
            return bool(_HOLDS[name](self, getattr(self.turn, name)))
        except (IndexError, TypeError):  # No product, or no price, where one was expected.
            return False


def _good(answered: Answered, good: list[str]) -> bool:
    kind, most = answered.reply["kind"], 1.25 * (len(good) + len(answered.turn.okay)) + 2
    if kind == "chat" or answered.false_matches or (kind == "results" and answered.reply["total"] > most):
        return False
    enough = max(min(3, len(good)), 0.7 * len(set(answered.shown) & set(good)))
    return not good or (answered.shown[0] in good and len(answered.matches.keys() & set(good)) >= enough)


def _variant(answered: Answered, patterns: dict[str, str]) -> bool:
    return all(
        re.search(patterns[found], " / ".join((product["variant"] or {}).get("options", {}).values()), re.I)
        for found, product in answered.matches.items()
        if found in patterns
    )


def _same_list(answered: Answered, turn: int) -> bool:
    before = [product["id"] for product in answered.earlier[turn - 1]["products"]]
    return bool(before) and answered.shown == before


def _drops(answered: Answered, place: Place) -> bool:
    goes_on = answered.turn.ideas is not None or bool(answered.matches)
    return goes_on and answered.at(place)["id"] not in answered.shown


def _cheaper_than(answered: Answered, place: Place) -> bool:
    limit = answered.at(place)["price"]
    return bool(answered.matches) and all(found["price"] < limit for found in answered.matches.values())


_HOLDS: dict[str, Callable[[Answered, Any], object]] = {
    "good": _good,
    "first": lambda answered, ids: answered.shown[0] in ids,
    "ideas": lambda answered, ids: len(set(answered.shown[:5]) & set(ids)) >= min(3, len(ids)),
    "each": lambda answered, groups: all(set(answered.shown) & set(group) for group in groups),
    "never": lambda answered, ids: set(answered.shown).isdisjoint(ids),
    "variant": _variant,
    "says": lambda answered, patterns: all(re.search(each, answered.text, re.I) for each in patterns),
    "not_says": lambda answered, patterns: not any(re.search(each, answered.text, re.I) for each in patterns),
    "no_search": lambda answered, _: answered.reply["kind"] not in ("results", "no_match"),
    "about": lambda answered, what: (
        answered.shown[0] == (what if isinstance(what, str) else answered.at(what)["id"])
    ),
    "same_list": _same_list,
    "drops": _drops,
    "cheaper_than": _cheaper_than,
}
