import gc
from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

from tests.gemini_server import STALLS


@contextmanager
def giving_up_on(fault, router):
    """A short deadline while the server stalls. Calls that must succeed belong outside it."""
    if fault not in STALLS:
        yield
        return
    hasty = replace(router.reader, reader=replace(router.reader.reader, deadline_seconds=2))
    # Late in a run, one search for garbage can outlast the deadline before a request is sent.
    gc.disable()
    try:
        with patch.object(router, "reader", hasty):
            yield
    finally:
        gc.enable()
