"""Finding the earlier search that a shopper wants to go back to."""

from graph.commands import GoBack
from graph.dialogue import Dialogue, SearchState
from graph.mentions import roots

THE_FIRST = "the first list"
_SHORTEST_ENDING = 4


def place_in_history(command: GoBack, dialogue: Dialogue) -> int | None:
    """None if there is no such search."""
    history, replies = dialogue.history, dialogue.replies()
    if not history:
        return None
    if command.to == THE_FIRST:
        return 0
    is_on_show = bool(replies) and replies[-1].kind in ("results", "no_match") and bool(history[-1].listed)
    if not (named := roots(command.to)):
        return max(len(history) - 1 - (is_on_show or command.undoes), 0)
    fitting = [place for place, search in enumerate(history) if _is_about(named, search, dialogue)]
    # "The desks" are not the desk chairs.
    fitting = [place for place in fitting if named & _head_nouns(history[place])] or fitting
    earlier = [
        place
        for place in fitting
        if history[place].like is None and not (is_on_show and place == len(history) - 1)
    ]
    return next(reversed(earlier or fitting), None)


def _head_nouns(search: SearchState) -> set[str]:
    return roots(" ".join(kind.rpartition(" ")[2] for kind in search.kinds))


def _is_about(named: set[str], search: SearchState, dialogue: Dialogue) -> bool:
    said = roots(" ".join([*dialogue.searched_texts(search).values(), *search.kinds]))
    kinds = roots(" ".join(search.kinds))
    return all(
        word in said
        or word.removesuffix("s") in said
        or (len(word) >= _SHORTEST_ENDING and any(kind.endswith(word) for kind in kinds))
        for word in named
    )
