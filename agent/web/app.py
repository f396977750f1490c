"""Putting the web app together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from agent.clerk import Clerk
from agent.service import sweeping
from agent.store.sql import SqlConversations
from agent.web.api import api_routes
from agent.web.errors import handle_errors
from agent.web.guards import guard
from agent.web.health import health_routes
from agent.web.page import STATIC_FOLDER, page_routes
from agent.web.traces import trace_routes


def create_app(clerk: Clerk, store: SqlConversations, *, debug: bool = False) -> ASGIApp:
    """`store` is the one that `clerk` keeps its conversations in."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with sweeping(store):
            yield

    app = FastAPI(
        title="Shopclerk",
        version=version("shopclerk"),
        lifespan=lifespan,
        # Both pages would load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        # A redirect would name the address behind a proxy.
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    handle_errors(app)
    app.include_router(api_routes(clerk, store))
    app.include_router(health_routes(clerk, store))
    app.include_router(page_routes(clerk, debug=debug), include_in_schema=False)
    if debug:
        app.include_router(trace_routes(clerk, store), include_in_schema=False)
    app.mount("/static", StaticFiles(directory=STATIC_FOLDER))
    return guard(app, clerk.settings)
