"""Checking a reply against what its turn expects. docs/checking.md defines each expectation."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from evaluator.cases.files import CaseTurn, Place

ReplyJson = dict[str, Any]
"""As `Agent.chat` returns it."""


@dataclass(frozen=True)
class PlayedTurn:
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


def _good(played: PlayedTurn, good: list[str]) -> bool:
    kind = played.reply["kind"]
    highest_total = 1.25 * (len(good) + len(played.turn.okay)) + 2
    if (
        kind == "chat"
        or played.false_matches
        or (kind == "results" and played.reply["total"] > highest_total)
    ):
        return False
    enough = max(min(3, len(good)), 0.7 * len(set(played.shown) & set(good)))
    return not good or (played.shown[0] in good and len(played.matches.keys() & set(good)) >= enough)


def _variant(played: PlayedTurn, patterns: dict[str, str]) -> bool:
    return all(
        re.search(patterns[found], " / ".join((product["variant"] or {}).get("options", {}).values()), re.I)
        for found, product in played.matches.items()
        if found in patterns
    )


def _same_list(played: PlayedTurn, turn: int) -> bool:
    before = [product["id"] for product in played.earlier[turn - 1]["products"]]
    return bool(before) and played.shown == before


def _drops(played: PlayedTurn, place: Place) -> bool:
    goes_on = played.turn.ideas is not None or bool(played.matches)
    return goes_on and played.at(place)["id"] not in played.shown


def _cheaper_than(played: PlayedTurn, place: Place) -> bool:
    limit = played.at(place)["price"]
    return bool(played.matches) and all(found["price"] < limit for found in played.matches.values())


_HOLDS: dict[str, Callable[[PlayedTurn, Any], object]] = {
    "good": _good,
    "first": lambda played, ids: played.shown[0] in ids,
    "ideas": lambda played, ids: len(set(played.shown[:5]) & set(ids)) >= min(3, len(ids)),
    "each": lambda played, groups: all(set(played.shown) & set(group) for group in groups),
    "never": lambda played, ids: set(played.shown).isdisjoint(ids),
    "variant": _variant,
    "says": lambda played, patterns: all(re.search(each, played.text, re.I) for each in patterns),
    "not_says": lambda played, patterns: not any(re.search(each, played.text, re.I) for each in patterns),
    "no_search": lambda played, _: played.reply["kind"] not in ("results", "no_match"),
    "about": lambda played, what: (
        played.shown[0] == (what if isinstance(what, str) else played.at(what)["id"])
    ),
    "same_list": _same_list,
    "drops": _drops,
    "cheaper_than": _cheaper_than,
}
