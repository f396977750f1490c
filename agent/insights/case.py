"""A stored conversation as a case for `shopclerk check`."""

import re
from typing import Any

from agent.insights.masking import PrivateWords, masked
from agent.insights.mentions import gap_of
from graph.dialogue import Dialogue
from graph.reply import Reply

_SENTENCE_END = re.compile(r"(?<=[.?!])\s|\n")


def case_of(dialogue: Dialogue, code: str) -> dict[str, Any]:
    """A turn that went well must go as it did. One that did not fails until it gets another reply."""
    private = PrivateWords(exchange.message for exchange in dialogue.exchanges)
    turns = [
        {"say": masked(exchange.message), **_expectations(exchange.reply, private)}
        for exchange in dialogue.exchanges
        if exchange.reply
    ]
    kind = next(filter(None, map(gap_of, dialogue.replies())), "satisfied")
    return {"id": code, "kind": kind, "turns": turns}


def _expectations(reply: Reply, private: PrivateWords) -> dict[str, Any]:
    matches = [product.id for product in reply.products if product.meets_all]
    if gap := gap_of(reply):
        why = f"The shopper was not satisfied ({gap}). Write what should happen."
        opening = _SENTENCE_END.split(reply.message)[0]
        if reply.groups or not opening or private.appear_in(opening):
            return {"why": why}
        return {"why": why, "not_says": [re.escape(opening).replace("\\ ", " ")]}
    if reply.groups:
        return {"each": [group.product_ids for group in reply.groups if group.product_ids]}
    if reply.kind == "results":
        return {"first": matches} if matches else {}
    about = {"about": reply.products[0].id} if len(reply.products) == 1 else {}
    return {"no_search": True, **about}
