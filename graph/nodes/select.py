"""Deciding which products may be shown."""

import numpy as np

from graph.commands import Reject
from graph.dialogue import Dialogue
from graph.state import TurnState
from tools.arrays import NO_PRODUCTS, Numbers, union
from tools.challenge import MAX_TURNS
from tools.parts import Part
from tools.search.search import Search
from tools.selection.select import select as select_products


def select(state: TurnState) -> TurnState:
    search, belief, dialogue = state["search"], state["belief"], state["dialogue"]
    refused = [] if search.replay else [*dialogue.rejected, *filter(None, [dialogue.like])]
    passed_over = _shown_since(dialogue, search, _first_passed_over(dialogue, search))
    seen = _shown_since(dialogue, search, dialogue.last_override)
    selection = select_products(
        search, belief, _numbers(search, refused + passed_over), _numbers(search, seen)
    )
    if search.presentation == "planned" and not len(selection.numbers):
        return {"selection": select_products(search, belief, NO_PRODUCTS)}
    asks_for_others = any(isinstance(command, Reject) for command in state["commands"])
    if selection.outcome == "all_shown" and search.presentation == "full" and not asks_for_others:
        # There is no page left to turn to, and "don't care" is no reason to empty the list.
        return {"selection": select_products(search, belief, _numbers(search, refused))}
    return {"selection": selection}


def _numbers(search: Search, ids: list[str]) -> Numbers:
    return union(np.array([n for n in map(search.catalog.number_of, ids) if n is not None], np.int64))


def _shown_since(dialogue: Dialogue, search: Search, exchange: int) -> list[str]:
    replies = dialogue.replies(exchange) if search.is_on(Part.ELIMINATION) else []
    return [product.id for reply in replies for product in reply.products]


def _first_passed_over(dialogue: Dialogue, search: Search) -> int:
    """From which exchange on a product that was shown is not shown again."""
    if search.replay:
        since = dialogue.turn if search.replay.counts_from is None else search.replay.counts_from
    elif search.presentation == "planned" and dialogue.turn == MAX_TURNS:
        # The last chance for the very first guess, in case a change of mind went unnoticed after it.
        since = max(dialogue.last_override, 1)
    else:
        since = dialogue.last_override
    return since if search.presentation == "planned" else max(since, dialogue.page_start)
