"""`shopclerk serve` and `shopclerk mcp`."""

import logging
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agent.clerk import Clerk
from agent.cli.common import (
    CATALOG_HELP,
    CATALOG_VARIABLE,
    CatalogOption,
    ShopOption,
    WarningLines,
    advice_lines,
    build_vectors_meanwhile,
    err,
    feed_at,
    load_clerk,
    load_settings,
    note,
    open_clerk,
    show_advice,
)
from agent.reloader import free_old_editions
from agent.settings import Settings
from tools.errors import CatalogError, UserError
from tools.notices import logger, warn_once

if TYPE_CHECKING:
    from starlette.types import ASGIApp

_LONGEST_REFRESH = 7 * 24 * 3600


def serve(
    catalog: Annotated[
        str | None, typer.Option(metavar="FILE", envvar=CATALOG_VARIABLE, help=CATALOG_HELP)
    ] = None,
    shop: ShopOption = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    workers: Annotated[int, typer.Option(min=1, max=64, help="Processes; one a core is plenty.")] = 1,
    debug: Annotated[bool, typer.Option("--debug", help="Link each reply to its turn's trace.")] = False,
    refresh: Annotated[
        int | None,
        typer.Option(
            min=1, max=_LONGEST_REFRESH, metavar="SECONDS", help="Look for a changed export this often."
        ),
    ] = None,
) -> None:
    """Serve the web chat and the HTTP API."""
    from agent.refresh import Refresher
    from agent.store.sql import SqlConversations
    from agent.web import server
    from agent.web.app import create_app

    if debug and workers > 1:
        raise UserError("--debug keeps traces in one process's memory, so it needs --workers 1.")
    if refresh and not catalog:
        raise UserError("--refresh needs --catalog: the demo catalog never changes.")
    settings = load_settings(shop)
    store = SqlConversations(settings)
    feed = feed_at(catalog, settings)
    path = Path(catalog) if catalog else None
    if feed:
        path = feed.file
    refresher = Refresher(path, feed, settings, note) if refresh and path else None
    with server.bind(host, port) as listener:
        if refresher and refresher.can_fall_back():
            refresher.look(with_vectors=False)
            clerk = open_clerk(path, settings=settings, conversations=store, as_published=True)
        else:
            if feed:
                feed.fetch()
            clerk = open_clerk(path, settings=settings, conversations=store)
            _publish(clerk)
        # Also when workers will make their own: a bad setting is then reported once, before they start.
        app = create_app(clerk, store, debug=debug)
        if path:
            show_advice(advice_lines(clerk, feed), err)
        build_vectors_meanwhile(clerk)
        listener.listen()
        note(
            f"Serving {clerk.catalog.size:,} products at {server.address_of(listener)} (Ctrl+C stops)", "bold"
        )
        with refresher.running(refresh) if refresher and refresh else nullcontext():
            if workers == 1:
                server.run(partial(_already_built, app), listener, workers)
            else:
                # This process takes no turns, so it would hold its first edition for ever.
                del clerk, app
                free_old_editions()
                server.run(partial(_worker_app, path, settings), listener, workers)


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


def _publish(clerk: Clerk) -> None:
    if loss := clerk.reloader.loss():
        note(f"Warning: {loss}", "yellow")
    try:
        clerk.reloader.publish()
    except CatalogError as error:  # A home that is read-only can still serve the index in it.
        warn_once(f"The edition in use cannot be recorded. {error}")


def _already_built(app: "ASGIApp") -> "ASGIApp":
    return app


def _worker_app(catalog: Path | None, settings: Settings) -> "ASGIApp":
    from agent.store.sql import SqlConversations
    from agent.web.app import create_app

    logger.addHandler(WarningLines(logging.WARNING))
    store = SqlConversations(settings)
    return create_app(load_clerk(catalog, settings, store, as_published=True), store)
