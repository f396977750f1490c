"""Letting a turn go on when one source of evidence fails."""

from collections.abc import Iterator
from contextlib import contextmanager

from graph.context import Context
from tools.notices import warn_once


@contextmanager
def surviving(name: str, context: Context) -> Iterator[dict[str, Exception]]:
    """Yields what the node returns as `errors`, which is filled if the block fails."""
    errors: dict[str, Exception] = {}
    try:
        yield errors
    except Exception as error:
        errors[name] = error
        context.failures[name] += 1
        # The error's text may differ on every turn, and may hold a shopper's words.
        warn_once(f"{name} failed with {type(error).__name__}. Turns go on without what it adds.")
