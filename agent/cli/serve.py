"""`shopclerk serve` and `shopclerk mcp`."""

import logging
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agent.cli.common import (
    CatalogOption,
    ShopOption,
    WarningLines,
    build_vectors_meanwhile,
    load_clerk,
    load_settings,
    note,
    open_clerk,
)
from agent.settings import Settings
from tools.errors import UserError
from tools.notices import logger

if TYPE_CHECKING:
    from starlette.types import ASGIApp


def serve(
    catalog: CatalogOption = None,
    shop: ShopOption = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    workers: Annotated[int, typer.Option(min=1, max=64, help="Processes; one a core is plenty.")] = 1,
    debug: Annotated[bool, typer.Option("--debug", help="Link each reply to its turn's trace.")] = False,
) -> None:
    """Serve the web chat and the HTTP API."""
    from agent.store.sql import SqlConversations
    from agent.web import server
    from agent.web.app import create_app

    if debug and workers > 1:
        raise UserError("--debug keeps traces in one process's memory, so it needs --workers 1.")
    settings = load_settings(shop)
    store = SqlConversations(settings)
    with server.bind(host, port) as listener:
        clerk = open_clerk(catalog, settings=settings, conversations=store)
        # Also when workers will make their own: a bad setting is then reported once, before they start.
        app = create_app(clerk, store, debug=debug)
        build_vectors_meanwhile(clerk)
        listener.listen()
        note(
            f"Serving {clerk.catalog.size:,} products at {server.address_of(listener)} (Ctrl+C stops)", "bold"
        )
        server.run(
            (lambda: app) if workers == 1 else partial(_worker_app, catalog, settings), listener, workers
        )


def mcp(catalog: CatalogOption = None, shop: ShopOption = None) -> None:
    """Serve an MCP client over standard input and output."""
    from agent.mcp_server import create_server
    from agent.service import sweeping
    from agent.store.sql import SqlConversations

    settings = load_settings(shop)
    store = SqlConversations(settings)
    clerk = open_clerk(catalog, settings=settings, conversations=store)
    build_vectors_meanwhile(clerk)
    with sweeping(store):
        create_server(clerk).run("stdio")


def _worker_app(catalog: Path | None, settings: Settings) -> "ASGIApp":
    from agent.store.sql import SqlConversations
    from agent.web.app import create_app

    logger.addHandler(WarningLines(logging.WARNING))
    store = SqlConversations(settings)
    return create_app(load_clerk(catalog, settings, store), store)
