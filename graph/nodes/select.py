"""Deciding which products may be shown."""

import numpy as np

from graph.dialogue import Dialogue
from graph.state import TurnState
from tools.arrays import NO_PRODUCTS, Numbers, union
from tools.challenge import MAX_TURNS
from tools.parts import Part
from tools.search.search import Search
from tools.selection.select import select as select_products


def select(state: TurnState) -> TurnState:
    search, belief = state["search"], state["belief"]
    selection = select_products(search, belief, _ruled_out(state["dialogue"], search))
    if search.presentation == "planned" and not len(selection.numbers):
        selection = select_products(search, belief, NO_PRODUCTS)
    return {"selection": selection}


def _ruled_out(dialogue: Dialogue, search: Search) -> Numbers:
    ids = [] if search.replay else [*dialogue.rejected, *filter(None, [dialogue.like])]
    if search.is_on(Part.ELIMINATION):
        passed_over = dialogue.replies(_first_passed_over(dialogue, search))
        ids += [product.id for reply in passed_over for product in reply.products]
    numbers = [number for number in map(search.catalog.number_of, ids) if number is not None]
    return union(np.array(numbers, np.int64))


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
