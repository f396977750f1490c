"""With --debug: a conversation's turns on the graph."""

import threading
from typing import Annotated

from cachetools import FIFOCache
from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse

from agent.clerk import Clerk
from agent.store.sql import SqlConversations
from agent.web.api import stored_dialogue
from agent.web.errors import error_response
from graph.trace import trace_of
from graph.trace.model import TurnTrace
from graph.trace.trace_page import CONTENT_SECURITY_POLICY, render_page
from graph.turn import TurnRecord
from tools.notices import warn_once

TRACES_KEPT = 500
_LONGEST_NAME = 500


def trace_routes(clerk: Clerk, store: SqlConversations) -> APIRouter:
    routes = APIRouter()
    traces: FIFOCache[tuple[str, int], TurnTrace] = FIFOCache(TRACES_KEPT)
    lock = threading.Lock()

    def keep(record: TurnRecord) -> None:
        try:
            trace = trace_of(record, clerk.catalog)
        except Exception as error:
            # Watching a turn must not change its outcome.
            warn_once(f"A turn's trace could not be made: {error!r}")
            return
        with lock:
            traces[record.before.session_id, record.before.turn + 1] = trace

    clerk.observers.append(keep)

    @routes.get("/debug/{session_id}/{turn}")
    def show_trace(
        session_id: str, turn: int, why: Annotated[str, Query(max_length=_LONGEST_NAME)] = ""
    ) -> Response:
        # A deleted conversation shows no traces.
        stored_dialogue(store, session_id)
        with lock:
            kept = {number: trace for (session, number), trace in traces.items() if session == session_id}
        if turn not in kept:
            message = f"Only the latest {TRACES_KEPT} turns since the server started have a trace."
            return error_response(404, "unknown_trace", message)
        policy = f"{CONTENT_SECURITY_POLICY}; frame-ancestors 'none'"
        page = render_page([kept[number] for number in sorted(kept)], [why] if why else [], opened_at=turn)
        return HTMLResponse(page, headers={"Content-Security-Policy": policy})

    return routes
